import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import PopcueTestSupport

// What a person does to a schedule once it is made.
extension Simulation {
  func changeSchedule(_ key: Key) throws {
    switch random.number(0..<14) {
    case 0..<2: try count("quiet changes", changeQuiet)
    case 2..<4: try count("pauses") { try pause(key, isAll: random.oneIn(4)) }
    case 4..<6: try count("resumptions") { try resume(key, isAll: random.oneIn(2)) }
    case 6..<8: try planHoliday(key, isAll: random.oneIn(2))
    case 8..<10: try markDone(key)
    default: try count("edits") { try edit(key) }
    }
  }

  func setQuiet(_ hours: QuietHours) throws {
    // What the turn does before it comes to the change still goes by the old hours.
    try turn { _ in }
    rests.quiet = hours
    try turn { try $0.setQuiet(hours) }
  }

  /// Closes what is showing, and brings it back if it is a reminder.
  func reopen(_ key: Key) throws {
    auditor.clicked = key
    defer { auditor.clicked = nil }
    var answer = RemoteAnswer()
    answer.key = key
    answer.name = "dismiss"
    guard try allowingUnknownID({ try turn { try $0.respond(answer) } }),
      try allowingUnknownID({ try turn { try $0.reopen(key) } })
    else { return }
    try count("reopenings") { try require(store.showing(key) != nil, "\(key) was not brought back") }
  }

  private func changeQuiet() throws {
    var hours = QuietHours()
    if random.oneIn(3) { hours.ranges = [RestAuditor.night] }
    if random.oneIn(2) { hours.until = clock.wall + .minutes(random.pick([1, 10, 300])) }
    try setQuiet(hours)
  }

  private func pause(_ key: Key, isAll: Bool) throws {
    let end = random.pick([nil, clock.wall + .seconds(20), clock.wall + .hours(3)])
    let isKnown = try allowingUnknownID {
      try turn { events in
        if isAll { _ = try events.pauseAll(app: key.app, until: end) } else { try events.pause(key, until: end) }
      }
    }
    guard isKnown else { return }
    let covered = auditor.unfired.filter { $1.isCovered(by: key, isAll: isAll) }
    auditor.wasPaused.formUnion(covered.keys)
    if end != nil { auditor.hadDatedPause.formUnion(covered.keys) }
    rests.paused(covered, until: end)
  }

  private func planHoliday(_ key: Key, isAll: Bool) throws {
    let start = clock.wall + .seconds(random.pick([0, 20, 1000]))
    let end = start + .seconds(random.pick([10, 600, 20_000]))
    let isKnown = try allowingUnknownID {
      try turn { events in
        if isAll {
          _ = try events.pauseAll(app: key.app, from: start, until: end)
        } else {
          try events.pause(key, from: start, until: end)
        }
      }
    }
    if isKnown {
      try count("holidays") {
        auditor.hadDatedPause.formUnion(auditor.unfired.filter { $1.isCovered(by: key, isAll: isAll) }.keys)
      }
    }
  }

  /// An occurrence that is done gets its one answer, however early that is.
  private func markDone(_ key: Key) throws {
    (auditor.clicked, auditor.markedDone, rests.markedDone) = (key, key, key)
    defer { (auditor.clicked, auditor.markedDone, rests.markedDone) = (nil, nil, nil) }
    let answers = auditor.answers.count
    if let failure = Failure.catching({ try turn { try $0.markDone(key) } }) {
      return try require([.unknownID, .invalid].contains(failure.code), failure.description)
    }
    try count("marks as done") {
      try require(auditor.answers.count == answers + 1, "Done gave \(key) no answer, or two")
    }
  }

  private func resume(_ key: Key, isAll: Bool) throws {
    rests.resumed { $0.isCovered(by: key, isAll: isAll) }
    try allowingUnknownID {
      try turn { events in
        if isAll { _ = try events.resumeAll(app: key.app) } else { try events.resume(key) }
      }
    }
  }

  /// Unless it gives a new time, an edit leaves every date and pause where it was.
  private func edit(_ key: Key) throws {
    var old = Request()
    guard try allowingUnknownID({ old = try turn { try $0.request(key) }.0 }) else { return }
    let dates = { try self.store.pending(key).filter { $0.slot == .main }.map { [$0.due, $0.pausedAt] } }
    let before = try dates()
    // Saving a row also ends a holiday's pause that no longer holds, as after a sleep or a change of the clock.
    let main = try store.pending(key, slot: .main)
    let isPauseOver = main?.keepingHolidays(at: clock.wall).pausedAt != main?.pausedAt
    var new = old
    new.content.subtitle = "Edit \(random.number(0..<1000))"
    let isMoved = !before.isEmpty && random.oneIn(3)
    if isMoved {
      new.schedule.trigger = .interval(.seconds(random.pick([5, 900])))
      new.schedule.repeats = false
      new.schedule.times = nil
    }
    if !new.schedule.trigger.isImmediate { new.schedule.warnings = random.oneIn(2) ? RestAuditor.leads : [] }
    let edit = RequestEdit(from: old, to: new, restartsCountdown: isMoved)
    // The turn that read the request may have found it too late to show.
    guard try allowingUnknownID({ try turn { try $0.edit(edit) } }) else {
      return try require(before.isEmpty && store.showing(key) == nil, "an edit of \(key) was refused")
    }
    if isMoved { auditor.moved(new, at: clock, boot: boot) }
    try require(isMoved || isPauseOver || dates() == before, "an edit of its text moved \(key)")
    let rows = try store.pending(key).filter { $0.request.content.title == new.content.title }
    try require(
      rows.allSatisfy { $0.request.content == new.content },
      "an edit missed a row of \(key)")
  }

  /// Returns whether the id was known.
  @discardableResult
  func allowingUnknownID(_ body: () throws -> Void) throws -> Bool {
    guard let failure = Failure.catching(body) else { return true }
    guard failure.code == .unknownID else { throw failure }
    return false
  }
}

extension Key {
  fileprivate func isCovered(by key: Key, isAll: Bool) -> Bool {
    isAll ? app == key.app : self == key
  }
}
