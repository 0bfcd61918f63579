internal import Dispatch
internal import PopcueBasics
internal import PopcueClient
internal import PopcueFiles
internal import PopcueModel
internal import PopcueRuntime
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// Serves an app's calls from a ``ScriptedDesktop``, in order, on a queue to which its state is confined.
final class MemoryService: AppSession, @unchecked Sendable {
  let clock: AppClock
  let folder: DataFolder

  private let queue = DispatchQueue(label: "org.popcue.testing")
  private let desktop: ScriptedDesktop
  private var registration: Registration?
  private var callCount = 0

  init(desktop: ScriptedDesktop, folder: DataFolder) {
    self.desktop = desktop
    self.folder = folder
    clock = AppClock { [reading = desktop.clock] in reading.withLock(\.wall) }
  }

  /// Runs `body` after the calls so far.
  func withDesktop<T>(_ body: (ScriptedDesktop) throws -> T) rethrows -> T {
    try queue.sync { try AppClock.$current.withValue(clock) { try body(desktop) } }
  }

  var activity: Int { withDesktop { _ in callCount } }

  func register(_ registration: ClientRegistration, then done: @escaping Completion<Nothing>) {
    call(Interface.attach, registration, then: done)
  }

  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, waitsForUser: Bool, then done: @escaping Completion<Output>
  ) {
    enqueue(replying: done) { [self] in
      let reply = { (output: Value) in done(Result.of { try Output(output, strict: false) }) }
      guard let request = input as? AuthorizationRequest else { return reply(try answer(method.name, input).value) }
      try desktop.authorize(request.app, for: request.permissions) { reply($0.value) }
    }
  }

  func add(_ given: Request, isFollowUp: Bool, then done: @escaping @Sendable (Failure?) -> Void) throws {
    try given.validate()
    let files = try given.content.openFiles()
    enqueue(failing: done) { [self] in
      var request = given
      request.created = nil
      try request.content.copyFiles(files, into: folder.newScratchFolder())
      try desktop.turn { try $0.add(request) }
      done(nil)
    }
  }

  func list<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, then done: @escaping Completion<[Item]>) {
    enqueue(replying: done) { [self] in
      var next: Query? = query
      var items: [Item] = []
      while let query = next {
        let page = try Page<Item>(answer(method.name, query).value, strict: false)
        items += page.items
        next = query.continuing(after: page)
      }
      done(.success(items))
    }
  }

  private func enqueue<Output>(
    replying done: @escaping Completion<Output>, _ job: @escaping @Sendable () throws -> Void
  ) {
    enqueue(failing: { done(.failure($0)) }, job)
  }

  private func enqueue(
    failing fail: @escaping @Sendable (Failure) -> Void, _ job: @escaping @Sendable () throws -> Void
  ) {
    queue.async { [self] in
      callCount += 1
      clock.apply { Failure.catching(job).map(fail) }
    }
  }

  private func answer(_ method: String, _ input: any Record) throws -> any Record {
    switch (method, input) {
    case (Interface.listPending.name, let query as Query): return try desktop.store.pendingPage(query)
    case (Interface.listDelivered.name, let query as Query): return try desktop.store.deliveredPage(query)
    case (Interface.listCategories.name, let query as Query): return try desktop.store.categoryPage(query)
    case (Interface.listApps.name, let query as Query):
      return try desktop.store.appPage(query).map(desktop.scheduler.status)
    case (Interface.status.name, _): return Self.status
    case (Interface.register.name, _):
      let current = registration ?? Self.newRegistration()
      registration = current
      return current
    case (Interface.listSubscriptions.name, _):
      return Page(all: registration == nil ? [] : [ChannelStatus.with { $0.isRegistration = true }])
    case (Interface.unsubscribe.name, _): registration = nil
    case (Interface.present.name, let reply as ClientReply):
      desktop.settle(.presentation(serial: reply.serial))
      try desktop.turn { try $0.appDecided(serial: reply.serial, reply.presentation) }
    case (Interface.finish.name, let reply as ClientReply):
      desktop.settle(.response(serial: reply.serial))
      try desktop.turn { try $0.responseHandled(serial: reply.serial) }
    default: try desktop.turn { try Self.apply(input, of: method, to: $0) }
    }
    return Nothing()
  }

  private static func apply(_ input: any Record, of method: String, to events: borrowing Events) throws {
    switch input {
    case let registration as ClientRegistration: try events.clientAttached("app", registration)
    case let change as CategoryChange: try events.change(change)
    case let change as AppChange:
      try events.setBadge(change.badgeCount ?? 0, of: change.app, needingAuthorization: true)
    case let selection as Selection:
      let (pending, delivered) = (selection.includesPending, selection.includesDelivered)
      if selection.isAll { _ = try events.cancelAll(app: selection.app, pending: pending, delivered: delivered) }
      for id in selection.ids {
        _ = try events.cancel(Key(app: selection.app ?? Key.defaultApp, id: id), pending: pending, delivered: delivered)
      }
    default: throw Failure(.unavailable, "a test's center has no method \(method)")
    }
  }

  private static var status: ServiceStatus {
    .with {
      $0.startsAtLogin = true
      $0.server = ScriptedDesktop.server
      $0.abilities = ["buttons": true, "reply": true, "sound": true, "push": true, "location": true]
    }
  }

  /// It has the right form, and leads nowhere.
  private static func newRegistration() -> Registration {
    .with {
      $0.endpoint = "https://push.invalid/up\(randomLetters(12))"
      $0.keys = ["p256dh": randomLetters(87), "auth": randomLetters(22)]
    }
  }
}
