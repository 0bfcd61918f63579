import PopcueModel
import PopcueTestSupport
import PopcueTime
import PopcueWindowModel
import Testing

struct WindowModelTests {
  func alert(_ roles: Alert.Button.Role...) -> Alert {
    .with { $0.buttons = roles.map { role in .with { $0.role = role } } }
  }

  @Test func cancelGoesFirstInARowAndLastInAStack() {
    #expect(AlertState(alert(.normal, .cancel)).order == [1, 0])
    #expect(AlertState(alert(.cancel, .destructive, .normal)).order == [1, 2, 0])
    #expect(AlertState(alert(.destructive, .normal)).initialFocus == 1)
  }

  @Test func anEarlyWarningNamesItsDate() {
    var showing = Showing()
    showing.request = Request().warning(of: Instant(unixSeconds: 2_130_000_000))
    #expect(Notice(showing, category: nil, app: nil).content.subtitle.contains(" 2037 "))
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

  @Test(arguments: [
    "Tea in 4m": "“Tea”: Fri 1 Jan 00:04 (in 4 min)", "tomorrow 9am Dentist": "“Dentist”: Sat 2 Jan 09:00 (in 33 h)",
    "Call Ann at 17:00": "“Call Ann”: Fri 1 Jan 17:00 (in 17 h)",
    "Stand-up every mon-fri 9:30": "“Stand-up”: Fri 1 Jan 09:30 (in 10 h), then every mon-fri 9:30",
    "Yoga mondays 6pm": "“Yoga”: Mon 4 Jan 18:00 (in 4 days), then every mon 18:00",
    "Call tomorrow 3:30":
      "“Call”: Sat 2 Jan 03:30 (in 28 h)\n'3:30' is read as 03:30. For 3:30pm, write 'tomorrow 15:30'.",
  ])
  func aReminderShowsTheDateItUnderstood(text: String, feedback: String) {
    let draft = ReminderDraft(text, now: Script.start, zone: .utc)
    #expect(draft.feedback == feedback)
    #expect(draft.request != nil)
  }

  @Test(arguments: ["", "Buy 2 eggs", "in 4m", "Party 2020-01-01", "Party 03/04"])
  func anIncompleteReminderAddsNothing(text: String) {
    #expect(ReminderDraft(text, now: Script.start, zone: .utc).request == nil)
  }

  @Test func deliveredRowsGoByAppAndThread() {
    var state = CenterState()
    for (serial, (app, thread)) in [("a", "t"), ("b", ""), ("a", ""), ("a", "t")].enumerated() {
      let key = Key(app: app, id: "\(serial)")
      state.setDelivered(
        .with {
          $0.serial = serial
          $0.request.key = key
          $0.request.content.thread = thread
        }, for: key)
    }
    let rows = state.deliveredRows.map { row in
      switch row {
      case .app(let name, _, let count), .thread(let name, let count): "\(name)\(count)"
      case .notice(let notice): notice.key.id
      }
    }
    #expect(rows == ["a3", "2", "t2", "3", "0", "b1", "1"])
  }

  @Test func appsThatDifferOnlyInNormalisationStayApart() {
    var state = CenterState()
    for (serial, app) in ["caf\u{E9}", "cafe\u{301}"].enumerated() {
      var showing = Showing()
      showing.serial = serial
      showing.request.key = Key(app: app, id: "x")
      state.setDelivered(showing, for: showing.key)
      state.apps.append(
        .with { status in
          status.app.id = app
          status.displayName = "App \(serial)"
        })
    }
    let names = state.deliveredRows.compactMap { if case .app(_, let name, _) = $0 { name } else { nil } }
    #expect(names == ["App 1", "App 0"])
  }

  @Test func splicesTurnOneListIntoTheOtherAndTouchLittle() {
    var random = SeededGenerator()
    for _ in 0..<2000 {
      let lists = (0..<2).map { _ in (0..<random.number(0..<8)).map { _ in random.number(0..<3) } }
      var rows = lists[0]
      for (position, removed, added) in lists[1].splices(from: rows) {
        rows.replaceSubrange(position..<position + removed, with: lists[1][position..<position + added])
      }
      #expect(rows == lists[1])
    }
    let old = Array(0..<10_000)
    #expect(([-1] + old.filter { $0 != 0 && $0 != 5000 }).splices(from: old).map(\.removed) == [1, 1])
  }
}
