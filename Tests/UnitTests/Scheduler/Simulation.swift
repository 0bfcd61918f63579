import PopcueModel
import PopcuePopup
import PopcueScheduler
import PopcueStore
import PopcueTestSupport
import PopcueTime
import Testing

struct SimulationTests {
  @Test func thePromisesHoldAfterEveryRandomEvent() throws {
    let (lives, length) = (rounds(10, soak: 1000), 1000)
    var counts: [String: Int] = [:]
    for life in 0..<lives {
      let simulation = try Simulation(stream: life)
      for step in 0..<length {
        try Failure.naming("seed \(SeededGenerator.seed), life \(life), event \(step)", simulation.step)
      }
      try Failure.naming("seed \(SeededGenerator.seed), end of life \(life)", simulation.calmDown)
      counts.merge(simulation.counts, uniquingKeysWith: +)
    }
    report(
      "simulation", "\(lives * length) events: " + counts.sorted(by: <).map { "\($1) \($0)" }.joined(separator: ", "))
    #expect(counts["answers", default: 0] > 100 && counts["crashes", default: 0] > 10)
  }
}

/// A world that performs effects one at a time, and keeps its own account of what was promised.
private final class Simulation: HostEnvironment {
  private struct Promise {
    let key: Key
    let trigger: Trigger
    let madeAt: ClockReading
    let boot: Int
  }

  private static let zones = ["UTC", "America/New_York", "Australia/Lord_Howe"].compactMap { try? Zone(named: $0) }
  private static let rules = ["90s", "hour at :30", "day 2:30", "*/5 * * * *"]

  private(set) var counts: [String: Int] = [:]
  private var random: SeededGenerator
  private let store: Store
  private var scheduler: Scheduler?
  private var clock = ClockReading(wall: Script.start + .days(70), uptime: .seconds(1))
  private var (zone, boot, serverCount, lastPopup, lastRequest) = (Zone.utc, 0, 0, 0, 0)
  private var server: ServerInformation?
  private var effects: [Effect] = []
  private var replies: [(ticket: Ticket, popup: Int?)] = []
  /// What each id of this server has stood for, and which are still up.
  private var popups: [Int: Key] = [:]
  private var screen: Set<Int> = []
  /// Accepted requests that have yet to appear in history, by their titles.
  private var promises: [String: Promise] = [:]
  private var answers: [Int: Answer] = [:]
  private var commandsRun: Set<Int> = []
  private var clicked: Key?
  /// A snooze counts elapsed time, so setting the clock back can bring it before the date that it put off.
  private var wasSnoozed: Set<String> = []

  let hasWindows = false
  func zone(named name: String) throws -> Zone { try Zone(named: name) }
  func desktopEntry(of app: String) -> Identity? { nil }

  init(stream: Int) throws {
    (random, store) = (SeededGenerator(stream: stream), try .inMemory())
    try crash()
    try restartServer()
  }

  func step() throws {
    let key = Key(app: random.pick(["a", "b"]), id: "\(random.number(0..<6))")
    switch random.number(0..<100) {
    case 0..<16: try count("adds") { try add(key) }
    case 16..<20: try count("cancels") { try turn { try $0.cancel(.with { ($0.app, $0.ids) = (key.app, [key.id]) }) } }
    case 20..<50: try count("effects") { for _ in 0..<4 { try performEffect() } }
    case 50..<66: try count("replies") { try deliverReply() }
    case 66..<80: try count("signals", signal)
    case 80..<91: try count("waits") { try pass(.milliseconds(random.pick([10, 700, 5000, 60_000]))) }
    case 91: try count("sleeps") { try pass(.minutes(random.number(1..<2000))) }
    case 92:
      clock.wall = clock.wall + .minutes(random.number(-200..<200))
      try count("clock changes") { try turn { _ in } }
    case 93:
      zone = random.pick(Self.zones)
      try count("zone changes") { try turn { try $0.zoneChanged(to: zone) } }
    case 94, 95: try count("crashes", crash)
    case 96: try count("server changes") { try random.oneIn(3) ? stopServer() : restartServer() }
    case 97: try count("locks") { try turn { try $0.lockChanged(to: random.oneIn(3)) } }
    default:
      let order = Rescheduling.with {
        ($0.key, $0.change, $0.span) = (key, random.pick([.skip, .snooze]), .minutes(1))
      }
      let failure = Failure.catching { try count("reschedulings") { try turn { try $0.reschedule(order) } } }
      try require(failure == nil || failure?.code == .unknownID, "\(failure?.description ?? "")")
    }
    try checkNothingIsLostOrLate()
  }

  /// With a working server and no more faults, everything has to reach the screen with working buttons.
  func calmDown() throws {
    if server == nil { try restartServer() }
    try turn { try $0.lockChanged(to: false) }
    for round in 0..<40 {
      try pass(round < 35 ? .seconds(5) : .milliseconds(500))
      while !effects.isEmpty || !replies.isEmpty {
        try performEffect(mayFail: false)
        try deliverReply()
      }
    }
    let waiting = try store.showings(.waiting, app: nil, limit: -1).filter { clock.wall - $0.date > .seconds(5) }
    try require(waiting.isEmpty, "never handed to the server: \(waiting.map(\.key))")
    for showing in try store.showings(.folded, app: nil, limit: -1) {
      let thread = try store.liveShowings(app: showing.key.app, thread: showing.request.content.thread, limit: -1)
      try require(thread.contains { $0.phase != .folded }, "\(showing.key) is folded behind nothing")
    }
    for showing in try store.showings(.shown, app: nil, limit: -1) where showing.purpose == nil {
      guard try store.showing(serial: showing.serial)?.phase == .shown else { continue }
      try require(showing.popup.map(screen.contains) == true, "\(showing.key) counts as shown, but has no popup")
      clicked = showing.key
      try turn { try $0.serverSignalled(.actionInvoked(key: "ok"), popup: showing.popup ?? 0) }
      try require(answers[showing.serial] != nil, "the button of \(showing.key) does nothing")
    }
    scheduler = nil
  }

  // MARK: Events

  private func add(_ key: Key) throws {
    lastRequest += 1
    var request = Request.with { ($0.key, $0.content.title, $0.content.body) = (key, "\(lastRequest)", "<&>") }
    request.actions = [Action(id: "ok", title: "OK"), .with { ($0.id, $0.snooze) = ("later", .minutes(2)) }]
    request.commands = ["ok": "true"]
    let span = Span.seconds(random.pick([1, 30, 600, 7200]))
    let rule = try Trigger(rule: random.pick(Self.rules), start: clock.wall, zone: zone)
    request.schedule.trigger = random.pick([.now, .now, .interval(span), .date(clock.wall + span), rule])
    request.schedule.repeats = request.schedule.trigger == rule
    if random.oneIn(6) { request.schedule.nag = .minutes(1) }
    if random.oneIn(6) { request.schedule.lateLimit = .minutes(5) }
    if random.oneIn(4) { request.content.thread = "thread" }
    promises[request.content.title] = Promise(key: key, trigger: request.schedule.trigger, madeAt: clock, boot: boot)
    try turn { try $0.add(request) }
  }

  /// Live, closed and never-issued ids alike, and some of them twice.
  private func signal() throws {
    guard server != nil else { return }
    let popup = screen.isEmpty || random.oneIn(4) ? random.number(0..<lastPopup + 2) : random.pick(screen.sorted())
    // A server's signals about a popup come after its reply.
    while replies.contains(where: { $0.popup == popup }) { try deliverReply() }
    let click = ServerSignal.actionInvoked(key: random.pick(["ok", "ok", "later", "default", "unknown"]))
    let closing = ServerSignal.closed(reason: random.number(1..<5))
    clicked = popups[popup]
    defer { clicked = nil }
    for signal in random.pick([[click], [click, closing], [click, closing, click, closing], [closing]]) {
      if signal == closing { screen.remove(popup) }
      try turn { try $0.serverSignalled(signal, popup: popup) }
    }
  }

  private func pass(_ span: Span) throws {
    clock = ClockReading(wall: clock.wall + span, uptime: clock.uptime + span)
    try turn { _ in }
  }

  /// Whatever effects were still to be performed are lost.
  private func crash() throws {
    (effects, replies, scheduler) = ([], [], Scheduler(records: store, environment: self))
    if random.oneIn(5) {
      (boot, clock.uptime, serverCount, popups, screen, lastPopup) = (
        boot + 1, .seconds(1), serverCount + 1, [:], [], 0
      )
    }
    try turn { try $0.started(bootID: "\(boot)", clock: clock, zone: zone) }
    try turn { scheduler in
      try server.map { try scheduler.serverAppeared(identity: "\(serverCount)", $0) } ?? scheduler.serverVanished()
    }
  }

  private func stopServer() throws {
    // The service has sent every effect before it hears of anything else.
    while !effects.isEmpty { try performEffect() }
    (server, replies, popups, screen, lastPopup) = (nil, [], [:], [], 0)
    try turn { try $0.serverVanished() }
  }

  private func restartServer() throws {
    try stopServer()
    let information = ServerInformation.with {
      ($0.name, $0.capabilities) = (random.pick(["New", "gnome-shell", "dunst"]), Script.plainCapabilities)
    }
    (server, serverCount) = (information, serverCount + 1)
    try turn { try $0.serverAppeared(identity: "\(serverCount)", information) }
  }

  private func performEffect(mayFail: Bool = true) throws {
    switch effects.isEmpty ? nil : effects.removeFirst() {
    case .notify(let ticket, let popup):
      try require(!popup.body.contains("<&>"), "text was not escaped")
      guard !(mayFail && random.oneIn(10)) else { return replies.append((ticket, nil)) }
      if popup.replaces.map(screen.contains) != true { lastPopup += 1 }
      let id = popup.replaces.flatMap { screen.contains($0) ? $0 : nil } ?? lastPopup
      try require(popups[id] ?? ticket.key == ticket.key, "the popup of \(ticket.key) replaced another's")
      popups[id] = ticket.key
      screen.insert(id)
      replies.append((ticket, id))
    case .close(let id): screen.remove(id)
    case .findServer where server == nil: try turn { try $0.serverNotFound(isWorthRetrying: true) }
    case .run(let command): try turn { try $0.commandEnded(serial: command.serial, problem: nil) }
    default: break
    }
  }

  private func deliverReply() throws {
    guard !replies.isEmpty else { return }
    let (ticket, popup) = replies.removeFirst()
    try turn { scheduler in
      try popup.map { try scheduler.notifyReturned(ticket, popup: $0) } ?? scheduler.notifyFailed(ticket, reason: "no")
    }
  }

  // MARK: Checks

  private func turn(_ event: (Scheduler) throws -> Any) throws {
    for effect in try scheduler?.turn(at: clock, event).1 ?? [] {
      switch effect {
      case .publish(let entry): try check(entry)
      case .announce, .handoverEnded: break
      case .run(let command):
        try require(commandsRun.insert(command.serial).inserted, "a command was run twice")
        fallthrough
      default: effects.append(effect)
      }
    }
  }

  private func check(_ entry: HistoryEntry) throws {
    if let earlier = answers[entry.serial] {
      try require(entry.answer == earlier && entry.outcome == .answered, "\(entry.key) got a second outcome")
    } else if let answer = entry.answer {
      try require(entry.key == clicked || answer.id == "snooze", "\(entry.key) was answered by a click on another")
      answers[entry.serial] = answer
      counts["answers", default: 0] += 1
    }
    try require(
      ![.missed, .skipped, .replaced, .cancelled].contains(entry.outcome) || !entry.reason.isEmpty, "no reason")
    guard let promise = promises.removeValue(forKey: entry.title), entry.outcome == .queued else { return }
    let isEarly =
      switch promise.trigger {
      case .interval(let span): promise.boot == boot && clock.uptime - promise.madeAt.uptime < span
      case .date(let date): clock.wall < date && !wasSnoozed.contains(entry.title)
      case .now: false
      default: entry.due ?? clock.wall > clock.wall
      }
    try require(!isEarly, "\(entry.key) fired early")
  }

  private func checkNothingIsLostOrLate() throws {
    for (title, promise) in promises {
      let pending = try store.pending(promise.key).filter { $0.request.content.title == title }
      try require(!pending.isEmpty, "\(promise.key) is neither pending nor in history")
      if pending.contains(where: { $0.slot == .snooze }) { wasSnoozed.insert(title) }
    }
    guard let due = try store.earliestDue() else { return }
    try require(due > clock.wall && scheduler?.nextWake ?? .latest <= due, "the timer is not set for the next request")
  }

  private func count(_ name: String, _ body: () throws -> Void) throws {
    counts[name, default: 0] += 1
    try body()
  }
}
