internal import PopcueBasics
internal import PopcueSystem

/// iCalendar text that has been checked to be whole, and put into one form: UTF-8, unfolded, with CRLF.
package struct CalendarText {
  package let text: String
  /// The name that the first calendar in it gives itself.
  package let name: String?
  package let hasEntries: Bool

  /// Throws, with the cause, for what is empty, cut off or no calendar at all.
  package init(_ given: [UInt8]) throws {
    guard !given.starts(with: "PK\u{3}\u{4}".utf8) else {
      throw Failure(.badFile, tr("it is a zip archive, such as Google's export, and has to be unpacked first"))
    }
    let bytes = try given.asUTF8()
    guard let first = FoldedLines(bytes).first(where: { _ in true }) else {
      throw Failure(.badFile, tr("it is empty"))
    }
    guard first.first != UInt8(ascii: "<") else {
      throw Failure(.badFile, tr("it is a web page, such as a login page, and not a calendar"))
    }
    let calendars = try Component.calendars(in: bytes)
    guard !calendars.isEmpty else { throw Failure(.badFile, tr("it is not a calendar in the iCalendar (.ics) format")) }
    name = calendars[0].text(.calendarName).nonEmpty
    hasEntries = calendars.contains { $0.children.contains(where: \.isEntry) }
    var lines: [UInt8] = []
    lines.reserveCapacity(bytes.count)
    for line in FoldedLines(bytes) {
      lines += line.unfolded
      lines += "\r\n".utf8
    }
    text = String(decoding: lines, as: UTF8.self)
  }

  /// The values of every `TZID` parameter of the events' and tasks' dates.
  package var zoneNames: Set<String> {
    let members = ((try? Component.calendars(in: Array(text.utf8))) ?? []).flatMap(\.children)
    let dated: [ContentLine.Name] = [.start, .eventEnd, .due, .recurrenceID, .addedDates, .exceptedDates]
    let heads = Set(members.flatMap(\.lines).filter { dated.contains($0.name) }.map(\.parts.head))
    return Set(heads.compactMap { Property(head: $0)?[parameter: "TZID"] })
  }
}
