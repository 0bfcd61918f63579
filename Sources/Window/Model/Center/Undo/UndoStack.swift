internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueWire

/// Holds deletions, skips and dismissals back while they can be undone, and shows the lists as if they were done.
///
/// An app that has been told of a dismissal cannot be untold, so nothing is ever put back: it is only not sent.
@MainActor package final class UndoStack {
  private struct Entry {
    enum State { case held, sent, done }

    let number: Int
    let change: HeldChange
    var state: State = .held
  }

  /// A reminder must be gone this long before it would fire.
  private static let margin: Span = .milliseconds(500)

  var onChange: () -> Void = {}
  var onOffer: (String?) -> Void = { _ in }
  var onDone: (Failure?) -> Void = { _ in }

  private let service: any ServiceAccess
  private let clock: @MainActor () -> LocalTime
  /// One that is done stays until the lists have been read again.
  private var entries: [Entry] = []
  private var lastNumber = 0
  private var offered: Int?
  private var whenSettled: [() -> Void] = []

  init(service: any ServiceAccess, clock: @escaping @MainActor () -> LocalTime) {
    self.service = service
    self.clock = clock
  }

  // MARK: Holding

  func hold(_ change: HeldChange) {
    lastNumber += 1
    entries.append(Entry(number: lastNumber, change: change))
    if let key = change.pending?.key { commitBeforeItFires(key, number: lastNumber) }
    changed()
  }

  private func commitBeforeItFires(_ key: Key, number: Int) {
    service.call(Interface.listPending, Query(app: key.app, id: key.id)) { [self] result in
      let time = clock().context
      guard let first = (try? result.get())?.items.flatMap({ $0.firings(time) }).min() else { return }
      service.after(first - time.now - Self.margin) { [weak self] in
        if self?.entries.contains(where: { $0.number == number }) == true { self?.commit(about: key) }
      }
    }
  }

  /// Takes back the latest. Returns whether there was one.
  @discardableResult
  package func undo() -> Bool {
    guard let index = entries.lastIndex(where: { $0.state == .held }) else { return false }
    entries.remove(at: index)
    changed()
    return true
  }

  /// The offer to undo has ended. `done` follows once the service has answered.
  package func commitAll(then done: @escaping () -> Void = {}) {
    whenSettled.append(done)
    commit { _ in true }
    settle()
  }

  func commit(about key: Key) { commit { $0.pending?.key == key } }

  var doneNumbers: [Int] { entries.filter { $0.state == .done }.map(\.number) }

  func forget(_ numbers: [Int]) { entries.removeAll { numbers.contains($0.number) } }

  private func commit(where isChosen: (HeldChange) -> Bool) {
    for index in entries.indices where entries[index].state == .held && isChosen(entries[index].change) {
      entries[index].state = .sent
      entries[index].change.carryOut(on: service) { [self, number = entries[index].number] failure in
        if let index = entries.firstIndex(where: { $0.number == number }) { entries[index].state = .done }
        onDone(failure)
        settle()
      }
    }
    changed()
  }

  private func settle() {
    guard !entries.contains(where: { $0.state == .sent }) else { return }
    while let done = whenSettled.popLast() { done() }
  }

  private func changed() {
    let latest = entries.last { $0.state == .held }
    if latest?.number != offered {
      offered = latest?.number
      onOffer(latest?.change.message)
    }
    onChange()
  }

  // MARK: The lists as they will be

  func hides(_ showing: Showing) -> Bool { entries.contains { $0.change.hides(showing) } }

  func hides(_ subscription: ChannelStatus) -> Bool {
    entries.contains { if case .unsubscribe(let status) = $0.change { status.url == subscription.url } else { false } }
  }

  /// Whether all of an app's older notifications are being cleared.
  func hidesRest(of app: AppID) -> Bool {
    entries.contains { entry in
      if case .clear(let group) = entry.change { group.thread == nil && group.app == app } else { false }
    }
  }

  /// Unless the list `isWhole`, what a skip takes beyond its end is left out.
  func applied(to list: ArraySlice<Pending>, isWhole: Bool) -> [Pending] {
    var rows = Array(list)
    for entry in entries {
      switch entry.change {
      case .delete(let deleted):
        rows.removeAll { $0.key == deleted.key && !$0.replaces(deleted) }
      case .skip(let skipped):
        guard let index = rows.firstIndex(where: { $0.key == skipped.key && $0.due == skipped.due }) else { continue }
        var row = rows.remove(at: index)
        guard let next = row.dates(count: 2, clock().context).dropFirst().first else { continue }
        row.due = next
        row.firedCount += 1
        if let place = rows.firstIndex(where: { $0.due ?? .latest > next }) ?? (isWhole ? rows.count : nil) {
          rows.insert(row, at: place)
        }
      case .dismiss, .clear, .unsubscribe:
        break
      }
    }
    return rows
  }
}
