internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueTime

extension HeldChange {
  /// Makes a list of pending rows look as it will once the change is done. Unless the list `isWhole`, a row that goes
  /// beyond its end is left out.
  func apply(to rows: inout [Pending], isWhole: Bool, _ time: TimeContext) {
    func insert(_ row: Pending, at date: Instant?) {
      var moved = row
      moved.due = date
      let later = rows.firstIndex { $0.due ?? .latest > date ?? .latest }
      // The lists may have been read again since the change was done.
      guard !rows.contains(where: { $0.key == row.key && $0.slot == row.slot }),
        let place = later ?? (isWhole ? rows.count : nil)
      else { return }
      rows.insert(moved, at: place)
    }
    func take(_ old: Pending) -> Pending? {
      rows.firstIndex { $0.key == old.key && $0.slot == old.slot && $0.due == old.due }.map { rows.remove(at: $0) }
    }
    func passOver(_ old: Pending, isDone: Bool = false) {
      guard var row = take(old), var next = row.dates(count: 2, time).dropFirst().first else { return }
      let schedule = row.request.schedule
      if isDone, schedule.countsFromDone {
        next = schedule.restarted(at: time.now, in: time.zone(of: schedule)).next ?? next
      }
      row.firedCount += 1
      insert(row, at: next)
    }

    switch self {
    case .delete(let deleted):
      rows.removeAll { $0.key == deleted.key && !$0.replaces(deleted) }
    case .skip(let row):
      passOver(row)
    case .complete(.pending(let row)):
      passOver(row, isDone: true)
    case .complete(.shown(let showing)):
      rows.removeAll { $0.key == showing.key && $0.slot == .nag }
    case .move(let reminder, let edit, let date):
      guard case .pending(let old) = reminder else { return insert(.with { $0.request = reminder.request }, at: date) }
      guard var row = take(old) else { return }
      row.request = (try? edit.applied(to: row.request)) ?? row.request
      if row.pausedAt != nil { row.dueBeforePause = date }
      insert(row, at: row.pausedAt == nil ? date : nil)
    case .putOff(let reminder, let date):
      if case .pending(let row) = reminder { passOver(row) }
      insert(.with { ($0.request, $0.slot) = (reminder.request, .snooze) }, at: date)
    case .pause(let reminder):
      for var row in rows.filter({ $0.key == reminder.key && $0.pausedAt == nil }).compactMap(take) {
        (row.pausedAt, row.dueBeforePause) = (time.now, row.due)
        insert(row, at: nil)
      }
    case .dismiss, .clear, .unsubscribe, .completeMissed, .clearMissed:
      break
    }
  }
}
