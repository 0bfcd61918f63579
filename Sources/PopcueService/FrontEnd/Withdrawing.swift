internal import PopcueModel
internal import PopcueScheduler
internal import PopcueWire

/// `Cancel` and forgetting an app, which may take many turns. The caller's later calls wait until it is done.
struct Withdrawing {
  private static let idsPerTurn = 50

  let runner: TurnRunner
  let queue: CallQueue
  let waiting: WaitingCalls

  func cancel(_ selection: Selection, call: Call<Tally>) throws {
    guard selection.isAll else { return cancelByID(selection, call: call) }
    let number = try runner.turn(needsDisk: true) { events in
      try events.cancelAll(
        app: selection.app, pending: selection.includesPending, delivered: selection.includesDelivered)
    }
    reply(to: call, afterWithdrawal: number) { count in .with { $0.count = count } }
  }

  func forget(_ app: String, call: Call<Nothing>) throws {
    let number = try runner.turn(needsDisk: true) { try $0.forget(app) }
    reply(to: call, afterWithdrawal: number) { _ in Nothing() }
  }

  /// By id, a slice in each of the caller's turns. It is not acknowledged before the last, so a crash loses nothing.
  private func cancelByID(_ selection: Selection, call: Call<Tally>) {
    var keys = selection.keys[...]
    var tally = Tally()
    func step() {
      do {
        let slice = try runner.turn(needsDisk: true) { try selection.cancel(keys.prefix(Self.idsPerTurn), in: $0) }
        tally.count += slice.count
        tally.unknown += slice.unknown
      } catch {
        return call.refuse(Failure(error))
      }
      keys = keys.dropFirst(Self.idsPerTurn)
      if keys.isEmpty { call.reply(tally, syncedBy: runner) } else { queue.prepend(for: call.caller, step) }
    }
    step()
  }

  private func reply<Output>(to call: Call<Output>, afterWithdrawal number: Int, output: @escaping (Int) -> Output) {
    queue.hold(call.caller)
    waiting.awaitWithdrawal(number) { result in
      switch result {
      case .success(let count): call.reply(output(count), syncedBy: runner)
      case .failure(let failure): call.refuse(failure)
      }
      queue.release(call.caller)
    }
  }
}
