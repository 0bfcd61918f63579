internal import Dispatch
internal import PopcueBasics
internal import PopcueClient
internal import PopcueDispatcher
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// Carries an app's calls to the real dispatcher, in order and without a bus. Its state is confined to one queue.
final class MemoryService: AppSession, @unchecked Sendable {
  let clock: AppClock
  let folder: DataFolder
  private let queue = DispatchQueue(label: "org.popcue.testing")
  private let desktop: ScriptedDesktop
  private let dispatcher: Dispatcher
  private var callCount = 0

  init(desktop: ScriptedDesktop, folder: DataFolder) {
    self.desktop = desktop
    self.folder = folder
    clock = AppClock { [reading = desktop.clock] in reading.withLock(\.wall) }
    dispatcher = Dispatcher(runner: desktop, preparer: ScratchPreparer(folder: folder))
    dispatcher.serveWithoutMachine()
    desktop.onEffect = { [weak waiting = dispatcher.waiting] in waiting?.note($0) }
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
    enqueue { [self] in dispatch(method, input, then: done) }
  }

  func add(_ given: Request, isFollowUp: Bool, then done: @escaping @Sendable (Failure?) -> Void) throws {
    try given.validate()
    let files = try given.content.openFiles()
    enqueue { [self] in
      var request = given
      request.created = nil
      dispatch(Interface.add, request, files: files) { result in done(Failure.catching { _ = try result.get() }) }
    }
  }

  func list<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, then done: @escaping Completion<[Item]>) {
    enqueue { [self] in readPages(method, query, after: [], then: done) }
  }

  private func readPages<Item>(
    _ method: Method<Query, Page<Item>>, _ query: Query, after earlier: [Item], then done: @escaping Completion<[Item]>
  ) {
    dispatch(method, query) { [self] result in
      guard let page = try? result.get(), let next = query.continuing(after: page) else {
        return done(result.map { earlier + $0.items })
      }
      readPages(method, next, after: earlier + page.items, then: done)
    }
  }

  private func enqueue(_ job: @escaping @Sendable () -> Void) {
    queue.async { [self] in
      callCount += 1
      clock.apply {
        job()
        while dispatcher.queue.hasReadyJob { dispatcher.queue.runNext() }
      }
    }
  }

  private func dispatch<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, files: [String: OpenFile] = [:],
    then done: @escaping (Result<Output, Failure>) -> Void
  ) {
    if let serial = (input as? ClientReply)?.serial {
      desktop.settle(method.name == Interface.present.name ? .presentation(serial: serial) : .response(serial: serial))
    }
    let envelope = Envelope(
      from: AppUnderTest(), files: files, input: { input.value },
      reply: { reply in done(Result.of { try Output(reply.get(), strict: false) }) })
    dispatcher.enqueue(method.name, envelope)
  }
}
