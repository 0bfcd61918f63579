internal import PopcueBasics
internal import PopcueBus
internal import PopcueWire

/// A program on one of the buses.
struct Caller: Hashable {
  let session: BusSession
  let name: String
  /// It has called the name for sandboxes. ``SandboxGate`` knows whether it is in one.
  let callsSandboxName: Bool

  /// Its name for the scheduler.
  var id: String { "\(session.number) \(name)\(callsSandboxName ? " sandboxed" : "")" }
  /// The connection that it has called.
  var bus: Connection { callsSandboxName ? session.sandboxBus ?? session.bus : session.bus }

  static func == (a: Caller, b: Caller) -> Bool {
    a.session === b.session && a.name == b.name && a.callsSandboxName == b.callsSandboxName
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }
}

/// A call whose reply may come later.
struct Call<Output: Record> {
  let message: Message
  let caller: Caller
  /// The rules for sandboxes hold for it.
  var isConfined: Bool = false
  /// Takes out of the reply what this caller may not see.
  var conceal: (inout Output) -> Void = { _ in }

  func reply(_ output: Output) {
    var output = output
    conceal(&output)
    caller.bus.send(message.reply(output.busValue()))
  }

  func reply(_ result: Result<Output, Failure>) {
    switch result {
    case .success(let output): reply(output)
    case .failure(let failure): refuse(failure)
    }
  }

  func refuse(_ failure: Failure) {
    caller.bus.send(message.reply(error: BusError(failure)))
  }

  /// Replies once the commits so far are durable.
  func reply(_ output: Output, syncedBy runner: TurnRunner) {
    runner.afterSync { failure in
      if let failure { refuse(failure) } else { reply(output) }
    }
  }
}
