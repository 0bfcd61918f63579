internal import PopcueBus
internal import PopcueModel
internal import PopcueWire

/// A program on one of the buses.
struct Caller: Hashable {
  let session: BusSession
  let name: String

  /// Its name for the scheduler.
  var id: String { "\(session.number) \(name)" }

  static func == (a: Caller, b: Caller) -> Bool { a.session === b.session && a.name == b.name }

  func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }
}

/// A call whose reply may come later.
struct Call<Output: Record> {
  let message: Message
  let caller: Caller

  func reply(_ output: Output) {
    caller.session.bus.send(message.reply(output.busValue()))
  }

  func reply(_ result: Result<Output, Failure>) {
    switch result {
    case .success(let output): reply(output)
    case .failure(let failure): refuse(failure)
    }
  }

  func refuse(_ failure: Failure) {
    caller.session.bus.send(message.reply(error: BusError(failure)))
  }

  /// Replies once the commits so far are durable.
  func reply(_ output: Output, syncedBy runner: TurnRunner) {
    runner.afterSync { failure in
      if let failure { refuse(failure) } else { reply(output) }
    }
  }
}
