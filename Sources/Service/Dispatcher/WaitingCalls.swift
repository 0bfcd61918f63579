package import PopcueBasics
package import PopcueModel
package import PopcueScheduler
internal import PopcueStore

/// The calls whose reply waits for an effect of a later turn.
package final class WaitingCalls {
  /// An `Add` whose reply is sent once the server has the popup.
  private struct WaitingAdd {
    let call: Call<Receipt>
    let receipt: Receipt
    let timer: AnyObject
  }

  /// How long a caller is kept waiting to hear that its popup is up.
  private static let sendingPatience: Span = .milliseconds(1500)

  private let runner: any SchedulerRunner
  /// The waiting `Add` calls, by the serials of their showings.
  private var adds: [Int: [WaitingAdd]] = [:]
  /// The `Wait` calls, each of which is about the first occurrence of its key after its mark.
  private var waits: [Key: [(call: Call<HistoryEntry>, mark: HistoryMark)]] = [:]
  /// The `Authorize` calls that wait for the person to answer a permission prompt.
  private var prompts: [AppID: [Call<App>]] = [:]
  /// What to call when a bulk order ends, by the order's number.
  private var orders: [Int: (Result<BulkOrder, Failure>) -> Void] = [:]
  /// The keys that each caller waits for, so that no search is needed when the caller leaves.
  private var keysAwaited: [String: Set<Key>] = [:]

  init(runner: any SchedulerRunner) {
    self.runner = runner
  }

  /// Whether a call waits for the service's own work, in which case the service should not leave before replying.
  package var awaitWork: Bool { !adds.isEmpty }
  /// Whether a call waits for the person's answer.
  package var awaitUser: Bool { !waits.isEmpty }

  package func hasWaiter(for key: Key) -> Bool { waits[key] != nil }

  func awaitSending(_ call: Call<Receipt>, serial: Int, receipt: Receipt) {
    let timer = runner.startTimer(Self.sendingPatience) { [unowned self] in
      sendingEnded(serial: serial, because: Cause(.serverSilent))
    }
    adds[serial, default: []].append(WaitingAdd(call: call, receipt: receipt, timer: timer))
  }

  func awaitAnswer(_ call: Call<HistoryEntry>, to key: Key, after mark: HistoryMark) {
    waits[key, default: []].append((call, mark))
    keysAwaited[call.caller.id, default: []].insert(key)
  }

  func awaitPrompt(_ call: Call<App>, about app: AppID) {
    prompts[app, default: []].append(call)
  }

  func awaitOrder(_ number: Int, then done: @escaping (Result<BulkOrder, Failure>) -> Void) {
    orders[number] = done
  }

  package func callerLeft(_ caller: String) {
    for key in keysAwaited.removeValue(forKey: caller) ?? [] { removeWaits(for: key) { $0.call.caller.id == caller } }
    prompts = prompts.mapValues { $0.filter { $0.caller.id != caller } }.filter { !$0.value.isEmpty }
  }

  // MARK: Effects

  /// Replies to the calls that were waiting for this effect, if there are any.
  package func note(_ effect: Effect) {
    switch effect {
    case .sendingEnded(let serial, let cause): sendingEnded(serial: serial, because: cause)
    case .serverIsAbsent: for serial in adds.keys { sendingEnded(serial: serial, because: Cause(.noServer)) }
    case .orderEnded(let order): orders.removeValue(forKey: order.number)?(.success(order))
    case .authorizationSettled(let app): promptEnded(about: app)
    case .publish(let entry): entryChanged(entry)
    default: break
    }
  }

  /// Tells the callers that added a showing that it is shown or, given a cause, why it is still queued.
  func sendingEnded(serial: Int, because cause: Cause?) {
    for add in adds.removeValue(forKey: serial) ?? [] {
      var receipt = add.receipt
      receipt.cause = cause
      if cause == nil {
        receipt.status = .shown
        add.call.reply(receipt)
      } else {
        add.call.replyOnceSynced(receipt.worded)
      }
    }
  }

  private func entryChanged(_ entry: HistoryEntry) {
    guard entry.endsWait else { return }
    for add in adds.removeValue(forKey: entry.serial) ?? [] {
      var receipt = add.receipt
      receipt.status = entry.outcome == .answered ? .shown : .suppressed
      receipt.cause = entry.cause
      add.call.reply(receipt.worded)
    }
    for call in removeWaits(for: entry.key, where: { $0.mark.precedes(entry) }) { call.reply(entry.worded) }
  }

  private func promptEnded(about app: App) {
    for call in prompts.removeValue(forKey: app.id) ?? [] { runner.afterSync { _ in call.reply(app) } }
  }

  /// Refuses the waiting calls after the store has been replaced. A `Wait` goes on only if the new store has the same
  /// occurrence, still unanswered.
  package func storeChanged(refusingWith failure: Failure, stillAwaits: (Key, _ mark: HistoryMark) -> Bool) {
    for add in adds.values.joined() { add.call.refuse(failure) }
    for call in prompts.values.joined() { call.refuse(failure) }
    for done in orders.values { done(.failure(failure)) }
    adds = [:]
    prompts = [:]
    orders = [:]
    for key in waits.keys {
      for call in removeWaits(for: key, where: { !stillAwaits(key, $0.mark) }) { call.refuse(failure) }
    }
  }

  @discardableResult
  private func removeWaits(for key: Key, where matches: ((call: Call<HistoryEntry>, mark: HistoryMark)) -> Bool)
    -> [Call<HistoryEntry>]
  {
    guard let all = waits[key] else { return [] }
    let rest = all.filter { !matches($0) }
    waits[key] = rest.isEmpty ? nil : rest
    let removed = all.filter(matches).map(\.call)
    for call in removed where !rest.contains(where: { $0.call.caller.id == call.caller.id }) {
      keysAwaited[call.caller.id]?.remove(key)
    }
    return removed
  }
}
