package import PopcueBasics
internal import PopcueBus
internal import PopcueFiles
package import PopcueModel
package import PopcueSystem
package import PopcueWire

/// Blocking calls to the service, which is found or started on the first one and again after a restart.
package final class Client {
  /// Why a call was given up before its reply.
  package enum Interruption: Error, CustomStringConvertible {
    case timedOut, woken

    package var description: String {
      switch self {
      case .timedOut: tr("the service did not answer in time. Try 'popcue doctor'.")
      case .woken: tr("interrupted while waiting for the service")
      }
    }
  }

  private let finder = Finder()
  private var link: (bus: Connection, liveness: Liveness)?
  /// The service has answered this client, so it was not already stopped when the command began.
  private var hasReachedService = false

  package init() {}

  /// The bus that the last call went to.
  package var address: String? { link?.bus.address }
  /// The last call was given up because the service is stopped or hung. It is still queued on the bus.
  package var isServiceSilent: Bool { link?.liveness.isSilent == true }

  /// Waits for as long as the service answers pings, but only until `deadline` in uptime, or until the descriptor
  /// `waker` is readable.
  ///
  /// With `waitsForUser`, the service has to answer only once, and then the process sleeps until the reply.
  /// `meanwhile` runs whenever the call has been sent.
  @discardableResult
  package func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, files: [String: OpenFile] = [:], waitsForUser: Bool = false,
    until deadline: Span? = nil, waker: Int32? = nil, meanwhile: () throws -> Void = {}
  ) throws -> Output {
    var retries = Retries(of: method)
    retries.waitsForUser = waitsForUser
    var (bus, liveness) = try link ?? use(finder.likeliestBus())
    while true {
      retries.noteSending()
      var reply: Connection.Reply?
      bus.call(method.message(input, files: bus.canPassFiles ? files : [:]), timeout: nil) { reply = $0 }
      try meanwhile()
      if waitsForUser, !hasReachedService { liveness.ping { [weak self] in self?.hasReachedService = true } }
      while reply == nil {
        if liveness.isLost(whileWaiting: !(waitsForUser && hasReachedService)) { throw liveness.diagnosis() }
        let soonest = [deadline, liveness.nextCheck].compactMap { $0 }.min()
        guard bus.wait(orFor: waker.map { [$0] } ?? [], until: soonest).isEmpty else { throw Interruption.woken }
        if reply == nil, let deadline, SystemClock.uptime >= deadline { throw Interruption.timedOut }
      }
      liveness.heard()
      guard case .failure(let error) = reply else {
        hasReachedService = true
        return try Output(arguments: reply?.get() ?? [], strict: false)
      }
      retries.noteReply()
      guard retries.allowAnother(after: error, wasSent: !bus.uniqueName.isEmpty) else { throw error.failure }
      (bus, liveness) = use(try finder.busWithService())
    }
  }

  private func use(_ bus: Connection) -> (bus: Connection, liveness: Liveness) {
    let link = (bus, Liveness(of: Interface.endpoint.name, on: bus))
    self.link = link
    return link
  }

  /// Adds a request, or leaves it in the inbox if there is no bus.
  package func add(_ request: Request) throws -> Receipt {
    var request = request
    if request.nonce.isEmpty { request.nonce = randomLetters(12) }
    // A script that speaks for an app borrows its name, and does not ask for it to be started.
    request.startsApp = false
    try request.validate()
    let files = try request.content.openFiles()
    do { return try call(Interface.add, request, files: files) } catch is NoBus {
      return try DataFolder().leaveInInbox(request, files: files)
    }
  }

  /// Starts listening for the signals that match `rules`, across restarts of the service.
  package func subscribe(to rules: [String]) throws -> Subscription {
    // A stopped service would otherwise look like a quiet one.
    try call(Interface.status, Nothing())
    return Subscription(to: rules, on: try finder.busWithService())
  }
}
