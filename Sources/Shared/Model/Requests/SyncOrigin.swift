package import PopcueBasics

/// The line of a synced file that a request came from.
package struct SyncOrigin: Record {
  package var file: String = ""
  /// A digest of the line's whole text.
  package var digest: String = ""
  /// A digest of the words that give the line's time. The time is read again only if this changes.
  package var timeDigest: String = ""
  /// The words that give the time mean the same whenever they are read.
  package var hasFixedTime: Bool = false
  /// When the schedule's start and end were first read, by a digest of their words. Read a week later, "Jan 5" may be
  /// another day.
  package var boundTimes: [String: Instant] = [:]
  /// The line's own dates, kept while an edit has given the request other dates.
  package var lineDates: LineDates?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("file", &file)
    field("digest", &digest)
    field("time-digest", &timeDigest)
    field("fixed-time", &hasFixedTime)
    field("bound-times", &boundTimes)
    field("line-dates", &lineDates)
  }

  func validate() throws {
    try require(!file.isEmpty, tr("the synced file's name is empty"))
    try Limits.check(exact: file, tr("the synced file's name"), bytes: Limits.titleBytes)
    try Limits.check(
      digest + timeDigest + boundTimes.keys.joined(), tr("the digests of a synced line"), bytes: Limits.identifierBytes)
    try lineDates?.schedule.validate()
    try require(lineDates?.firedCount ?? 0 >= 0, tr("the count of a synced line is negative"))
  }
}

/// The dates of a synced line, and how far its request had got through them when an edit replaced them.
package struct LineDates: Record {
  package var schedule: Schedule = Schedule()
  /// The line's next date. `nil` if it had no dates left.
  package var next: Instant?
  package var plannedAfter: Instant = .epoch
  package var firedCount: Int = 0

  package init() {}

  package init(_ schedule: Schedule, row: Pending?) {
    self.schedule.takeDates(of: schedule)
    next = row?.due ?? row?.dueBeforePause
    plannedAfter = row?.plannedAfter ?? .epoch
    firedCount = row?.firedCount ?? 0
  }

  package mutating func map(_ field: inout FieldMap) {
    schedule.map(&field)
    field("next", &next)
    field("planned-after", &plannedAfter, default: .epoch)
    field("fired", &firedCount)
  }
}

extension Request {
  /// Records that the request comes from a line of `file`. A request without an id gets one that is derived from the
  /// line's text, and so is recognised by that text.
  package mutating func becomeLine(of file: String, text: String, timeText: String) {
    origin = .with {
      $0.file = file
      $0.digest = text.digest
      $0.timeDigest = timeText.digest
    }
    guard key.id.isEmpty else { return }
    nonce = (file + "\n" + text).digest
    key.id = madeUpID(length: 8)
  }
}
