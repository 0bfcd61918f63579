import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `edit`.
extension Context {
  func edit() throws -> ExitStatus {
    try require(
      !options.without([.app] + .common).given.isEmpty || !options.removed.isEmpty,
      tr("say what to change, as in --at 14:15 or --no-nag. See 'popcue help edit'."))
    let old = try about(RequestID(operands[0]), current)
    let time = typedTime
    var new = old.request
    try new.edit(options)
    new.content.body = try body() ?? new.content.body
    if options.has(.body) { new.content.isOutput = options[.body] == "-" }
    let warning = try time.replan(&new.schedule, options, firedCount: old.firedCount)
    try new.validate()
    try require(
      new.schedule.repeats || !options.has(.exceptCalendar), tr("--except-calendar goes with a time that repeats"))
    try requireExceptedCalendars(of: new)

    let hasNewFiles = new.content.hasFiles(beyondThoseOf: old.request.content)
    let edit = RequestEdit(from: old.request, to: new, restartsCountdown: options.has(.delay) || options.has(.cycle))
    let receipt = try client.call(Interface.edit, edit, files: hasNewFiles ? new.content.openFiles() : [:])
    if let warning { warn(warning) }
    warnOfMissingSound(in: new)
    warnOfWhatIsOutOfReach(new)
    confirm(new, was: old, due: receipt.due, time)
    try printIfJSON(["id": new.key.id, "app": new.key.app, "next": receipt.due.map(time.zone.rfc3339).value])
    return .done
  }

  private func current(_ key: Key) throws -> Pending {
    let query = Query(app: key.app, id: key.id)
    let rows = try client.all(Interface.listPending, query)
    guard let target = try rows.editTarget(orElse: client.all(Interface.listDelivered, query).first) else {
      throw Failure(.unknownID, tr("nothing pending or shown has the id \(key.id.quoted)"))
    }
    return target
  }

  private func confirm(_ new: Request, was old: Pending, due soonest: Instant?, _ time: TimeContext) {
    let rows = (try? client.all(Interface.listPending, Query(app: new.key.app, id: new.key.id))) ?? []
    // A snooze or a nag may come first, and is not the date that an edit is about.
    let due = rows.first { $0.slot == .main }?.due ?? soonest
    let isMoved = old.slot == .main && due != old.due
    let before = old.due.flatMap { isMoved ? time.zone.readable($0, now: time.now) : nil }
    var remaining = new.schedule
    remaining.times = remaining.times.map { $0 - old.firedCount }
    let parts = [
      tr("edited"), old.pausedAt.map { _ in tr("still paused") }, due.map { tr("due \(time.describe($0))") },
      time.describeRepeats(of: remaining), new.schedule.warningsInWords, new.content.alarmInWords, new.reachInWords,
    ]
    let summary = parts.compactMap { $0 }.joined(separator: ", ")
    say(before.map { tr("\(summary); it was due \($0)") } ?? summary)
    if let due, options.has(.before) {
      for remark in time.remarks(onWarningsOf: new.schedule, dueAt: due) { note(remark) }
    }
    if let due { noteQuiet(at: due, for: new, time) }
    if rows.contains(where: { $0.slot == .main }), let date = rows.first(where: { $0.slot == .snooze })?.due {
      note(tr("its snooze still comes too, \(time.describe(date))"))
    }
    let changesNag = options.has(.nag) || new.actions != old.request.actions
    if changesNag, new.borrowsDone {
      note(tr("it has a Done button for as long as it nags, since only a button ends a nag"))
    }
    if options.has(.on), new.workingFolder != Files.resolved(".") {
      note(tr("its commands still run in \(new.workingFolder.quoted)"))
    }
    if let file = new.origin?.file {
      note(tr("it comes from \(file.quoted), and goes back to that when its line changes"))
    }
  }
}
