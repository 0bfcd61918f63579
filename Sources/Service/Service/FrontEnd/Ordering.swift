internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueWire

/// `Cancel`, `Reschedule` and forgetting an app, which may take many turns. The caller's later calls wait until it is done.
struct Ordering {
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
    reply(to: call, afterOrder: number) { order in .with { $0.count = order.count } }
  }

  func reschedule(_ change: Rescheduling, call: Call<Receipt>) throws {
    guard change.isAll else {
      return call.reply(try runner.turn(needsDisk: true) { try change.apply(to: $0) }, syncedBy: runner)
    }
    reply(to: call, afterOrder: try runner.turn(needsDisk: true) { try change.applyToAll(in: $0) }) { order in
      var receipt = Receipt()
      receipt.key.app = change.key.app
      receipt.count = order.count
      receipt.due = order.next
      return receipt
    }
  }

  func forget(_ app: String, call: Call<Nothing>) throws {
    let number = try runner.turn(needsDisk: true) { try $0.forget(app) }
    reply(to: call, afterOrder: number) { _ in Nothing() }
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

  private func reply<Output>(to call: Call<Output>, afterOrder number: Int, output: @escaping (BulkOrder) -> Output) {
    queue.hold(call.caller)
    waiting.awaitOrder(number) { result in
      switch result {
      case .success(let order): call.reply(output(order), syncedBy: runner)
      case .failure(let failure): call.refuse(failure)
      }
      queue.release(call.caller)
    }
  }
}
