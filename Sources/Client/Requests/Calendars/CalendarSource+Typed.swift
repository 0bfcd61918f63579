package import PopcueBasics
package import PopcueCalendars
package import PopcueModel
internal import PopcueSystem

extension CalendarSource {
  /// The source that a person means by a path, a `file:` URL, an address with or without its scheme, or `desktop`.
  /// Returns the address as the service takes it.
  package static func address(typed given: String) throws -> String {
    let text = Files.exists(given) ? given : given.trimmed
    try require(!text.isEmpty, tr("give a file, a folder, an address or 'desktop'"))
    guard text != desktopAddress else { return text }
    if text.contains("://"), !text.hasPrefix("file://") { return text }
    // `dav.example.org/me` is an address, unless there is such a file. `work.ics` is a file even if there is none.
    let first = text.pieces(separatedBy: "/")[0]
    let isHost = first.contains(".") && first.first != "." && first.fileExtension != "ics" && !Files.exists(first)
    guard !isHost else { return "https://" + text }
    let pieces = try text.asPath().pieces(separatedBy: "/").filter { !$0.isEmpty && $0 != "." }
    return "/" + pieces.joined(separator: "/")
  }

  /// Reads the source as it is now, and stores nothing. It blocks until `popcue-calendar` has ended.
  package func read(_ range: Range<Instant>, zone: String? = nil) throws -> Reading {
    var order = ReadingOrder()
    order.source = self
    (order.from, order.until, order.zone) = (range.lowerBound, range.upperBound, zone)
    let reading = CalendarProgram.read(order)
    if let failure = reading.failure, !reading.calendars.contains(where: \.fault.isEmpty) { throw failure.about(self) }
    return reading
  }
}
