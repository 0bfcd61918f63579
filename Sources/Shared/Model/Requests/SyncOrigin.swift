package import PopcueBasics

/// The line of a synced file that a request came from.
package struct SyncOrigin: Record {
  package var file: String = ""
  /// Changes with the line's text.
  package var digest: String = ""
  /// Changes only with the words that give its time, which is otherwise not read again.
  package var timeDigest: String = ""
  /// Those words mean the same whenever they are read.
  package var hasFixedTime: Bool = false
  /// When its start and its end were first read, by a digest of their words. "Jan 5" is another day a week later.
  package var boundTimes: [String: Instant] = [:]
  /// Set while an edit has given the request other dates than those of its line.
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

/// The dates of a synced line, and how far it had got through them when an edit took their place.
package struct LineDates: Record {
  package var schedule: Schedule = Schedule()
  /// `nil` if it had none left.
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
  /// Marks it as a line of `file`. Without an id it gets one that follows from its text, and so is known by that.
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
