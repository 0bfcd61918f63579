internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueStore

/// The calls whose reply waits for an effect of a later turn.
final class WaitingCalls {
  /// An `Add` that is answered once the server has the popup.
  private struct Handover {
    let call: Call<Receipt>
    let receipt: Receipt
    let timer: EventLoop.Source
  }

  /// How long a caller is kept waiting to hear that its popup is up.
  private static let handoverPatience: Span = .milliseconds(1500)

  private let runner: TurnRunner
  private let loop: EventLoop
  /// By the serial of the showing.
  private var handovers: [Int: [Handover]] = [:]
  private var waits: [Key: [(call: Call<HistoryEntry>, mark: Int)]] = [:]
  private var prompts: [Identifier: [Call<App>]] = [:]
  private var orders: [Int: (Result<BulkOrder, Failure>) -> Void] = [:]
  /// What each caller waits for, so that its leaving costs no search.
  private var keysAwaited: [Caller: Set<Key>] = [:]

  init(runner: TurnRunner, loop: EventLoop) {
    self.runner = runner
    self.loop = loop
  }

  /// Some wait for the service, which should not leave before it has answered them.
  var awaitWork: Bool { !handovers.isEmpty }
  var awaitUser: Bool { !waits.isEmpty }

  func hasWaiter(for key: Key) -> Bool { waits[key] != nil }

  func awaitHandover(_ call: Call<Receipt>, receipt: Receipt) {
    let serial = receipt.mark + 1
    let timer = loop.after(Self.handoverPatience) { [unowned self] in
      endHandover(serial: serial, because: Cause(.serverSilent))
    }
    handovers[serial, default: []].append(Handover(call: call, receipt: receipt, timer: timer))
  }

  func awaitAnswer(_ call: Call<HistoryEntry>, to key: Key, after mark: Int) {
    waits[key, default: []].append((call, mark))
    keysAwaited[call.caller, default: []].insert(key)
  }

  func awaitPrompt(_ call: Call<App>, about app: String) {
    prompts[Identifier(app), default: []].append(call)
  }

  func awaitOrder(_ number: Int, then done: @escaping (Result<BulkOrder, Failure>) -> Void) {
    orders[number] = done
  }

  func callerLeft(_ caller: Caller) {
    for key in keysAwaited.removeValue(forKey: caller) ?? [] { removeWaits(for: key) { $0.call.caller == caller } }
    prompts = prompts.mapValues { $0.filter { $0.caller != caller } }.filter { !$0.value.isEmpty }
  }

  // MARK: Effects

  /// Its callers hear that a showing is shown or, given a cause, why it is still queued.
  func endHandover(serial: Int, because cause: Cause?) {
    for handover in handovers.removeValue(forKey: serial) ?? [] {
      var receipt = handover.receipt
      receipt.cause = cause
      if cause == nil {
        receipt.status = .shown
        handover.call.reply(receipt)
      } else {
        handover.call.reply(receipt.worded, syncedBy: runner)
      }
    }
  }

  func endAllHandovers(because cause: Cause) {
    for serial in handovers.keys { endHandover(serial: serial, because: cause) }
  }

  func entryChanged(_ entry: HistoryEntry) {
    guard entry.endsWait else { return }
    for handover in handovers.removeValue(forKey: entry.serial) ?? [] {
      var receipt = handover.receipt
      receipt.status = entry.outcome == .answered ? .shown : .suppressed
      receipt.cause = entry.cause
      handover.call.reply(receipt.worded)
    }
    for call in removeWaits(for: entry.key, where: { entry.serial > $0.mark }) { call.reply(entry.worded) }
  }

  func promptEnded(about app: App) {
    for call in prompts.removeValue(forKey: Identifier(app.id)) ?? [] { runner.afterSync { _ in call.reply(app) } }
  }

  func orderEnded(_ order: BulkOrder) {
    orders.removeValue(forKey: order.number)?(.success(order))
  }

  /// The store is another one now. A wait goes on only if it has the same occurrence, still unanswered.
  func storeChanged(stillAwaits: (Key, _ mark: Int) -> Bool) {
    for handover in handovers.values.joined() { handover.call.refuse(.replaced) }
    for call in prompts.values.joined() { call.refuse(.replaced) }
    for done in orders.values { done(.failure(.replaced)) }
    handovers = [:]
    prompts = [:]
    orders = [:]
    for key in waits.keys {
      for call in removeWaits(for: key, where: { !stillAwaits(key, $0.mark) }) { call.refuse(.replaced) }
    }
  }

  @discardableResult
  private func removeWaits(for key: Key, where matches: ((call: Call<HistoryEntry>, mark: Int)) -> Bool)
    -> [Call<HistoryEntry>]
  {
    guard let all = waits[key] else { return [] }
    let rest = all.filter { !matches($0) }
    waits[key] = rest.isEmpty ? nil : rest
    let removed = all.filter(matches).map(\.call)
    for call in removed where !rest.contains(where: { $0.call.caller == call.caller }) {
      keysAwaited[call.caller]?.remove(key)
    }
    return removed
  }
}
