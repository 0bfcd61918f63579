internal import PopcueBasics

/// One line of iCalendar text, such as `DTSTART;TZID=Europe/Berlin:20270106T140000`.
struct ContentLine {
  /// The lines that Popcue reads or rewrites. Any other line is passed over without being parsed.
  enum Name: String {
    case begin = "BEGIN"
    case end = "END"
    case method = "METHOD"
    case calendarName = "X-WR-CALNAME"
    case calendarZone = "X-WR-TIMEZONE"
    case zoneID = "TZID"
    case uid = "UID"
    case sequence = "SEQUENCE"
    case summary = "SUMMARY"
    case location = "LOCATION"
    case description = "DESCRIPTION"
    case status = "STATUS"
    case attendee = "ATTENDEE"
    case start = "DTSTART"
    case eventEnd = "DTEND"
    case due = "DUE"
    case duration = "DURATION"
    case outlookAllDay = "X-MICROSOFT-CDO-ALLDAYEVENT"
    case rule = "RRULE"
    case addedDates = "RDATE"
    case exceptedDates = "EXDATE"
    case recurrenceID = "RECURRENCE-ID"
    case url = "URL"
    case conference = "CONFERENCE"
    case googleConference = "X-GOOGLE-CONFERENCE"
    case teamsMeeting = "X-MICROSOFT-SKYPETEAMSMEETINGURL"
    case action = "ACTION"
    case trigger = "TRIGGER"
    case repeatCount = "REPEAT"
    case proximity = "PROXIMITY"
    case appleProximity = "X-APPLE-PROXIMITY"
    case acknowledged = "ACKNOWLEDGED"
    case mozillaAcknowledged = "X-MOZ-LASTACK"
    case completed = "COMPLETED"
    case percentComplete = "PERCENT-COMPLETE"
    case lastModified = "LAST-MODIFIED"
    case stamp = "DTSTAMP"
  }

  private static let longestName = 40

  let name: Name
  /// The line as it stands in its text: folded, and without its ending.
  let raw: ArraySlice<UInt8>

  /// Returns `nil` for a line that Popcue has no use for.
  init?(_ raw: ArraySlice<UInt8>) {
    let word = raw.prefix(Self.longestName).prefix { $0 != UInt8(ascii: ":") && $0 != UInt8(ascii: ";") }
    guard let name = Name(rawValue: String(decoding: word, as: UTF8.self).uppercased()) else { return nil }
    self.name = name
    self.raw = raw
  }

  /// The name with its parameters, and the value. This is only for a value that has no colon in it, such as a date.
  var parts: (head: String, value: String) {
    let bytes = raw.unfolded
    let colon = bytes.lastIndex(of: UInt8(ascii: ":")) ?? bytes.endIndex
    return (
      String(decoding: bytes[..<colon], as: UTF8.self), String(decoding: bytes[colon...].dropFirst(), as: UTF8.self)
    )
  }

  /// A value that is a single word or number, in upper case.
  var word: String { parts.value.trimmed.uppercased() }
}

extension ArraySlice<UInt8> {
  /// A folded line on one line. This comes before decoding, since some programs fold in the middle of a character.
  var unfolded: ArraySlice<UInt8> {
    guard contains(where: \.endsLine) else { return self }
    let pieces = split(whereSeparator: \.endsLine)
    return pieces.dropFirst().reduce(into: Array(pieces.first ?? [])) { $0 += $1.dropFirst() }[...]
  }
}

extension UInt8 {
  var endsLine: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
}
