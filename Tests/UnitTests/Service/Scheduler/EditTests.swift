import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

struct EditTests {
  let key = Key(app: Key.defaultApp, id: "pills")
  let script: Script

  init() throws {
    script = try Script()
    try script.add("pills", every: "5h") { request in
      request.offer("ok")
      request.schedule.nag = .minutes(5)
      request.schedule.times = 3
    }
  }

  @discardableResult
  private func edit(_ id: String = "pills", set: [String: Value] = [:], unset: [String] = []) throws -> Receipt {
    var edit = RequestEdit()
    edit.key.id = RequestID(id)
    edit.set = set
    edit.unset = unset
    return try script.turn { try $0.edit(edit) }
  }

  @Test func itKeepsTheRhythmASkipAndHistory() throws {
    try script.wait(.hours(1))
    try script.turn { try $0.skip(key) }
    #expect(try edit(set: ["title": .text("Tablets")]).due == Script.start + .hours(10))
    #expect(try script.outcomes == ["skipped"])
    #expect(try script.pending.map(\.request.actions.count) == [1])
  }

  @Test func aNewTimeKeepsThePauseAndTheCount() throws {
    try script.wait(.hours(5))
    try script.click("ok", on: "pills")
    try script.turn { try $0.pause(key, until: Script.start + .hours(6)) }
    #expect(try edit(set: ["in": Span.hours(2).value]).due == Script.start + .hours(7))
    #expect(try script.pending.map(\.due) == [nil])
    try script.wait(.days(1))
    #expect(try script.history.count == 3)
  }

  @Test func whatIsShowingChangesInPlaceAndStopsNagging() throws {
    try script.wait(.hours(5))
    try edit(set: ["title": .text("Tablets")], unset: ["nag"])
    try script.wait(.hours(1))
    #expect(script.sent.map(\.replaces) == [nil, 1])
    #expect(script.visible == ["Tablets"])
    try edit(set: ["nag": Span.minutes(1).value])
    try script.wait(.minutes(1))
    #expect(script.sent.count == 3)
  }

  @Test func whatHasFiredOrIsSnoozedCanBeGivenANewDate() throws {
    for id in ["fired", "snoozed"] { try script.add(id) { $0.schedule.trigger = .interval(.minutes(1)) } }
    try script.wait(.minutes(1))
    try script.turn { try $0.snooze(Key(app: key.app, id: "snoozed"), .after(.minutes(5))) }
    for id in ["fired", "snoozed"] { try edit(id, set: ["in": Span.minutes(1).value]) }
    #expect(script.visible.isEmpty)
    script.forgetEffects()
    try script.wait(.hours(1))
    #expect(script.sent.map(\.summary).sorted() == ["fired", "snoozed"])
  }

  @Test func aRefusedEditChangesNothing() throws {
    let before = try script.pending
    #expect(refusal { try edit(set: ["title": .text("T"), "until": (Script.start + .hours(1)).value]) } == .neverFires)
    #expect(refusal { try edit(set: ["file-folder": .text("x")]) } == .invalid)
    #expect(refusal { try edit(set: ["tilte": .text("x")]) } == .invalid)
    #expect(refusal { try edit(unset: ["nagg"]) } == .invalid)
    #expect(refusal { try edit(unset: ["in", "repeats"]) } == .invalid)
    #expect(refusal { try edit(unset: ["title"]) } == .noContent)
    #expect(refusal { try edit("nothing") } == .unknownID)
    #expect(try script.pending == before)
    #expect(try script.history.isEmpty)
  }
}
