package import PopcueBasics
package import PopcueBus
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem
package import PopcueWire

/// A lasting connection to the service, for use from any thread.
///
/// Calls take effect, and complete, in the order in which they were made, also across restarts of the service.
/// Completions and events run on the session's own thread.
package final class Session: AppSession {
  package enum Event: Sendable {
    /// A service was reached, for the first time or after a restart.
    case connected
    case signal(Message)
  }

  private let orders: Mailbox<SessionThread.Order>

  /// `rules` are match rules for the signals that are sent to everyone.
  package init(rules: [String] = [], finder: Finder = Finder(), report: @escaping @Sendable (Event) -> Void) throws {
    orders = try Mailbox()
    startThread { [orders] in SessionThread(orders: orders, rules: rules, finder: finder, report: report).run() }
  }

  package func use(_ finder: Finder) {
    orders.post(.use(finder))
  }

  /// A service that leaves is no longer started again for the sake of its signals.
  package func stopFollowing() {
    orders.post(.stopFollowing)
  }

  package func register(_ registration: ClientRegistration, then done: @escaping Completion<Nothing>) {
    orders.post(.register(registration))
    orders.post(.send(QueuedCall(attaching: registration, then: done)))
  }

  package func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, waitsForUser: Bool, then done: @escaping Completion<Output>
  ) {
    var call = QueuedCall(method, input, then: done)
    if waitsForUser { call.pace = .lingering }
    orders.post(.send(call))
  }

  /// It leaves the request in the inbox if there is no bus.
  package func add(_ request: Request, isFollowUp: Bool = false, then done: @escaping @Sendable (Failure?) -> Void)
    throws
  {
    try request.validate()
    var visible = request.content
    // A request that was read back names the service's copies, which are outside a sandbox.
    if Environment.isInFlatpak { visible.dropFiles { path, _ in !Files.exists(path) } }
    let call = QueuedCall(adding: request, files: try visible.openFiles(), then: done)
    orders.post(isFollowUp ? .sendFirst(call) : .send(call))
  }

  /// No later call is sent until the last page has come.
  package func list<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, then done: @escaping Completion<[Item]>)
  {
    orders.post(.send(page(method, query, after: [], then: done)))
  }

  /// Blocks until the calls made so far have completed. It gives up, and returns false, if none has for as long as
  /// starting the service may take.
  package func drain() -> Bool {
    guard let progress = try? Mailbox<Bool>() else { return false }
    orders.post(.drain(progress.post))
    var deadline = SystemClock.uptime + .seconds(35)
    while SystemClock.uptime < deadline {
      if awaitReadiness(reading: [progress.descriptor], timeout: deadline - SystemClock.uptime).isEmpty { continue }
      if progress.takeAll().contains(true) { return true }
      deadline = SystemClock.uptime + .seconds(35)
    }
    return false
  }

  private func page<Item>(
    _ method: Method<Query, Page<Item>>, _ query: Query, after earlier: [[Item]],
    then done: @escaping Completion<[Item]>
  ) -> QueuedCall {
    var call = QueuedCall(method, query) { [self] result in
      guard let page = try? result.get() else { return done(result.map(\.items)) }
      guard let next = query.continuing(after: page) else {
        return done(.success((earlier + [page.items]).flatMap { $0 }))
      }
      orders.post(.sendFirst(self.page(method, next, after: earlier + [page.items], then: done)))
    }
    call.pace = .alone
    return call
  }
}
