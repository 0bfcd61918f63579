internal import PopcueBasics
internal import PopcueModel

// How the scheduler makes a showing, and what it asks of one.
extension Showing {
  init(_ occurrence: Occurrence, at now: Instant) {
    self.init()
    request = occurrence.request
    purpose = occurrence.purpose
    subject = occurrence.subject
    quotedApps = occurrence.quotedApp.map { [$0] } ?? []
    due = occurrence.due
    count = occurrence.count
    date = now
    isOverdue = occurrence.isReplayed || request.isOverdue(due: due, at: now)
  }

  /// A showing as the request would have it on firing, for asking what the request may do.
  init(standingFor request: Request) {
    self.init()
    self.request = request
    ringEnd = request.content.isAlarm ? .latest : nil
  }

  /// Whether the showing has to outlast its popup for the phone's sake, whatever keeps it out of lists otherwise.
  var staysForPhone: Bool { isForPhone && (request.goesToPhone || !request.content.isTransient) }

  /// Whether this is a reminder that nobody has seen, and that may wait to be counted with others.
  var mayJoinOverdueCrowd: Bool {
    !request.schedule.trigger.isImmediate && !request.lane.isPressing && !life.hasBeenShown
  }
}
