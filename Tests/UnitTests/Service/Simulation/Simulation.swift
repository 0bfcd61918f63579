import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRemote
import PopcueScheduler
import PopcueStore
import PopcueTestSupport
import PopcueTime

/// A world that performs effects one at a time, in which anything may happen between two of them.
final class Simulation: HostEnvironment {
  private struct FailedCommit: Error {}

  /// The last two differ only in Unicode normalisation.
  static let apps: [AppID] = ["a", "\u{E9}", "e\u{301}"]
  static let keys = apps.flatMap { app in (0..<4).map { Key(app: app, id: "\($0)") } }
  private static let zones = ["UTC", "America/New_York", "Australia/Lord_Howe"].compactMap { try? Zone(named: $0) }
  private static let rules = ["90s", "hour at :30", "day 2:30", "*/5 * * * *"]

  var counts: [String: Int] = [:]
  var auditor: Auditor
  var rests: RestAuditor
  var phone = PhoneAccount()
  var random: SeededGenerator
  /// What its synced file has, and what that had before.
  var lines: [Key: SimulatedLine] = [:]
  var removedLines: [Key: SimulatedLine] = [:]
  let store: Store
  private var scheduler: Scheduler?
  private(set) var clock = ClockReading(wall: Script.start + .days(70), uptime: .seconds(1))
  private var zone = Zone.utc
  private(set) var boot = 0
  private var serverCount = 0
  private var lastRequest = 0
  private var secretCount = 0
  private var server: SimulatedServer?
  /// After a crash, the service takes a while to hear of the server.
  private var hasMetServer = false
  private var effects: [Effect] = []
  private var transforming: [Int] = []
  private var published: [(message: RemoteMessage, url: String)] = []
  private var lastUrgent: Span = .zero
  private var desktop = DesktopState()

  let hasCommand = true
  let hasWindows = false
  let manifests = Simulation.apps.map(Manifest.service)
  func zone(named name: String) throws -> Zone { try Zone(named: name) }
  func desktopEntry(of app: AppID) -> Identity? { nil }
  func translation(of key: String, for app: App) -> String? { nil }
  func soundFile(named name: String, for app: App) -> String? { nil }
  func hasThemedSound(named name: String) -> Bool { true }
  func isAwaited(_ key: Key) -> Bool { false }

  func secret(length: Int) -> String {
    secretCount += 1
    return "\(secretCount)".digest
  }

  init(stream: Int) throws {
    random = SeededGenerator(stream: stream)
    store = try .inMemory()
    // Small slices spread even a short job over many turns.
    auditor = Auditor(store: store, sliceSize: random.pick([3, 8]))
    rests = RestAuditor(store: store)
    try crash()
    try restartServer()
    try pair()
  }

  func step() throws {
    let key = random.pick(Self.keys)
    switch random.number(0..<1170) {
    case 0..<115: try count("adds") { try add(request(key)) }
    case 115..<119: try count("double snoozes") { try snoozeTwice(key) }
    case 119..<123: try count("folded updates") { try updateFolded(key) }
    case 123..<130: try count("lulls", lull)
    case 130..<135: try count("bursts") { try addBurst(to: key.app) }
    case 135..<145: try addUrgent(to: key.app)
    case 145..<155: try count("tags") { try pressVolumeKey(of: key.app) }
    case 155..<165: try count("transformations") { try transform(key) }
    case 165..<190: try count("cancels") { try cancel(key) }
    case 190..<194: try count("withdrawals") { try cancelAll(of: key.app) }
    case 194..<200: try count("failed commits") { try failCommit(key) }
    case 200..<250: try changeSchedule(key)
    case 250..<256: try count("messages") { try receiveMessages(for: key) }
    case 256..<410: try count("effects") { for _ in 0..<4 { try performEffect() } }
    case 410..<560: try count("replies") { try deliverReply() }
    case 560..<700: try count("slices") { try turn { try $0.continueBacklog() } }
    case 700..<810: try count("signals", signal)
    case 810..<905: try count("waits") { try pass(.milliseconds(random.pick([10, 700, 5000, 60_000]))) }
    case 905..<910: try count("presenters") { try togglePresenter(of: key.app) }
    case 910..<920: try count("sleeps") { try pass(.minutes(random.number(1..<2000))) }
    case 920..<930:
      clock.wall = clock.wall + .minutes(random.number(-200..<200))
      try count("clock changes") { try turn { _ in } }
    case 930..<940:
      zone = random.pick(Self.zones)
      try count("zone changes") { try turn { try $0.zoneChanged(to: zone) } }
    case 940..<955: try count("crashes", crash)
    case 955..<960:
      // Something comes due while the service is down.
      moveClock(by: .minutes(2))
      try count("crashes", crash)
    case 960..<970: try count("server changes") { try random.oneIn(3) ? stopServer() : restartServer() }
    case 970..<978: try count("locks") { try turn { try $0.lockChanged(to: random.oneIn(3)) } }
    case 978..<984: try count("desktop changes") { try changeDesktop(to: randomDesktop()) }
    case 984..<987: try reopen(key)
    case 1000..<1100: try useFile()
    case 1100...: try usePhone()
    default: try count("reschedulings") { try reschedule(key) }
    }
    if !hasMetServer, random.oneIn(3) { try meetServer() }
    try auditor.checkNothingIsLost()
    try auditor.checkQueuesAreBounded()
    try rests.checkRows()
    if let scheduler { try auditor.checkTimer(of: scheduler, at: clock.wall) }
  }

  /// With a working server and no more faults, everything has to reach the screen with working buttons.
  func calmDown() throws {
    if server == nil { try restartServer() }
    if !hasMetServer { try meetServer() }
    try turn { try $0.lockChanged(to: false) }
    try changeDesktop(to: DesktopState())
    try setQuiet(QuietHours())
    try setReachable(true)
    // Long enough for a full queue to drain at its pace.
    for round in 0..<60 {
      try pass(round < 55 ? .seconds(5) : .milliseconds(500))
      try settle()
    }
    try rests.checkOnceCalm(at: clock.wall)
    try checkServerIsInLine()
    guard let server else { return }
    try auditor.checkEverythingArrived(on: server, at: clock.wall)
    for shown in try store.showings(.shown, app: nil, limit: .max)
    where shown.purpose == nil && !shown.request.isWarning {
      guard case .shown(let popup, _) = try store.showing(serial: shown.serial)?.life.state else { continue }
      auditor.clicked = shown.key
      try turn { try $0.serverSignalled(.actionInvoked(key: "ok"), popup: popup.number) }
      try require(
        auditor.answers[shown.serial] != nil, "the button of \(shown.key) does nothing")
    }
    scheduler = nil
  }

  // MARK: Callers

  private func plainRequest(_ key: Key) -> Request {
    lastRequest += 1
    var request = Request()
    request.key = key
    request.content.title = "\(lastRequest)"
    request.content.body = "<&>"
    request.actions = [Action(id: "ok", title: "OK"), Action(id: "later", title: "")]
    request.actions[1].snooze = .minutes(2)
    request.commands = ["ok": "true"]
    return request
  }

  private func request(_ key: Key) throws -> Request {
    var request = plainRequest(key)
    let span = Span.seconds(random.pick([1, 30, 600, 7200]))
    let rule = try Trigger(rule: random.pick(Self.rules), start: clock.wall, zone: zone)
    request.schedule.trigger = random.pick([.now, .now, .interval(span), .date(clock.wall + span), rule])
    request.schedule.repeats = request.schedule.trigger == rule
    if random.oneIn(6) { request.schedule.nag = .minutes(1) }
    if random.oneIn(6) { request.schedule.lateLimit = .minutes(5) }
    if random.oneIn(4) { request.content.thread = "thread" }
    if random.oneIn(3), !request.schedule.trigger.isImmediate { request.schedule.warnings = RestAuditor.leads }
    if random.oneIn(8), !request.schedule.trigger.isImmediate { request.content.isAlarm = true }
    request.goesToPhone = random.oneIn(2)
    if request.goesToPhone { phone.marked.insert(request.content.title) }
    return request
  }

  /// Returns the serial of an immediate request's showing.
  @discardableResult
  private func add(_ request: Request) throws -> Int {
    auditor.accepted(request, at: clock, boot: boot)
    let (receipt, made) = try turn { try $0.add(request) }
    let serial = receipt.mark.lastSerial + 1
    if try store.showing(serial: serial)?.life.state == .folded, request.schedule.trigger == .now {
      try require(made.contains(.sendingEnded(serial: serial, nil)), "the sender of a folded one is kept waiting")
    }
    return serial
  }

  /// Many at once, now or due together, and sometimes more than may be queued.
  private func addBurst(to app: AppID) throws {
    let trigger = random.pick([Trigger.now, .interval(.seconds(1)), .interval(.minutes(10))])
    for _ in 0..<random.pick([8, 8, 40, 40, Limits.queuedPopups + 50]) {
      var request = plainRequest(Key(app: app, id: "burst \(lastRequest)"))
      request.schedule.trigger = trigger
      try add(request)
    }
  }

  /// Whatever waits in other lanes, it goes to the server in the turn that adds it.
  private func addUrgent(to app: AppID) throws {
    guard clock.uptime - lastUrgent > .seconds(1), try isLaneClear(.critical), try isLaneClear(.question) else {
      return
    }
    // A server with little room is sent one new popup at a time.
    guard scheduler?.server?.popupsInAll == nil else { return }
    lastUrgent = clock.uptime
    var request = plainRequest(Key(app: app, id: "urgent"))
    if random.oneIn(2) { request.content.level = .critical } else { request.isQuestion = true }
    if random.oneIn(2) { request.content.thread = "thread" }
    try cancel(request.key)
    let serial = try add(request)
    guard try store.showing(serial: serial)?.life.stage != .awaitingApp else { return }
    counts["urgent popups", default: 0] += 1
    try require(notifyTickets.contains { $0.serial == serial }, "an urgent popup waits behind others")
  }

  /// Under whatever ids, a tag has one live showing.
  private func pressVolumeKey(of app: AppID) throws {
    for _ in 0..<random.number(1..<5) {
      var request = plainRequest(Key(app: app, id: "volume \(random.number(0..<3))"))
      request.content.hints = [Hint(.string, "x-dunst-stack-tag", "volume")]
      try add(request)
      let tagged = try (0..<3).compactMap { try store.showing(Key(app: app, id: "volume \($0)")) }
      try require(tagged.count(where: \.life.isLive) <= 1, "a tag has two showings")
      try performEffect()
    }
  }

  private func snoozeTwice(_ key: Key) throws {
    var request = plainRequest(key)
    request.schedule.trigger = .interval(.seconds(1))
    request.schedule.repeats = true
    request.schedule.times = 2
    try add(request)
    for _ in 0..<2 {
      try pass(.seconds(1))
      try turn { try $0.snooze(key, .after(.hours(1))) }
    }
  }

  private func updateFolded(_ key: Key) throws {
    for id in [key.id, "newest", key.id] {
      var request = plainRequest(Key(app: key.app, id: id))
      request.content.thread = "thread"
      try add(request)
    }
  }

  /// An extension that answers late, twice or never.
  private func transform(_ key: Key) throws {
    guard random.oneIn(2), !transforming.isEmpty else {
      var request = plainRequest(key)
      request.becomeMutablePush()
      return transforming.append(try add(request))
    }
    let serial = random.pick(transforming.suffix(3))
    var content = try store.showing(serial: serial)?.request.content
    content?.subtitle = "Changed"
    try turn { try $0.transformed(serial: serial, Transformation(content: content)) }
  }

  /// A server that replays what it has sent, and whose messages are often a backlog.
  private func receiveMessages(for key: Key) throws {
    var channel = try Channel(subscribingTo: "https://ntfy.example/" + key.app.text.digest)
    channel.app = key.app
    try turn { try $0.add(channel, since: 0) }
    let age: Span? = random.oneIn(2) ? .hours(1) : nil
    for _ in 0..<random.number(1..<8) {
      var message = RemoteMessage()
      message.title = plainRequest(key).content.title
      message.id = message.title
      message.age = age
      message.buttons = [
        try .init(
          .object(["action": "view", "label": "OK", "url": "https://example.org", "clear": true]), strict: true)
      ]
      published = published.suffix(20) + [(message, channel.url)]
      let failed = Failure.catching {
        try turn { events in
          try events.received([message], on: channel.url)
          if random.oneIn(8) { throw FailedCommit() }
        }
      }
      if failed != nil { try turn { try $0.received([message], on: channel.url) } }
      let old = random.pick(published)
      try turn { try $0.received([old.message], on: old.url) }
      try auditor.checkIsInHistoryOnce(message.id, of: key.app)
      try auditor.checkIsInHistoryOnce(old.message.id, of: Self.apps.first { old.url.hasSuffix($0.text.digest) } ?? "")
    }
  }

  private func cancel(_ key: Key) throws {
    auditor.cancelling(key)
    defer { auditor.cancelling(nil) }
    try turn { try $0.cancel(key) }
  }

  private func cancelAll(of app: AppID) throws {
    auditor.withdrewAll(of: app, throughRequest: lastRequest)
    try turn { try $0.cancelAll(app: app) }
  }

  private func reschedule(_ key: Key) throws {
    let failure = Failure.catching {
      try turn { try random.oneIn(2) ? $0.skip(key) : $0.snooze(key, .after(.minutes(1))) }
    }
    guard let failure, failure.code != .unknownID else { return }
    try require(failure.description.contains("paused"), failure.description)
  }

  private func togglePresenter(of app: AppID) throws {
    var registration = ClientRegistration()
    registration.app = app
    registration.decidesPresentation = true
    try turn { try random.oneIn(3) ? $0.clientAttached("presenter", registration) : $0.clientLeft("presenter") }
  }

  /// What a turn did before it failed must leave no trace, in the store or in memory.
  private func failCommit(_ key: Key) throws {
    let request = try request(key)
    _ = try? turn { events in
      _ = try events.add(request)
      _ = try events.cancelAll(app: key.app)
      try events.continueBacklog()
      try events.serverVanished()
      throw FailedCommit()
    }
  }

  // MARK: The machine and the server

  /// Live, closed and never-issued ids alike, some of them twice, and some ahead of the reply that names them.
  private func signal() throws {
    while effects.contains(where: \.isForServer) { try performEffect() }
    guard let server, hasMetServer else { return }
    let open = server.screen.keys.sorted()
    var popup = open.isEmpty || random.oneIn(4) ? random.number(0..<server.lastID + 2) : random.pick(open)
    // An id that is about to be issued would rightly be taken for an early signal.
    if popup > server.lastID { popup += 1_000_000 }
    if !random.oneIn(3) { try deliverReplies(about: popup) }
    let click = ServerSignal.actionInvoked(key: random.pick(["ok", "ok", "later", "default", "unknown"]))
    let isEarly = self.server?.replies.contains { $0.popup == popup } == true
    let closing = ServerSignal.closed(reason: random.pick(isEarly ? [0, 1, 2, 4] : [0, 1, 2, 3, 4]))
    defer { auditor.clicked = nil }
    for signal in random.pick([[click], [click, closing], [click, closing, click, closing], [closing]]) {
      // A tag may have passed the popup on to a showing that has yet to be sent.
      auditor.clicked = try store.holder(of: popup)?.key ?? server.keys[popup]
      if signal == closing { self.server?.close(popup) }
      try turn { try $0.serverSignalled(signal, popup: popup) }
    }
    try deliverReplies(about: popup)
  }

  private func randomDesktop() -> DesktopState {
    DesktopState(hidesPopups: random.oneIn(3), isAway: random.oneIn(4), isKeptAwake: random.oneIn(4))
  }

  private func changeDesktop(to state: DesktopState) throws {
    desktop = state
    try turn { try $0.desktopChanged(to: state) }
  }

  private func pass(_ span: Span) throws {
    moveClock(by: span)
    try turn { _ in }
  }

  private func moveClock(by span: Span) {
    clock = ClockReading(wall: clock.wall + span, uptime: clock.uptime + span)
    phone.server.pass(span)
  }

  /// Whatever effects and replies were still to come are lost.
  private func crash() throws {
    for case .close(let id) in effects { server?.lostTrackOf.insert(id) }
    for case let id? in server?.replies.map(\.popup) ?? [] { server?.lostTrackOf.insert(id) }
    effects = []
    server?.replies = []
    phone.isFollowed = false
    hasMetServer = false
    scheduler = Scheduler(store: store, environment: self, sliceSize: auditor.sliceSize)
    if random.oneIn(5) {
      boot += 1
      clock.uptime = .seconds(1)
      lastUrgent = .zero
      server = server.map { _ in newServer() }
    }
    try turn { try $0.started(bootID: "\(boot)", zone: zone) }
  }

  private func meetServer() throws {
    hasMetServer = true
    try turn { events in
      guard let server else { return try events.serverVanished() }
      try events.serverAppeared(identity: server.identity, server.information)
    }
  }

  private func stopServer() throws {
    // The service has sent every effect before it hears of anything else.
    while !effects.isEmpty { try performEffect() }
    server = nil
    try meetServer()
  }

  private func restartServer() throws {
    try stopServer()
    server = newServer()
    try meetServer()
  }

  private func newServer() -> SimulatedServer {
    serverCount += 1
    let names = ["New", "gnome-shell", "dunst", "cinnamon", "Budgie Notification Server", "cosmic-notifications"]
    return SimulatedServer(number: serverCount, name: random.pick(names))
  }

  private func performEffect(mayFail: Bool = true) throws {
    switch effects.isEmpty ? nil : effects.removeFirst() {
    case .notify(let ticket, _) where mayFail && random.oneIn(10): server?.replies.append((ticket, nil))
    case .notify(let ticket, let popup): try server?.show(popup, for: ticket)
    case .close(let id): server?.close(id)
    case .findServer where server == nil: try turn { try $0.serverNotFound(isWorthRetrying: true) }
    case .watchDesktop(.some): try changeDesktop(to: desktop)
    case .run(let command): try turn { try $0.commandEnded(serial: command.serial, problem: nil) }
    case .askToPresent(let showing, _) where random.oneIn(2):
      try turn { try $0.appDecided(serial: showing.serial, .full) }
    case let effect?: try perform(forPhone: effect, mayFail: mayFail)
    case nil: break
    }
  }

  private func deliverReply() throws {
    guard server?.replies.isEmpty == false, let (ticket, popup) = server?.replies.removeFirst() else { return }
    try turn { events in
      guard let popup else { return try events.notifyFailed(ticket, reason: "no") }
      try events.notifyReturned(ticket, popup: popup)
    }
  }

  private func deliverReplies(about popup: Int) throws {
    while server?.replies.contains(where: { $0.popup == popup }) == true { try deliverReply() }
  }

  /// The service catches up, and by then every popup has to stand for something.
  private func lull() throws {
    if !hasMetServer { try meetServer() }
    try settle()
    try server.map(auditor.checkNoDeadButtons)
  }

  /// Until nothing is left to do but wait.
  private func settle() throws {
    while true {
      if !effects.isEmpty || server?.replies.isEmpty == false {
        try performEffect(mayFail: false)
        try deliverReply()
      } else if scheduler?.hasBacklog == true || scheduler?.nextWake ?? .latest <= clock.wall {
        try turn { try $0.continueBacklog() }
      } else {
        return
      }
    }
  }

  // MARK: Bookkeeping

  private var notifyTickets: [Ticket] {
    effects.compactMap { if case .notify(let ticket, _) = $0 { ticket } else { nil } }
  }

  /// The server is known, and nothing in the lane is queued or in flight.
  private func isLaneClear(_ lane: Lane) throws -> Bool {
    let inFlight = notifyTickets + (server?.replies.map(\.ticket) ?? [])
    return try server != nil && hasMetServer && store.firstQueuedApp(in: lane, after: "") == nil
      && !inFlight.contains { $0.key.id == "urgent" }
  }

  @discardableResult
  func turn<T>(_ event: (borrowing Events) throws -> T) throws -> (T, [Effect]) {
    guard let scheduler else { throw Failure(.unavailable, "the simulation has ended") }
    let changeCount = store.changeCount
    let (result, made) = try scheduler.turn(at: clock, event)
    try auditor.check(made, changes: store.changeCount - changeCount, at: clock, boot: boot)
    try rests.check(made, at: clock.wall, in: zone, nextWake: scheduler.nextWake)
    try checkPins(among: made)
    // The service drops a request to the phone's server that a later one has overtaken.
    if made.contains(where: \.callsPhoneServer) { effects.removeAll(where: \.callsPhoneServer) }
    effects += made.filter(\.needsPerforming)
    return (result, made)
  }

  /// No reminder is sent as critical while the desktop hides popups, or while the screen is locked.
  private func checkPins(among effects: [Effect]) throws {
    for case .notify(let ticket, let popup) in effects where popup.mustBeSeen && popup.hint("urgency") == "2" {
      counts["pins", default: 0] += 1
      let isWatched = !self.effects.contains(where: \.startsWatching)
      try require(
        !(desktop.hidesPopups && isWatched) && scheduler?.isLocked == false, "\(ticket.key) broke through")
    }
  }

  func count(_ name: String, _ body: () throws -> Void) throws {
    counts[name, default: 0] += 1
    try body()
  }
}

extension Effect {
  fileprivate var isForServer: Bool {
    switch self {
    case .notify, .close: true
    default: false
    }
  }

  fileprivate var callsPhoneServer: Bool { if case .callPhoneServer = self { true } else { false } }

  fileprivate var needsPerforming: Bool {
    switch self {
    case .notify, .close, .findServer, .run, .askToPresent, .watchDesktop, .callPhoneServer, .followTaps: true
    default: false
    }
  }
}
