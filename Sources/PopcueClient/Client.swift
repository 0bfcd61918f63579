internal import PopcueBus
internal import PopcueFiles
package import PopcueModel
package import PopcueSystem
package import PopcueWire

/// Blocking calls to the service, which is found or started on the first one and again after a restart.
package final class Client {
  /// Why a call was given up before its reply.
  package enum Interruption: Error { case timedOut, woken }

  private static let mostAttempts = 8

  private let finder = Finder()
  private var bus: Connection?

  package init() {}

  /// The bus that the last call went to.
  package var address: String? { bus?.address }

  /// Waits until `deadline` in uptime, or until the descriptor `waker` is readable.
  @discardableResult
  package func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, files: [String: OpenFile] = [:],
    until deadline: Span? = SystemClock.uptime + .seconds(60), waker: Int32? = nil
  ) throws -> Output {
    var failures = 0
    var bus = try self.bus ?? finder.likeliestBus()
    while true {
      self.bus = bus
      let started = SystemClock.uptime
      var reply: Connection.Reply?
      bus.call(method.message(input, files: bus.canPassFiles ? files : [:]), timeout: nil) {
        reply = $0
      }
      while reply == nil {
        guard bus.wait(orFor: waker.map { [$0] } ?? [], until: deadline).isEmpty else { throw Interruption.woken }
        if reply == nil, let deadline, SystemClock.uptime >= deadline { throw Interruption.timedOut }
      }
      guard case .failure(let error) = reply else { return try Output(arguments: reply?.get() ?? [], strict: false) }
      // A long wait may see any number of restarts.
      failures = SystemClock.uptime - started > .seconds(1) ? 1 : failures + 1
      guard failures < Self.mostAttempts, method.mayRetry(after: error) || bus.uniqueName.isEmpty else {
        throw error.failure
      }
      bus = try finder.busWithService()
    }
  }

  /// Every item of a list, or the first `query.limit`.
  package func all<Item>(_ method: Method<Query, Page<Item>>, _ query: Query) throws -> [Item] {
    var items: [Item] = []
    try each(method, query) { items.append($0) }
    return items
  }

  package func each<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, _ body: (Item) throws -> Void) throws {
    var query = query
    repeat {
      let page = try call(method, query)
      for item in page.items { try body(item) }
      query.after = page.cursor
      query.limit = query.limit.map { $0 - page.items.count }
    } while !query.after.isEmpty && query.limit ?? 1 > 0
  }

  /// Adds a request, or leaves it in the inbox if there is no bus.
  package func add(_ request: Request) throws -> Receipt {
    var request = request
    if request.nonce.isEmpty { request.nonce = randomLetters(12) }
    try request.validate()
    let files = try request.content.openFiles()
    do { return try call(Interface.add, request, files: files) } catch is NoBus {
      return try DataFolder().leaveInInbox(request, files: files)
    }
  }

  /// Passes each of a signal's payloads to `body`, across restarts of the service, until the bus goes.
  package func watch<Payload>(_ signal: Signal<Payload>, ready: () -> Void, _ body: (Payload) throws -> Void) throws
    -> Never
  {
    let bus = try finder.busWithService()
    var received: [Message] = []
    bus.onMessage = { received.append($0) }
    bus.subscribe(signal.matchRule)
    // The bus answers in order, so the subscription holds once this returns.
    _ = bus.hasOwner(Interface.endpoint.name)
    ready()
    while bus.isConnected {
      for payload in received.compactMap(signal.payload) { try body(payload) }
      received = []
      bus.wait()
    }
    throw Failure(.unavailable, "the session bus has gone")
  }
}
