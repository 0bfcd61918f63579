internal import PopcueBasics
internal import PopcueModel

/// The rows that have been selected, to be changed together.
@MainActor package final class RowSelection {
  /// With no more rows than this, selecting is not offered.
  private static let fewRows = 3

  /// While this is so, a click selects a row instead of opening it.
  package private(set) var isActive: Bool = false
  var onChange: () -> Void = {}
  private let actions: CenterActions
  private var candidates: [(id: Row.ID, reminder: ListedReminder)] = []
  private var selected: Set<Row.ID> = []

  init(actions: CenterActions) {
    self.actions = actions
  }

  package var isOffered: Bool { isActive || candidates.count > Self.fewRows }
  package var isEmpty: Bool { selected.isEmpty }

  package var summary: String {
    isEmpty
      ? tr("None selected")
      : tr(selected.count, one: "\(selected.count) selected", other: "\(selected.count) selected")
  }

  /// Starts or stops selecting, with no row selected.
  package func setActive(_ isOn: Bool) { change(to: isOn ? [] : nil) }

  /// Selects every row that has been read so far.
  package func selectAll() { if !candidates.isEmpty { change(to: Set(candidates.map(\.id))) } }

  /// A row that has left the list is no longer selected.
  func follow(_ rows: [Row]) {
    candidates = rows.compactMap { row in row.reminder.map { (row.id, $0) } }
    selected.formIntersection(candidates.map(\.id))
    if candidates.isEmpty { isActive = false }
  }

  /// While rows are being selected, a row does nothing else.
  func adapt(_ look: inout RowLook, of row: Row) {
    guard isActive else { return }
    (look.buttons, look.menu, look.accessory, look.remove, look.showsRemove) = ([], nil, nil, nil, false)
    look.check = row.reminder.map { _ in
      let toggle = RowAction(tr("Select")) { [self] in change(to: selected.symmetricDifference([row.id])) }
      return RowCheck(action: toggle, isOn: selected.contains(row.id), isSelection: true)
    }
    if look.kind == .item { look.open = look.check?.action }
  }

  // MARK: Commands

  package func markDone() {
    hold(reminders.filter(\.canBeDone).map(HeldChange.complete)) {
      tr($0, one: "Marked \($0) reminder as done", other: "Marked \($0) reminders as done")
    }
  }

  /// A single date that is showing has nothing left to pause.
  package func pause() {
    let running = reminders.filter { reminder in
      guard case .pending(let pending) = reminder else { return reminder.request.schedule.repeats }
      return pending.pausedAt == nil
    }
    hold(running.distinct(by: \.key).map(HeldChange.pause)) {
      tr($0, one: "Paused \($0) reminder", other: "Paused \($0) reminders")
    }
  }

  package func delete() {
    hold(reminders.map(\.removal)) { tr($0, one: "Deleted \($0) reminder", other: "Deleted \($0) reminders") }
  }

  package func move() {
    guard !isEmpty else { return }
    // A repeat has room for one date that is put off, so the first of its rows stands for it.
    let prompt = TimePrompt(moving: reminders.distinct(by: \.key)) { [self] changes, day in
      hold(changes) { tr($0, one: "Moved \($0) reminder to \(day)", other: "Moved \($0) reminders to \(day)") }
    }
    actions.display?.present(prompt)
  }

  private var reminders: [ListedReminder] { candidates.filter { selected.contains($0.id) }.map(\.reminder) }

  private func hold(_ changes: [HeldChange], saying message: (_ count: Int) -> String) {
    guard !isEmpty else { return }
    guard !changes.isEmpty else { return actions.display?.tell(tr("That changes none of these reminders")) ?? () }
    actions.undo.hold(changes, saying: message(changes.count))
    setActive(false)
  }

  private func change(to ids: Set<Row.ID>?) {
    isActive = ids != nil
    selected = ids ?? []
    onChange()
  }
}
