import PopcueBasics
import PopcueModel
import PopcueWindowModel
import Testing

struct AlertStateTests {
  func alert(_ roles: Alert.Button.Role...) -> Alert {
    .with { $0.buttons = roles.map { role in .with { $0.role = role } } }
  }

  @Test func cancelGoesFirstInARowAndLastInAStack() {
    #expect(AlertState(alert(.normal, .cancel)).order == [1, 0])
    #expect(AlertState(alert(.cancel, .destructive, .normal)).order == [1, 2, 0])
    #expect(AlertState(alert(.destructive, .normal)).initialFocus == 1)
  }

  @Test func escapeIsCancelOrNothing() {
    var with = AlertState(alert(.normal, .cancel))
    var without = AlertState(alert(.normal))
    #expect(with.pressEscape()?.chosen == 1)
    #expect(without.pressEscape() == nil)
    #expect(with.pressReturn() == nil)
  }

  @Test(arguments: [true, false]) func returnWaitsForTheAppToSeeTheLastEdit(isEnabled: Bool) {
    var alert = alert(.normal)
    alert.fields = [.init()]
    alert.preferred = 0
    alert.seenEdit = 0
    alert.buttons[0].isEnabled = !isEnabled
    var state = AlertState(alert)
    #expect(state.typed("x", in: 0)?.edit == 1)
    #expect(state.pressReturn() == nil)
    alert.seenEdit = 1
    alert.buttons[0].isEnabled = isEnabled
    #expect(state.update(to: alert)?.texts == (isEnabled ? ["x"] : nil))
  }
}
