import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import Testing

/// Long jobs go in slices. How little they delay a reminder is measured by the benchmark.
struct BacklogTests {
  let script: Script

  init() throws {
    script = try Script()
  }

  /// The most rows that one turn wrote, from `begin` to the end of the backlog.
  func largestTurn(_ begin: () throws -> Void) throws -> Int {
    script.largestTurn = 0
    try begin()
    return script.largestTurn
  }

  func showMany(_ count: Int, _ change: (inout Request, Int) -> Void = { _, _ in }) throws {
    for number in 0..<count {
      try script.add("\(number)") { request in
        request.key.app = "app\(number / 25)"
        request.offer("ok")
        change(&request, number)
      }
    }
  }

  @Test func noTurnGrowsWithTheStore() throws {
    try showMany(1000)
    try script.addReminders(1000, in: .hours(1))
    let jobs: KeyValuePairs<String, () throws -> Void> = [
      "restart": { try script.restart() },
      "new server": { try script.startServer() },
      "lock": { try script.turn { try $0.lockChanged(to: true) } },
      "catching up": { try script.sleep(.hours(2)) },
      "forget": { _ = try script.turn { try $0.forget(Key.defaultApp) } },
      "cancel all": { _ = try script.turn { try $0.cancelAll(app: nil) } },
      "pruning": { try script.sleep(.days(100)) },
    ]
    for (name, job) in jobs { #expect((1...400).contains(try largestTurn(job)), "\(name)") }
    #expect(try script.history.isEmpty)
  }

  @Test func rulesThatMissedThousandsOfDatesAreFiredAFewAtATime() throws {
    for number in 0..<10 { try script.add("\(number)", every: "* * * * *") }
    script.finishesBacklog = false
    try script.sleep(.days(3))
    #expect(try script.history.count == 1)
    try script.finishBacklog()
    #expect(try script.history.count { $0.count == 3 * 24 * 60 } == 10)
  }

  @Test func aLongThreadLeavesWithItsPopup() throws {
    for number in 0..<600 {
      script.answersNotify = number == 599
      try script.add("\(number)") { $0.content.thread = "chat" }
    }
    try script.wait(.minutes(1))
    #expect(try largestTurn { try script.signal(.closed(reason: 1), on: "599") } < 400)
    #expect(try script.store.showings(.listed, app: nil, limit: .max).count == 600)
  }

  @Test func whatComesDueDoesNotWaitForABacklog() throws {
    try script.addReminders(1000, in: .minutes(1))
    try script.add("fire") { request in
      request.schedule.trigger = .interval(.minutes(2))
      request.content.level = .critical
    }
    try script.add("pills") { $0.schedule.trigger = .interval(.minutes(61)) }
    script.finishesBacklog = false
    try script.sleep(.minutes(60))
    #expect(script.visible == ["fire"])
    try script.wait(.minutes(1))
    #expect(script.visible == ["fire", "pills"])
    #expect(script.scheduler.hasBacklog)
  }

  @Test(arguments: [false, true]) func cancellingAllCountsFromItsMomentAndOutlastsACrash(crashes: Bool) throws {
    try script.addReminders(200, in: .minutes(1))
    try script.add("shown")
    script.finishesBacklog = false
    let number = try script.turn { try $0.cancelAll(app: Key.defaultApp) }
    try script.turn { try $0.continueBacklog() }
    if crashes { try script.restart() }
    try script.add("199") { $0.schedule.trigger = .interval(.hours(1)) }
    try script.add("shown") { $0.content.body = "Again" }
    try script.sleep(.minutes(1))
    try script.finishBacklog()
    #expect(script.endedOrders.first { $0.number == number }?.count == 201)
    #expect(try script.pending.map(\.key.id) == ["199"])
    #expect(script.screen.values.map(\.body) == ["Again"])
  }

  @Test func aNoisyAppPrunesOnlyItsOwnUnansweredNotifications() throws {
    try script.add("unanswered")
    try script.signal(.closed(reason: 1), on: "unanswered")
    var showing = Showing()
    showing.life.make(.list(keepingPopup: false))
    for number in 0..<Limits.listedPerApp + 10 {
      showing.request.key = Key(app: "noisy", id: "\(number)")
      var entry = HistoryEntry()
      entry.key = showing.key
      entry.date = script.clock.wall
      try script.store.save(&entry)
      showing.serial = entry.serial
      try script.store.save(showing)
    }
    try script.wait(.hours(2))
    #expect(try script.store.listedCount(app: "noisy") == Limits.listedPerApp)
    #expect(try script.store.showing(Key(app: "noisy", id: "9")) == nil)
    try script.respond("default", to: "unanswered")
    #expect(try script.store.entry(serial: 1)?.outcome == .answered)
  }
}
