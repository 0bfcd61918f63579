import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueTime
import Testing

/// What a reminder's buttons, a click on its body and closing it do.
struct ReminderTests {
  private let key = Key(app: Key.defaultApp, id: "tax")
  private let link = Action.with {
    $0.id = "open"
    $0.title = "Open"
    $0.target = "https://example.org"
  }

  private func script(on server: String = "Plain") throws -> Script {
    let script = try Script(server: server)
    script.hasWindows = true
    return script
  }

  @Test func aClickOnTheBodyOpensTheViewAndAnswersNothing() throws {
    let script = try script()
    try script.remind("tax")
    try script.click("default", on: "tax")
    #expect(script.viewCount == 1)
    #expect(try script.outcomes == ["shown"])
    try script.turn { try $0.viewClosed(serial: 1) }
    #expect(script.visible == ["tax"])
  }

  @Test func withoutWindowsTheClickBringsThePopupBack() throws {
    let script = try Script()
    try script.remind("tax")
    try script.click("default", on: "tax")
    #expect(script.visible == ["tax"])
    #expect(try script.outcomes == ["shown"])
  }

  @Test(arguments: ["Plain", "dunst"], ["waiter", "command", "app"])
  func theClickIsTheResponseForWhoeverTakesIt(server: String, taker: String) throws {
    let script = try script(on: server)
    if taker == "waiter" { script.awaitedIDs = ["tax"] }
    if taker == "app" { try script.attach("client") { ($0.app, $0.isListening) = (Key.defaultApp, true) } }
    try script.remind("tax") { if taker == "command" { $0.commands = ["default": "true"] } }
    try script.click("default", on: "tax")
    #expect(try script.outcomes == ["default"])
  }

  @Test func aWaiterThatHasLeftTakesNoClick() throws {
    let script = try script()
    try script.remind("tax") { $0.isAwaited = true }
    try script.click("default", on: "tax")
    #expect(try script.outcomes == ["shown"])
  }

  @Test func onXfceADismissalIsAClickOnTheBody() throws {
    let script = try script(on: "Xfce Notify Daemon")
    try script.remind("tax") { $0.actions.append(link) }
    #expect(script.sent.last?.labels == ["Open", "Done", "Snooze 10m"])
    try script.signal(.closed(reason: 2), on: "tax")
    #expect(script.viewCount == 1)
    try script.remind("bare") { $0.actions = [] }
    #expect(script.sent.last?.labels == [])
    try script.signal(.closed(reason: 2), on: "bare")
    #expect(try script.outcomes == ["shown", "dismiss"])
  }

  @Test func noTwoButtonsAreCalledOpen() throws {
    let script = try script(on: "Xfce Notify Daemon")
    try script.remind("tax") { request in
      request.actions.append(link)
      request.commands = ["default": "true"]
    }
    #expect(script.sent.last?.labels == ["Open", "Done", "Snooze 10m", "Activate"])
  }

  @Test func lxqtTakesAClickOnTheBodyUnlessThatWouldCostItsButtons() throws {
    let script = try script(on: "lxqt-notificationd")
    try script.remind("two")
    try script.remind("three") { $0.actions.append(link) }
    try script.remind("four") { $0.offer("a", "b") }
    #expect(script.sent.map { $0.buttons["default"] != nil } == [true, false, true])
  }

  @Test func whereFewButtonsFitTheLinkAndDoneStay() throws {
    let script = try script(on: "gnome-shell")
    try script.remind("tax") { $0.actions += [Action(id: "x", title: "X"), link] }
    #expect(script.sent.last?.labels.prefix(3) == ["Open", "Done", "More…"])
  }

  @Test(arguments: [[], [Action(id: "snooze", snoozingFor: .minutes(5))]])
  func onlyAButtonEndsANagAndThereIsAlwaysOne(actions: [Action]) throws {
    let script = try script()
    try script.remind("tax") { request in
      request.actions = actions
      request.commands = ["default": "true"]
      request.schedule.nag = .minutes(1)
    }
    try script.click("default", on: "tax")
    try script.wait(.minutes(1))
    try script.click("done", on: "tax")
    #expect(try script.outcomes == ["default", "done"])
    #expect(try script.pending.isEmpty)
  }

  @Test func closingTheViewLateEndsNoNag() throws {
    let script = try script()
    try script.remind("tax") { ($0.schedule.nag, $0.schedule.lateLimit) = (.minutes(5), .minutes(1)) }
    try script.click("default", on: "tax")
    try script.wait(.minutes(2))
    try script.turn { try $0.viewClosed(serial: 1) }
    try script.wait(.minutes(3))
    #expect(script.visible == ["tax"])
  }

  @Test func aClosedReminderComesBackWholeAfterARestart() throws {
    let script = try script()
    try script.remind("tax") { $0.commands = ["done": "pay"] }
    try script.signal(.closed(reason: 2), on: "tax")
    #expect(try script.outcomes == ["dismiss"])
    #expect(try script.pending.isEmpty)
    try script.wait(.hours(23))
    try script.restart()
    #expect(try script.closed == ["tax"])
    try script.turn { try $0.reopen(key) }
    #expect(try script.closed == [])
    try script.click("done", on: "tax")
    #expect(script.commands.map(\.script) == ["pay"])
  }

  @Test(arguments: ["midnight", "cancel", "cancel all", "new request", "next date"])
  func aClosedReminderIsForgotten(after event: String) throws {
    let script = try script()
    try script.add("tax", every: "day 8:00,20:00")
    try script.wait(.hours(event == "midnight" ? 21 : 9))
    try script.signal(.closed(reason: 2), on: "tax")
    #expect(try script.closed == ["tax"])
    switch event {
    case "cancel": _ = try script.turn { try $0.cancel(key) }
    case "cancel all": _ = try script.turn { try $0.cancelAll(app: nil) }
    case "new request": try script.add("tax", every: "day 9:00")
    default: try script.wait(.hours(event == "midnight" ? 3 : 11))
    }
    #expect(try script.closed == [])
    #expect(refusal { try script.turn { try $0.reopen(key) } } == .unknownID)
    #expect(script.visible == (event == "next date" ? ["tax"] : []))
  }

  @Test func whatWasSentAtOnceIsNoReminder() throws {
    let script = try script()
    try script.add("a") { $0.schedule.nag = .minutes(1) }
    try script.add("b")
    #expect(script.sent.map(\.labels) == [["Open"], ["Open"]])
    try script.click("default", on: "a")
    try script.signal(.closed(reason: 2), on: "b")
    #expect(try script.outcomes == ["default", "dismiss"])
    #expect(try script.pending.isEmpty && script.closed.isEmpty)
  }

  @Test func theSettingsReachRemindersThatAreStoredAlready() throws {
    let script = try script()
    try script.remind("tax")
    try script.click("snooze", on: "tax")
    try script.configure { ($0.snooze, $0.defaultSound) = (.minutes(25), "bell") }
    try script.wait(.minutes(10))
    #expect(script.sent.last?.labels.prefix(2) == ["Done", "Snooze 25m"])
    #expect(script.sounds.map(\.themeName) == ["message-new-instant", "bell"])
    try script.click("snooze", on: "tax")
    #expect(try script.pending.first?.due == script.clock.wall + .minutes(25))
    try script.configure { $0.sound = false }
    try script.wait(.minutes(25))
    #expect(script.sounds.count == 2)
  }

  @Test func aSoundThatTheThemeLacksGivesWayToTheDefault() throws {
    let script = try Script(capabilities: ["actions", "sound"])
    try script.remind("tax") { $0.content.sound = Sound(named: "missing") }
    #expect(script.sent.last?.hint("sound-name") == "message-new-instant")
  }

  @Test(arguments: [
    ("month on the 5th", true), ("2nd and 4th friday", true), ("2 weeks", true), ("8 days", true), ("200h", true),
    ("year on jan 5", true), ("week", false), ("tuesday 9:00", false), ("168h", false), ("day 8:00", false),
  ])
  func aPauseLeavesOnlyARareRepeatOverdue(rule: String, isOverdue: Bool) throws {
    let script = try script()
    try script.add("tax", every: rule)
    try script.turn { try $0.pause(key, until: Script.start + .days(17) + .hours(1)) }
    try script.wait(.days(17) + .hours(1))
    #expect(script.sent.map { $0.body.hasPrefix("Was due") } == (isOverdue ? [true] : []))
    #expect(try script.outcomes == [isOverdue ? "shown" : "skipped"])
    #expect(try script.pending.first?.due ?? .epoch > script.clock.wall)
  }
}
