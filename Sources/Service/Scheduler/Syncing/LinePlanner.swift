internal import PopcueBasics
internal import PopcueModel

/// Works out what a line of a synced file comes to, given what has become of its earlier form. Nothing is stored.
struct LinePlanner {
  let lines: SyncedLines
  let timetable: Timetable
  let rescheduler: Rescheduler
  let turn: Turn

  /// `line` has the date that its words would mean today. A line never takes the place of a request from elsewhere,
  /// except a request from `formerFile`.
  func plan(_ line: Pending, movedFrom formerFile: String?) throws -> LinePlan {
    let origin = line.request.origin
    let known = try lines.known(line.key, of: origin?.file) ?? lines.known(line.key, of: formerFile)
    // Versions may differ on which words of a line are its time, so only the whole text tells whether the line is the
    // same.
    let isSame = known != nil && known?.origin.digest == origin?.digest
    let hasSameTime = known != nil && known?.origin.timeDigest == origin?.timeDigest
    var plan = LinePlan(change: known == nil ? .new : isSame ? .unchanged : .changed, request: line.request)
    plan.file = known?.origin.file ?? origin?.file
    plan.isReturning = known?.removedAt != nil
    let pending = try timetable.pending(line.key)
    let rows = try rows(of: known, among: pending, file: plan.file)
    plan.main = rows.first { $0.slot == .main }
    plan.followUps = rows.filter { $0.slot != .main }

    if let known, isSame || hasSameTime {
      try keepTime(of: known, in: &plan, line: line, isSame: isSame)
    } else {
      try takeNewTime(of: line, in: &plan)
    }
    if plan.isReturning { plan.change = .new }
    if plan.change == .unchanged, plan.file != origin?.file { plan.change = .changed }
    if plan.change != .unchanged, plan.request.schedule.nag == nil { plan.followUps.removeAll { $0.slot == .nag } }
    plan.keepsTime = plan.change == .unchanged || hasSameTime
    if plan.change != .unchanged, let main = plan.main {
      let old = pending.first { $0.slot == .main }
      plan.main = try timetable.holidays.enrolling(main, replacing: old).keepingHolidays(at: turn.now)
    }
    plan.nextDate = try (plan.main.map { [try rescheduler.rows.asStored($0)] } ?? plan.followUps).compactMap(
      timetable.planner.nextDate
    ).min()
    if plan.change != .unchanged, let holder = pending.first?.request, holder.origin?.file != plan.file {
      throw Failure.idInUse(by: holder)
    }
    return plan
  }

  /// What the last sync made of a line's time, or `nil` if the line is not known.
  func precedent(_ key: Key, of file: String) throws -> (precedent: Precedent, isPending: Bool)? {
    guard let known = try lines.known(key, of: file) else { return nil }
    let request = try rows(of: known, among: timetable.pending(key), file: file).editTarget()?.request
    var precedent = Precedent()
    precedent.schedule.takeDates(of: known.origin.lineDates?.schedule ?? request?.schedule ?? Schedule())
    precedent.created = request?.created
    precedent.boundTimes = known.origin.boundTimes
    return (precedent, request != nil)
  }

  private func rows(of known: SyncedLine?, among pending: [Pending], file: String?) throws -> [Pending] {
    guard let known, known.removedAt != nil else { return pending.filter { $0.request.origin?.file == file } }
    // The rows are planned again, since the zone may have changed while the line was out of its file.
    return try known.removedRows.map(timetable.planner.adopt)
  }

  private func takeNewTime(of line: Pending, in plan: inout LinePlan) throws {
    // A count that the line did not have before starts now.
    if plan.main?.request.schedule.times == nil, line.request.schedule.times != nil { plan.main?.firedCount = 0 }
    if let old = plan.main, line.due != nil, line.request.schedule.hasSameRhythm(as: old.request.schedule) {
      plan.request.created = old.request.created
      plan.main = old.editing(to: plan.request)
    } else {
      try move(&plan, to: line.due == nil ? nil : line)
    }
  }

  /// Plans a line whose time is unchanged. An edit of the request lasts until the line changes, or until the edit has
  /// ended a line that repeats.
  private func keepTime(of known: SyncedLine, in plan: inout LinePlan, line: Pending, isSame: Bool) throws {
    let current = (plan.main ?? plan.followUps.first)?.request
    plan.request.origin?.boundTimes = known.origin.boundTimes
    let own = try ownRow(of: plan.request, dates: known.origin.lineDates, line: line, main: plan.main)
    let hasEndedEarly = plan.main == nil && own?.due != nil && own?.request.schedule.repeats == true
    guard let own, !isSame || hasEndedEarly else {
      // A line that returns keeps its edits too, unless it has files, whose copies went with it.
      if let current, isSame, plan.isReturning, current.fileFolder == nil, plan.request.fileFolder == nil {
        plan.request = current
      }
      if let current { plan.request.schedule.takeDates(of: current.schedule) }
      plan.request.created = current?.created
      plan.request.origin?.lineDates = known.origin.lineDates
      plan.main = plan.main?.editing(to: plan.request)
      return
    }
    if isSame { plan.change = .new }
    plan.request = own.request
    if let old = plan.main, own.request.schedule.repeats, own.request.schedule.hasSameRhythm(as: old.request.schedule) {
      plan.main = old.editing(to: own.request)
    } else if plan.main == nil, own.due == nil || own.request.schedule.repeats {
      // The follow-ups stay, since an occurrence that fired under the edit is still to be answered.
      plan.main = try own.due == nil ? nil : rescheduler.restarting(nil, as: own)
    } else {
      try move(&plan, to: own.due == nil ? nil : own)
    }
  }

  /// The row that a line would have now if no edit had changed its dates, or `nil` if no edit has.
  private func ownRow(of request: Request, dates: LineDates?, line: Pending, main: Pending?) throws -> Pending? {
    var row = line
    row.request = request
    guard let dates else {
      // Version 1.1.0 stored no note of an edit, so an edit is inferred: an endless repeat does not stop by itself, nor
      // does a fixed time move.
      let hasStopped = request.schedule.isEndless && main?.request.schedule.repeats != true
      let hasMoved =
        request.origin?.hasFixedTime == true && main?.request.schedule.hasSameDates(as: request.schedule) == false
      return hasStopped || hasMoved ? row : nil
    }
    let planner = timetable.planner
    row.request.schedule.takeDates(of: dates.schedule)
    (row.due, row.plannedAfter, row.firedCount) = (dates.next, dates.plannedAfter, dates.firedCount)
    row.lastWallTime = nil
    row = try planner.adopt(row)
    guard let due = row.due, due <= turn.now else { return row }
    row.due = nil
    return planner.advancing(row, past: planner.run(of: row, from: due, through: turn.now)) ?? row
  }

  private func move(_ plan: inout LinePlan, to fresh: Pending?) throws {
    let old = plan.main
    plan.isMoved = true
    plan.main = try fresh.flatMap { try rescheduler.restarting(old, as: $0) }
    if old == nil || plan.main == nil { plan.followUps = [] }
  }
}
