internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueWire

/// Holds changes such as deletions back while they can be undone, and shows the lists as if they were done.
///
/// An app that has been told of a dismissal cannot be untold, so nothing is ever put back: it is only not sent.
@MainActor package final class UndoStack {
  private struct Entry {
    enum State { case held, sent, done }

    let number: Int
    let change: HeldChange
    /// Changes that were asked for together share the number of the first, and are undone together.
    let group: Int
    let message: String
    var state: State = .held
  }

  /// A reminder must be gone this long before it would fire.
  private static let margin: Span = .milliseconds(500)

  var onChange: () -> Void = {}
  /// The alarms that are ringing, as far as the lists show them.
  var ringing: () -> [Showing] = { [] }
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

  func hold(_ change: HeldChange) { hold([change], saying: change.message) }

  func hold(_ changes: [HeldChange], saying message: String) {
    let group = lastNumber + 1
    for change in changes {
      lastNumber += 1
      entries.append(Entry(number: lastNumber, change: change, group: group, message: message))
      if let key = change.key { commitBeforeItFires(key, number: lastNumber) }
    }
    // An alarm must not ring on, with its Stop button out of sight, for as long as the change could be undone.
    let alarms = ringing()
    commit { change in alarms.contains(where: change.hides) }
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
    guard let group = entries.last(where: { $0.state == .held })?.group else { return false }
    entries.removeAll { $0.group == group && $0.state == .held }
    changed()
    return true
  }

  /// The offer to undo has ended. `done` follows once the service has answered.
  package func commitAll(then done: @escaping () -> Void = {}) {
    whenSettled.append(done)
    commit { _ in true }
    settle()
  }

  func commit(about key: Key) { commit { $0.key == key } }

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
    if latest?.group != offered {
      offered = latest?.group
      onOffer(latest?.message)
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

  /// Whether a missed occurrence is being done or cleared.
  func settles(_ entry: HistoryEntry) -> Bool { entries.contains { $0.change.settles(entry) } }

  func applied(to list: ArraySlice<Pending>, isWhole: Bool) -> [Pending] {
    var rows = Array(list)
    for entry in entries { entry.change.apply(to: &rows, isWhole: isWhole, clock().context) }
    return rows
  }
}
