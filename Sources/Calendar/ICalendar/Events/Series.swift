internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// The entries that share a UID: an event or a task, and the changes to its occurrences.
struct Series {
  /// One occurrence, with the entry that describes it.
  struct Instance {
    let entry: Entry
    let start: EventTime
    let end: EventTime
  }

  /// The entry that has the rules. A person who was invited to single occurrences has none.
  let master: Entry?
  /// The latest change to each occurrence, by when that occurrence was to start.
  let changes: [Instant: Entry]

  init(_ entries: [Entry]) {
    let latest = { (first: Entry, second: Entry) in second.sequence > first.sequence ? second : first }
    let masters = entries.filter { $0.recurrenceID == nil }
    let master = masters.first.map { masters.dropFirst().reduce($0, latest) }
    let keyed = entries.compactMap { entry in entry.recurrenceID.map { (Self.start(namedBy: $0, in: master), entry) } }
    self.master = master
    changes = Dictionary(keyed, uniquingKeysWith: latest)
  }

  /// Every occurrence that may be under way, or have an alarm, within `range`, and some others. They are in no order.
  func instances(around range: Range<Instant>) throws -> [Instance] {
    let changed = changes.sorted { $0.key < $1.key }
    let own = { (entry: Entry) in Instance(entry: entry, start: entry.start, end: entry.end) }
    guard let master else { return changed.map { own($0.value) } }
    let isExcepted = try master.exceptions()
    let ranged = changed.filter(\.value.changesFuture)
    let moves = ranged.map {
      master.start.aligning($0.value.start).wall.seconds - master.start.zone.wallTime(at: $0.key).seconds
    }
    let reach = ([master] + ranged.map(\.value)).map(\.reach).max() ?? .zero
    let margin = reach + .seconds(moves.map(abs).max() ?? 0) + .days(2)
    // The latest occurrence of a task stays due however long ago it was.
    let first = master.kind == .task ? master.start.wall.seconds : (range.lowerBound - margin).unixSeconds
    let starts = try master.starts(in: first...max(first, (range.upperBound + margin).unixSeconds))

    var instances: [Instance] = []
    var rangesBegun = 0
    for (start, end) in starts where !isExcepted(start) && changes[start.instant] == nil {
      rangesBegun += ranged.dropFirst(rangesBegun).prefix { $0.key < start.instant }.count
      let entry = rangesBegun == 0 ? master : ranged[rangesBegun - 1].value
      var moved = start.adding(seconds: rangesBegun == 0 ? 0 : moves[rangesBegun - 1])
      moved.isDate = entry.start.isDate
      instances.append(Instance(entry: entry, start: moved, end: end ?? entry.end(ifStartingAt: moved)))
    }
    let leftOver = try leftOverChanges(of: master)
    for (date, entry) in changed where !leftOver.contains(date) {
      if !isExcepted(master.start(namedBy: entry.recurrenceID ?? entry.start)) { instances.append(own(entry)) }
    }
    return instances
  }

  /// The changes that date from before the series was given other dates. Programs that copy the old rules into a change
  /// leave such changes behind.
  private func leftOverChanges(of master: Entry) throws -> Set<Instant> {
    let older = changes.filter { _, change in
      change.sequence < master.sequence && (change.repeats || change.component[.exceptedDates] != nil)
    }
    guard let first = older.keys.min(), let last = older.keys.max() else { return [] }
    let starts = try master.starts(in: (first - .days(1)).unixSeconds...(last + .days(1)).unixSeconds)
    return Set(older.keys).subtracting(starts.map(\.start.instant))
  }

  private static func start(namedBy id: EventTime, in master: Entry?) -> Instant {
    (master?.start(namedBy: id) ?? id).instant
  }
}
