import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import Testing

/// Who goes next.
struct QueueTests {
  let script: Script

  init() throws {
    script = try Script()
  }

  static let urgent: [@Sendable (inout Request) -> Void] = [
    { $0.content.level = .critical }, { $0.isQuestion = true }, { $0.isAwaited = true },
  ]
  static let backlogs: [@Sendable (inout Request) -> Void] = [
    { _ in }, { $0.content.level = .timeSensitive }, { $0.content.level = .critical }, { $0.isQuestion = true },
  ]

  @Test(arguments: urgent.indices, backlogs.indices)
  func whatIsUrgentIsShownWithinASecondWhateverWaits(kind: Int, backlog: Int) throws {
    try script.addReminders(100, in: .minutes(1), Self.backlogs[backlog])
    try script.wait(.minutes(1))
    #expect(script.visible.count == 30)
    try script.add("urgent", Self.urgent[kind])
    try script.wait(.milliseconds(500))
    #expect(script.visible.contains("urgent"))
  }

  @Test func anUrgentOneDoesNotWaitForAServerToAnswerForOthers() throws {
    script.answersNotify = false
    for number in 0..<100 { try script.add("\(number)") { $0.key.app = "app\(number % 20)" } }
    try script.add("fire") { $0.content.level = .critical }
    #expect(script.unanswered.count == 13)
    #expect(script.unanswered.last?.popup.summary == "fire")
  }

  @Test(arguments: 0..<2) func whatIsUrgentIsNotFoldedBehindANewerOneOfItsThread(kind: Int) throws {
    try script.add("urgent") { request in
      Self.urgent[kind](&request)
      request.content.thread = "chat"
    }
    try script.add("newer") { $0.content.thread = "chat" }
    #expect(script.visible == ["urgent", "newer"])
  }

  @Test func aLoopOfCriticalOnesIsPacedToo() throws {
    for number in 0..<100 { try script.add("\(number)") { $0.content.level = .critical } }
    #expect(script.visible.count == 30)
  }

  @Test func lanesGoInOrderAndAppsTakeTurns() throws {
    try script.stopServer()
    for id in ["a1", "a2", "b1", "b2"] { try script.add(id) { $0.key.app = "\(id.prefix(1))" } }
    try script.add("soon") { $0.content.level = .timeSensitive }
    try script.add("ask") { $0.isQuestion = true }
    try script.add("fire") { $0.content.level = .critical }
    script.answersNotify = false
    try script.startServer()
    #expect(script.unanswered.map(\.popup.summary) == ["fire", "ask", "soon", "a1", "b1", "a2", "b2"])
  }

  @Test(arguments: ["x-canonical-private-synchronous", "x-dunst-stack-tag"], [true, false])
  func aTagIsAnUpdateInPlace(hint: String, hasIDs: Bool) throws {
    for level in 1...60 {
      try script.add(hasIDs ? "press \(level)" : "") { request in
        request.content.title = "Volume \(level)"
        request.content.hints = [Hint(.string, hint, "volume")]
      }
    }
    #expect(script.visible == ["Volume 60"])
    #expect(script.sent.count { $0.replaces == nil } == 1)
    #expect(try script.delivered.count == 1)
    #expect(try script.history.count == (hasIDs ? 60 : 1))
  }

  @Test func aTagLeavesOtherAppsAndSchedulesAlone() throws {
    let tag = [Hint(.string, "x-dunst-stack-tag", "t")]
    try script.add("hourly", every: "1h") { $0.content.hints = tag }
    try script.wait(.hours(1))
    for app in [Key.defaultApp, "other"] {
      try script.add("") { request in
        request.key.app = app
        request.content.title = app.text
        request.content.hints = tag
      }
    }
    #expect(script.visible == ["popcue", "other"])
    #expect(try script.pending.map(\.key.id) == ["hourly"])
  }

  @Test func anUpdateSpendsNoAllowance() throws {
    for number in 0..<40 { try script.add("\(number)") }
    try script.add("0") { $0.content.body = "Changed" }
    #expect(script.sent.last?.body == "Changed")
  }

  @Test func aFullQueueSendsItsOldestToTheListBehindOneSummary() throws {
    let excess = 20
    for number in 0..<30 + Limits.queuedPopups + excess { try script.add("\(number)") }
    try script.wait(.minutes(5))
    let summaries = script.sent.filter { $0.summary.hasSuffix("more notifications") }
    #expect(summaries.map(\.summary) == ["20 more notifications"])
    #expect(summaries.map(\.body) == ["30\n31\n32\n33\n34\nand 15 more"])
    #expect(script.visible.count == 30 + Limits.queuedPopups + 1)
    #expect(try script.store.showings(.listed, app: nil, limit: .max).count == excess)
    try script.click("default", on: "20 more notifications")
    try script.wait(.minutes(1))
    #expect(script.visible.count == 30 + Limits.queuedPopups + excess)
  }

  @Test(arguments: [true, false]) func theOverdueSummaryIsSentOnce(hasServer: Bool) throws {
    try script.addReminders(1000, in: .minutes(1))
    if !hasServer {
      try script.stopServer()
      try script.wait(.minutes(1))
    }
    try script.sleep(.hours(1))
    if !hasServer { try script.startServer() }
    try script.wait(.minutes(1))
    #expect(script.sent.map(\.summary) == ["1000 overdue notifications"])
  }

  @Test func aCrashWhileCatchingUpStillEndsInOneSummary() throws {
    try script.addReminders(300, in: .minutes(1))
    script.finishesBacklog = false
    try script.sleep(.hours(1))
    while try script.store.showings(.listed, app: nil, limit: 1).isEmpty {
      try script.turn { try $0.continueBacklog() }
    }
    script.finishesBacklog = true
    try script.restart()
    #expect(script.sent.map(\.summary) == ["300 overdue notifications"])
  }

  @Test func anUpdateToAFoldedOneIsAnsweredAtOnce() throws {
    for id in ["old", "new"] { try script.add(id) { $0.content.thread = "chat" } }
    script.forgetEffects()
    let receipt = try script.add("old") { request in
      request.content.thread = "chat"
      request.content.summaryArgument = "Ann"
    }
    #expect(script.effects.contains(.sendingEnded(serial: receipt.serial ?? 0, nil)))
    #expect(script.screen.values.map(\.body) == ["1 more notification from Ann"])
  }

  @Test(arguments: [1, 2]) func aRepeatThatFiresAtARestartTakesItsPredecessorDown(restarts: Int) throws {
    try script.add("water", every: "10m") { $0.offer("ok") }
    try script.wait(.minutes(10))
    script.clock = ClockReading(wall: script.clock.wall + .minutes(10), uptime: script.clock.uptime + .minutes(10))
    for count in 1...restarts { try script.restart(meetsServer: count == restarts) }
    #expect(script.screen.keys.sorted() == [2])
  }

  @Test func aSignalThatComesBeforeItsIDIsKept() throws {
    script.answersNotify = false
    try script.add("quick") { $0.offer("ok") }
    try script.signal(.actionInvoked(key: "ok"), popup: 1)
    try script.answerNotify()
    #expect(try script.outcomes == ["ok"])
  }
}
