import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueScheduler
import PopcueStore
import PopcueTestSupport
import PopcueTime

/// A line of the simulation's synced file.
struct SimulatedLine {
  static let file = "/reminders.txt"
  static let keys = (0..<3).map { Key(app: Simulation.apps[0], id: "line \($0)") }
  static let times = ["every 10m", "every day 2:30", "every hour at :30", "every 20m twice", "in 10m", "in 3h"]

  var wording: Int
  var time: String
}

// A file that is changed and synced again, while its reminders are edited, paused, skipped and answered.
extension Simulation {
  func useFile() throws {
    let key = random.pick(SimulatedLine.keys)
    switch random.number(0..<10) {
    case 0..<2: try count("edits of lines") { try edit(line: key) }
    case 2..<5: try steer(line: key)
    default: try count("syncs") { try sync(changing: key) }
    }
  }

  private func sync(changing changed: Key) throws {
    switch lines[changed] == nil ? 0 : random.number(0..<6) {
    case 0: lines[changed] = removedLines[changed] ?? SimulatedLine(wording: 0, time: random.pick(SimulatedLine.times))
    case 1: lines[changed]?.time = random.pick(SimulatedLine.times)
    case 2, 3: lines[changed]?.wording += 1
    case 4: removedLines[changed] = lines.removeValue(forKey: changed)
    default: break
    }
    for key in SimulatedLine.keys {
      try turn { events in try lines[key].map { try sync($0, as: key, in: events) } ?? remove(key, in: events) }
    }
  }

  /// What a sync reports of a line is what is pending afterwards.
  private func sync(_ line: SimulatedLine, as key: Key, in events: borrowing Events) throws {
    let request = try request(for: line, as: key)
    let wasKnown = try store.syncedLine(key, file: SimulatedLine.file)
    let plan = try events.plan(line: request)
    if plan.change != .unchanged {
      var item = ImportItem()
      item.pending = .with { $0.request = request }
      item.isSynced = true
      try events.prepare(&item)
      // A crash may have it stored twice.
      for _ in 0..<random.number(1..<3) { try events.unpack(item) }
    }
    let rows = try store.pending(key).filter { $0.slot == .main || $0.slot == .snooze }
    let main = rows.first { $0.slot == .main }
    try require(
      plan.hasPassed == rows.isEmpty, "\(key) was reported as \(rows.isEmpty ? "stored" : "passed")")
    try require(
      plan.main?.request.schedule == main?.request.schedule && plan.main?.due == main?.due
        && plan.main?.pausedAt == main?.pausedAt, "\(key) was reported with other dates than it has")
    try require(main != nil || !request.schedule.isEndless, "\(key) repeats for ever, and is not pending")
    guard let main, let wasKnown else { return }
    if wasKnown.removedAt != nil { try count("returns of lines") {} }
    guard wasKnown.origin.digest != request.origin?.digest else { return }
    if wasKnown.origin.lineDates != nil { try count("edits that a line undid") {} }
    try require(
      main.request.content == request.content && main.request.schedule.hasSameDates(as: request.schedule),
      "\(key) is not as its changed line says")
  }

  private func remove(_ key: Key, in events: borrowing Events) throws {
    guard let known = try store.syncedLine(key, file: SimulatedLine.file) else { return }
    for _ in 0..<random.number(1..<3) { try events.unpack(.with { $0.removedLine = known }) }
    // A derived row that is past its date, such as yesterday's closed reminder, does nothing. Catching up removes it.
    let rows = try store.pending(key).filter { !$0.slot.isDerived || $0.due ?? .latest > clock.wall }
    try require(rows.isEmpty && store.showing(key) == nil, "\(key) outlived its line")
  }

  private func request(for line: SimulatedLine, as key: Key) throws -> Request {
    var request = Request()
    request.key = key
    request.content.title = "Wording \(line.wording)"
    request.actions = [Action(id: "ok", doneTitle: "OK")]
    request.created = clock.wall
    if line.wording.isMultiple(of: 3) { request.schedule.nag = .minutes(7) }
    let (kind, words) = line.time.splitOnce(at: " ") ?? ("", "")
    request.schedule.trigger = try Trigger(rule: words.removingSuffix(" twice") ?? words, start: clock.wall, zone: .utc)
    request.schedule.repeats = kind == "every"
    request.schedule.times = words.hasSuffix("twice") ? 2 : nil
    request.becomeLine(of: SimulatedLine.file, text: "\(line)", timeText: line.time)
    return request
  }

  private func edit(line key: Key) throws {
    try allowingUnknownID {
      try turn { events in
        let old = try events.request(key)
        var new = old
        new.schedule.trigger = .interval(.seconds(random.pick([1, 900])))
        new.schedule.repeats = random.oneIn(4)
        new.schedule.times = new.schedule.repeats ? .largestStored : nil
        _ = try events.edit(RequestEdit(from: old, to: new, restartsCountdown: true))
      }
    }
  }

  private func steer(line key: Key) throws {
    auditor.clicked = key
    defer { auditor.clicked = nil }
    let failure = Failure.catching {
      try turn { events in
        switch random.number(0..<7) {
        case 0: try events.pause(key, until: random.pick([nil, clock.wall + .hours(1)]))
        case 1, 2: try events.resume(key)
        case 3: try events.skip(key)
        case 4: try events.snooze(key, .after(.minutes(30)))
        default: try events.respond(.with { ($0.key, $0.name) = (key, "ok") })
        }
      }
    }
    if let failure, failure.code != .unknownID, !failure.description.contains("paused") { throw failure }
  }
}
