import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueScheduler
import PopcueStore
import PopcueTime
import PopcueWindowModel

/// Drives a scheduler with an injected clock, a store in memory and a server that takes every popup.
final class Script {
  static let start = Instant(unixSeconds: 1_798_761_600)  // Friday 2027-01-01 00:00 UTC
  static let plainCapabilities = ["actions", "body", "body-markup"]

  let store: Store
  private(set) lazy var scheduler = Scheduler(store: store, environment: Unowned(script: self))
  var clock = ClockReading(wall: start, uptime: .seconds(100))
  var zone = Zone.utc
  var hasCommand = true
  var hasWindows = false
  var manifests: [Manifest] = []
  /// The ids for which a caller is waiting.
  var awaitedIDs: Set<RequestID> = []
  /// When false, `Notify` calls pile up in `unanswered`.
  var answersNotify = true
  /// When false, long jobs stay unfinished until ``finishBacklog()``.
  var finishesBacklog = true

  /// The most rows that one turn has written.
  var largestTurn = 0
  var phone = SimulatedPhone()
  var followsTaps = false
  var isAwake = true
  private(set) var desktop = DesktopState()
  private(set) var isWatchingDesktop = false
  private(set) var effects: [Effect] = []
  private(set) var sent: [Popup] = []
  private(set) var screen: [Int: Popup] = [:]
  var unanswered: [(ticket: Ticket, popup: Popup)] = []
  private var server: (identity: String, information: ServerInformation)?
  private var lastID = 0
  private var serverCount = 0

  init(
    server name: String? = "Plain", capabilities: [String] = plainCapabilities, at date: Instant = start,
    store: Store? = nil
  ) throws {
    self.store = try store ?? .inMemory()
    clock.wall = date
    try restart()
    if let name { try startServer(name, capabilities: capabilities) }
  }

  convenience init(server name: String, version: String, capabilities: [String] = plainCapabilities) throws {
    try self.init(server: nil)
    try startServer(name, version: version, capabilities: capabilities)
  }

  // MARK: Events

  @discardableResult
  func turn<T>(_ event: (borrowing Events) throws -> T = { _ in }) throws -> T {
    let changeCount = store.changeCount
    let (result, made) = try scheduler.turn(at: clock, event)
    largestTurn = max(largestTurn, store.changeCount - changeCount)
    effects += made
    isAwake = true
    for effect in made {
      if case .close(let id) = effect { screen[id] = nil }
      if case .notify(let ticket, let popup) = effect { unanswered.append((ticket, popup)) }
    }
    for case .watchDesktop(let traits) in made { isWatchingDesktop = traits != nil }
    if isWatchingDesktop, made.contains(where: \.startsWatching) { try turn { try $0.desktopChanged(to: desktop) } }
    if made.contains(.findServer), server == nil { try turn { try $0.serverNotFound(isWorthRetrying: false) } }
    if answersNotify { try answerNotify() }
    try performForPhone(made)
    if finishesBacklog { try finishBacklog() }
    return result
  }

  func finishBacklog() throws {
    let setting = finishesBacklog
    finishesBacklog = false
    defer { finishesBacklog = setting }
    while scheduler.hasBacklog { try turn { try $0.continueBacklog() } }
  }

  func answerNotify() throws {
    // Each answer may bring the next call, and a thousand of them would overflow the stack.
    let setting = answersNotify
    answersNotify = false
    defer { answersNotify = setting }
    while !unanswered.isEmpty {
      let (ticket, popup) = unanswered.removeFirst()
      if popup.replaces == nil { lastID += 1 }
      let id = popup.replaces ?? lastID
      screen[id] = popup
      sent.append(popup)
      try turn { try $0.notifyReturned(ticket, popup: id) }
    }
  }

  @discardableResult
  func add(_ id: String, _ change: (inout Request) throws -> Void = { _ in }) throws -> Receipt {
    var request = Request.with {
      $0.key.id = RequestID(id)
      $0.content.title = id
    }
    try change(&request)
    return try turn { try $0.add(request) }
  }

  func add(_ id: String, every rule: String, _ change: (inout Request) -> Void = { _ in }) throws {
    let trigger = try Trigger(rule: rule, start: clock.wall, zone: zone)
    try add(id) { request in
      request.schedule.trigger = trigger
      request.schedule.repeats = true
      change(&request)
    }
  }

  /// Adds a reminder with the default sound and buttons, and lets it fire.
  func remind(_ id: String, _ change: (inout Request) -> Void = { _ in }) throws {
    try add(id) { request in
      request.schedule.trigger = .interval(.seconds(1))
      try request.addReminderDefaults(leftOpenBy: Options())
      change(&request)
    }
    try wait(.seconds(1))
  }

  /// Adds a reminder from a sentence, as `popcue add` would.
  func add(_ id: String, saying sentence: String, _ change: (inout Request) -> Void = { _ in }) throws {
    let reminder = try Reminder.whole(Reminder.Line([sentence], beforeDashes: nil), Options(), home: zone)
    try add(id) { request in
      try request.applyToReminder(reminder.options)
      try TimeContext(now: clock.wall, zone: zone).plan(&request.schedule, reminder.timing, reminder.options)
      change(&request)
    }
  }

  /// Their ids count from 0, and they are due together.
  func addReminders(_ count: Int, in span: Span, _ change: (inout Request) -> Void = { _ in }) throws {
    for number in 0..<count {
      try add("\(number)") { request in
        request.schedule.trigger = .interval(span)
        change(&request)
      }
    }
  }

  /// Time passes with the machine awake.
  func wait(_ span: Span) throws {
    let end = clock.wall + span
    while let wake = scheduler.nextWake, wake <= end { try sleep(max(.zero, wake - clock.wall)) }
    try sleep(end - clock.wall)
  }

  func sleep(_ span: Span) throws {
    doze(span)
    try turn()
  }

  func setClock(by change: Span) throws {
    clock.wall = clock.wall + change
    try turn()
  }

  func changeDesktop(to state: DesktopState) throws {
    desktop = state
    if isWatchingDesktop { try turn { try $0.desktopChanged(to: state) } }
  }

  func move(to name: String) throws {
    zone = try Zone(named: name)
    try turn { try $0.zoneChanged(to: zone) }
  }

  func restart(bootID: String = "boot", meetsServer: Bool = true) throws {
    scheduler = Scheduler(store: store, environment: Unowned(script: self))
    unanswered = []
    try turn { try $0.started(bootID: bootID, zone: zone) }
    if let server, meetsServer { try turn { try $0.serverAppeared(identity: server.identity, server.information) } }
  }

  func startServer(
    _ name: String = "Plain", vendor: String = "", version: String = "1", capabilities: [String] = plainCapabilities
  ) throws {
    try stopServer()
    serverCount += 1
    let information = ServerInformation.with {
      $0.name = name
      $0.vendor = vendor
      $0.version = version
      $0.capabilities = capabilities
    }
    server = (":1.\(serverCount)", information)
    try turn { try $0.serverAppeared(identity: ":1.\(serverCount)", information) }
  }

  func stopServer() throws {
    server = nil
    screen = [:]
    unanswered = []
    lastID = 0
    try turn { try $0.serverVanished() }
  }

  /// Signals about the newest popup with this summary.
  func signal(_ signals: ServerSignal..., on summary: String) throws {
    let id = try screen.filter { $0.value.summary == summary }.keys.max().required("no popup is called \(summary)")
    for signal in signals { try self.signal(signal, popup: id) }
  }

  func signal(_ signal: ServerSignal, popup id: Int) throws {
    if case .closed = signal { screen[id] = nil }
    try turn { try $0.serverSignalled(signal, popup: id) }
  }

  func click(_ key: String, on summary: String) throws {
    try signal(.actionInvoked(key: key), .closed(reason: 2), on: summary)
  }

  func respond(_ answer: String, to id: String) throws {
    var given = RemoteAnswer()
    given.key.id = RequestID(id)
    given.name = answer
    try turn { try $0.respond(given) }
  }

  func attach(_ client: String, _ describe: (inout ClientRegistration) -> Void) throws {
    try turn { try $0.clientAttached(client, .with(describe)) }
  }

  func configure(_ app: AppID = Key.defaultApp, _ change: (inout Settings) -> Void) throws {
    try turn { try $0.configure(app, settings: .with(change)) }
  }

  // MARK: Observations

  var visible: [String] { screen.sorted { $0.key < $1.key }.map(\.value.summary) }
  var pending: [Pending] { get throws { try store.pendingPage(Query()).items } }
  var delivered: [RequestID] { get throws { try store.deliveredPage(Query()).items.map(\.key.id) } }
  /// Oldest first.
  var history: [HistoryEntry] { get throws { try store.historyPage(Query()).items.reversed() } }
  var outcomes: [String] { get throws { try history.map { $0.answer?.name ?? $0.outcome.rawValue } } }
  var next: String? { get throws { try pending.first?.due.map(zone.rfc3339) } }
  var commands: [ShellCommand] { effects.compactMap { if case .run(let command) = $0 { command } else { nil } } }
  var offers: [Response] { effects.compactMap { if case .offer(let response, _) = $0 { response } else { nil } } }
  var endedOrders: [BulkOrder] { effects.compactMap { if case .orderEnded(let order) = $0 { order } else { nil } } }
  var viewCount: Int { effects.count { if case .openView = $0 { true } else { false } } }
  var closed: [RequestID] { get throws { try store.pendingPage(.with { $0.onlyClosed = true }).items.map(\.key.id) } }
  var sounds: [Sound] { effects.compactMap { if case .play(let sound) = $0 { sound } else { nil } } }

  /// The sound that the service has last been told to play over and over.
  var ringing: Sound? {
    effects.compactMap { if case .ring(let sound) = $0 { Optional(sound) } else { nil } }.last ?? nil
  }

  func forgetEffects() {
    effects = []
    sent = []
  }

  private struct Unowned: HostEnvironment {
    unowned let script: Script
    var hasCommand: Bool { script.hasCommand }
    var hasWindows: Bool { script.hasWindows }
    func zone(named name: String) throws -> Zone { try Zone(named: name) }
    var manifests: [Manifest] { script.manifests }
    func desktopEntry(of app: AppID) -> Identity? { nil }
    func translation(of key: String, for app: App) -> String? { nil }
    func soundFile(named name: String, for app: App) -> String? { nil }
    func hasThemedSound(named name: String) -> Bool { name != "missing" }
    func isAwaited(_ key: Key) -> Bool { script.awaitedIDs.contains(key.id) }
  }
}

extension Effect {
  var startsWatching: Bool { if case .watchDesktop(.some) = self { true } else { false } }
}

extension Popup {
  var labels: [String] { stride(from: 1, to: actions.count, by: 2).map { actions[$0] } }
  func hint(_ name: String) -> String? { hints.first { $0.name == name }?.text }
}

extension Request {
  mutating func offer(_ ids: String...) { actions += ids.map { Action(id: $0, title: $0.uppercased()) } }
}

extension Optional {
  fileprivate func required(_ complaint: String) throws -> Wrapped {
    guard let self else { throw Failure(.invalid, complaint) }
    return self
  }
}

/// The code of the failure that `body` throws, if it throws.
func refusal(_ body: () throws -> Any) -> Failure.Code? {
  Failure.catching { _ = try body() }?.code
}

/// The key of a request of Popcue's own app.
func own(_ id: RequestID) -> Key { Key(app: Key.defaultApp, id: id) }
