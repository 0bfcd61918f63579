package import PopcueBasics
package import PopcueModel
package import PopcueTime

/// Completes a task by changing a few lines of its text. Every other byte stays, since writing a parsed component back
/// would lose the lines that the parser does not know.
package struct TaskCompletion {
  private let task: CalendarEvent
  private let zone: Zone
  private let stamp: String

  package init(of task: CalendarEvent, in zone: Zone, at now: Instant) {
    self.task = task
    self.zone = zone
    stamp = Zone.utc.wallTime(at: now).iso.filter { $0 != "-" && $0 != ":" } + "Z"
  }

  /// The text with the task completed or, if it repeats, moved on to its next date. `nil` if that has been done already.
  package func applied(to bytes: [UInt8]) throws -> [UInt8]? {
    var contents = CalendarContents(in: zone)
    try contents.add(bytes, from: "")
    guard let series = contents.task(uid: task.uid), series.canBeCompleted, let entry = series.master else {
      throw Failure(.unknownID, tr("the task has been changed or removed in its calendar"))
    }
    guard !entry.isCalledOff(for: []), !entry.repeats || entry.end.instant <= task.times.start else { return nil }
    let sequence = min(max(entry.sequence, 0), Int(Int32.max) - 1) + 1
    let stamps: [ContentLine.Name: String] = [.stamp: stamp, .lastModified: stamp, .sequence: "\(sequence)"]
    let done: [ContentLine.Name: String] = [.status: "COMPLETED", .completed: stamp, .percentComplete: "100"]
    let values = try movingOn(entry, in: series) ?? done
    return Self.setting(values.merging(stamps) { $1 }, of: entry.component, in: bytes)
  }

  /// The values that put a repeating task at its next date, or `nil` if it has none.
  private func movingOn(_ entry: Entry, in series: Series) throws -> [ContentLine.Name: String]? {
    guard let rule = try entry.rules().first, let next = try next(in: series) else { return nil }
    var values: [ContentLine.Name: String] = [:]
    for (name, time) in [(ContentLine.Name.start, next.start), (.due, next.end)] {
      values[name] = try entry.component[name].map { try WrittenTime($0.word).spelling(of: time.wall) }
    }
    if let count = rule.count {
      var steps = Limits.ruleSteps
      let before = entry.start.wall.seconds...next.start.wall.seconds - 1
      let passed = try RuleWalk(rule, from: entry.start.wall).times(in: before, steps: &steps).count
      let parts = rule.text.pieces(separatedBy: ";").map { $0.hasPrefix("COUNT=") ? "COUNT=\(count - passed)" : $0 }
      values[.rule] = parts.joined(separator: ";")
    }
    if entry.component[.status] != nil { values[.status] = "NEEDS-ACTION" }
    if entry.component[.percentComplete] != nil { values[.percentComplete] = "0" }
    return values
  }

  /// The search looks ever further ahead, since listing a century of a frequent rule would be refused.
  private func next(in series: Series) throws -> Series.Instance? {
    for days in [2, 100, 5000, 40_000] {
      let instances = try series.instances(around: task.times.start..<task.times.start + .days(days))
      if let next = instances.first(where: { $0.end.instant > task.times.start }) { return next }
    }
    return nil
  }

  /// Replaces the value of each of these lines, and adds the lines that the component lacks.
  private static func setting(_ values: [ContentLine.Name: String], of component: Component, in bytes: [UInt8])
    -> [UInt8]
  {
    let firstLineEnd = bytes[component.range].firstIndex(where: \.endsLine) ?? component.range.upperBound
    let ending = bytes[firstLineEnd...].starts(with: "\r\n".utf8) ? "\r\n" : "\n"
    var result = bytes
    for line in component.lines.reversed() {
      guard let value = values[line.name] else { continue }
      result.replaceSubrange(line.raw.indices, with: "\(line.parts.head):\(value)".utf8)
    }
    let missing = values.filter { component[$0.key] == nil }.map { "\(ending)\($0.key.rawValue):\($0.value)" }
    result.insert(contentsOf: missing.sorted().joined().utf8, at: firstLineEnd)
    return result
  }
}

extension Series {
  /// Whether the series is a task that can be completed by changing one entry. A task that has several rules, added
  /// dates or changed occurrences cannot.
  var canBeCompleted: Bool {
    guard let master, master.kind == .task, changes.isEmpty, master.component[.addedDates] == nil else { return false }
    guard master.repeats else { return true }
    let hasDate = master.component[.start] != nil || master.component[.due] != nil
    return hasDate && (try? master.rules())?.map(\.hasOwnScale) == [false]
  }
}
