internal import PopcueBasics
internal import PopcueScheduler
package import PopcueWire

/// Serves the methods of the interface, whether their calls come over a bus or from an app's test.
///
/// Each method is declared once, in the folder `Methods`, with what it does and the terms on which a sandbox may call
/// it. The service adds the methods that need more than a scheduler, such as the network.
package final class Dispatcher {
  private struct Entry {
    let isOpenToSandboxes: Bool
    let handle: (Envelope) throws -> Void
  }

  package let queue: CallQueue = CallQueue()
  package let waiting: WaitingCalls
  let runner: any SchedulerRunner
  let preparer: any RequestPreparer
  private var entries: [String: Entry] = [:]

  package init(runner: any SchedulerRunner, preparer: any RequestPreparer) {
    self.runner = runner
    self.preparer = preparer
    waiting = WaitingCalls(runner: runner)
    serveAdding()
    serveChanges()
    serveLists()
    serveApps()
    serveExtensions()
    serveCalendars()
  }

  package func methodNames(forSandbox: Bool) -> [String] {
    entries.filter { !forSandbox || $0.value.isOpenToSandboxes }.map(\.key)
  }

  package func serves(_ method: String) -> Bool { entries[method] != nil }

  /// Puts a call in its caller's line. The call is served when the transport runs the ``queue``.
  package func enqueue(_ method: String, _ envelope: Envelope) {
    queue.append(for: envelope.caller.id) { [entry = entries[method]] in
      let failure = Failure.catching { try entry.required(tr("there is no method \(method)")).handle(envelope) }
      if let failure { envelope.reply(.failure(failure)) }
    }
  }

  // MARK: Declaring methods

  /// Declares a method. `body` has to reply, now or later, unless it throws.
  package func serve<Input, Output>(
    _ method: Method<Input, Output>, sandbox terms: SandboxTerms<Input, Output>,
    _ body: @escaping (Input, Call<Output>) throws -> Void
  ) {
    entries[method.name] = Entry(isOpenToSandboxes: terms.isOpen) { [unowned self] envelope in
      let guest = try Guest(sending: envelope)
      let input =
        try guest.map { try terms.admit(envelope, to: method, from: $0) } ?? Input(envelope.input(), strict: true)
      let call = Call(
        envelope: envelope, runner: runner, isSandboxed: guest != nil, conceal: guest == nil ? { _ in } : terms.conceal)
      guard method.claimsPopups else { return try body(input, call) }
      queue.hold(call.caller.id)
      call.caller.claimPopups { [queue] in
        queue.release(call.caller.id)
        if let failure = Failure.catching({ try body(input, call) }) { call.refuse(failure) }
      }
    }
  }

  /// Declares a method that takes one turn, and that replies once the turn's writes are on the disk.
  func serveInOneTurn<Input>(
    _ method: Method<Input, Nothing>, sandbox terms: SandboxTerms<Input, Nothing>,
    _ body: @escaping (borrowing Events, Input) throws -> Void
  ) {
    serve(method, sandbox: terms) { [runner] input, call in
      try runner.turn(needsDisk: true) { try body($0, input) }
      call.replyOnceSynced(Nothing())
    }
  }
}
