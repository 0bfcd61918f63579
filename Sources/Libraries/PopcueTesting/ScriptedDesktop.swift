internal import PopcueBasics
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueTime

/// The real scheduler and a store in memory, with a clock that stands still and a server that draws everything.
final class ScriptedDesktop: SchedulerRunner {
  /// What the app has been given, and has yet to answer.
  enum Debt: Hashable {
    case presentation(serial: Int)
    case response(serial: Int)
  }

  static let server: ServerInformation = .with {
    $0.name = "PopcueTesting"
    $0.capabilities = ["actions", "body", "inline-reply", "sound"]
  }

  let store: Store
  let scheduler: Scheduler
  /// It is read from other threads.
  let clock: Locked<ClockReading>
  /// For the next prompt. With `nil`, that stays up.
  var promptAnswer: TestCenter.PromptAnswer?
  var onEffect: (Effect) -> Void = { _ in }
  private(set) var debts: Set<Debt> = []
  private(set) var badgeCount: Int = 0
  private var screen: [Int: (key: Key, popup: Popup)] = [:]
  private var lastPopup = 0

  init(at date: Instant) throws {
    store = try .inMemory()
    scheduler = Scheduler(store: store, environment: BareMachine())
    clock = Locked(ClockReading(wall: date, uptime: .zero))
    try turn { try $0.started(bootID: "test", zone: .local) }
    try turn { try $0.serverAppeared(identity: "test", Self.server) }
  }

  var now: Instant { clock.withLock(\.wall) }

  /// Oldest first, without the prompt.
  var popups: [(key: Key, popup: Popup)] {
    screen.sorted { $0.key < $1.key }.map(\.value).filter { !isPrompt($0.key) }
  }

  var prompt: Key? { screen.values.map(\.key).first(where: isPrompt) }

  /// Handles an event, and all that follows from it without the app's help.
  @discardableResult
  func turn<T>(_ event: (borrowing Events) throws -> T) throws -> T {
    try turn(needsDisk: false, event)
  }

  func turn<T>(needsDisk: Bool, _ event: (borrowing Events) throws -> T, first: (T) -> Void) throws -> T {
    let (result, firstEffects) = try scheduler.turn(at: clock.withLock { $0 }, event)
    first(result)
    var effects = firstEffects[...]
    while !effects.isEmpty || scheduler.hasBacklog {
      let next: ((borrowing Events) throws -> Void)? =
        if let effect = effects.popFirst() { perform(effect) } else { { try $0.continueBacklog() } }
      if let next { effects += try scheduler.turn(at: clock.withLock { $0 }, next).1 }
    }
    if prompt != nil, let answer = promptAnswer { try answerPrompt(answer) }
    return result
  }

  var problem: Failure? { nil }
  func read<T>(_ body: (Store, Scheduler) throws -> T) throws -> T { try body(store, scheduler) }
  func afterSync(_ handler: @escaping (Failure?) -> Void) { handler(nil) }
  func expectManyReads() {}

  /// Timers only bound the wait for a server, and this one answers at once.
  func startTimer(_ delay: Span, _ handler: @escaping () -> Void) -> AnyObject { Locked(()) }

  /// Stops short as soon as the app has something to answer. Returns whether it has arrived.
  func advance(toward end: Instant) throws -> Bool {
    repeat {
      let step = max(.zero, min(scheduler.nextWake ?? end, end) - now)
      clock.withLock { $0 = ClockReading(wall: $0.wall + step, uptime: $0.uptime + step) }
      try turn { _ in }
    } while now < end && debts.isEmpty
    return now >= end
  }

  func answerPrompt(_ answer: TestCenter.PromptAnswer) throws {
    var given = RemoteAnswer()
    given.key = try prompt.required(tr("no permission prompt is up"))
    given.name = answer == .allow ? "allow" : answer == .deny ? "deny" : "dismiss"
    try turn { try $0.respond(given) }
  }

  func settle(_ debt: Debt) {
    debts.remove(debt)
  }

  private func isPrompt(_ key: Key) -> Bool {
    key.app == Key.defaultApp && (try? store.showing(key))?.purpose == .authorization
  }

  /// Returns the event that reports on it.
  private func perform(_ effect: Effect) -> ((borrowing Events) throws -> Void)? {
    onEffect(effect)
    switch effect {
    case .notify(let ticket, let popup):
      lastPopup += 1
      let id = popup.replaces ?? lastPopup
      screen[id] = (ticket.key, popup)
      return { try $0.notifyReturned(ticket, popup: id) }
    case .close(let id): screen[id] = nil
    case .setBadge(_, let count): badgeCount = count
    case .offer(let response, _):
      debts.insert(.response(serial: response.serial))
      Runtime.shared.offer(response)
    case .askToPresent(let showing, _):
      debts.insert(.presentation(serial: showing.serial))
      Runtime.shared.askToPresent(showing)
    default: break
    }
    return nil
  }
}

/// A machine on which nothing is installed but the app's own strings.
private struct BareMachine: HostEnvironment {
  let hasWindows = false
  let hasCommand = false
  let manifests: [Manifest] = []

  func zone(named name: String) throws -> Zone { try Zone(named: name) }
  func desktopEntry(of app: AppID) -> Identity? { nil }
  func translation(of key: String, for app: App) -> String? { Translations.text(for: key) }
  func soundFile(named name: String, for app: App) -> String? { nil }
  func hasThemedSound(named name: String) -> Bool { false }
  func isAwaited(_ key: Key) -> Bool { false }
}
