internal import PopcueBasics
internal import PopcueBus
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// One call of a ``Session``, which may have to be sent more than once.
struct QueuedCall: Sendable {
  enum Pace {
    case inTurn
    /// Nothing is sent after it until it has completed.
    case alone
    /// It completes whenever its reply comes.
    case lingering
  }

  var pace: Pace = .inTurn { didSet { retries.waitsForUser = pace == .lingering } }
  var retries: Retries
  private(set) var message: @Sendable (_ isSandboxed: Bool) throws -> Message
  let complete: @Sendable (Result<[BusValue], Failure>) -> Void
  /// Runs in place of the call when there is no bus.
  private(set) var withoutBus: (@Sendable () -> Void)?
  /// Set for an `Add` that can be combined with its neighbours into one `AddAll`.
  private(set) var addition: (request: Request, done: @Sendable (Failure?) -> Void)?

  init<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input,
    files: @escaping @Sendable () throws -> [String: OpenFile] = { [:] },
    then done: @escaping Session.Completion<Output>
  ) {
    message = { _ in method.message(input, files: try files()) }
    retries = Retries(of: method)
    complete = { reply in done(Result.of { try Output(arguments: reply.get(), strict: false) }) }
  }

  init(attaching registration: ClientRegistration, then done: @escaping Session.Completion<Nothing>) {
    self.init(Interface.attach, registration, then: done)
    message = { registration.message(isSandboxed: $0) }
  }

  init(adding request: Request, files: [String: OpenFile], then done: @escaping @Sendable (Failure?) -> Void) {
    self.init(Interface.add, request) { result in done(Failure.catching { _ = try result.get() }) }
    message = { request.message(files: files, isSandboxed: $0) }
    withoutBus = { done(Failure.catching { _ = try DataFolder().leaveInInbox(request, files: files) }) }
    if request.isPlain { addition = (request, done) }
  }

  /// One call for many requests, since the bus takes longer over a message than the store does over a request.
  init(combining calls: [QueuedCall]) {
    let additions = calls.compactMap(\.addition)
    let files: @Sendable () throws -> [String: OpenFile] = {
      ["requests": try .inMemory(additions.flatMap(\.request.cbor))]
    }
    self.init(Interface.addAll, Nothing(), files: files) { result in
      var failures = [Failure?](repeating: Failure.catching { _ = try result.get() }, count: additions.count)
      for refusal in (try? result.get().items) ?? [] where failures.indices.contains(refusal.index) {
        failures[refusal.index] = refusal.failure
      }
      for (addition, failure) in zip(additions, failures) { addition.done(failure) }
    }
    withoutBus = { for call in calls { call.withoutBus?() } }
  }
}
