/// The lines of iCalendar text, each with its continuations. Any run of CR and LF ends a line.
struct FoldedLines: Sequence, IteratorProtocol {
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
  private static let calendarEnd: [UInt8] = Array("END:VCALENDAR".utf8)

  private let bytes: [UInt8]
  private var position = 0

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  mutating func next() -> ArraySlice<UInt8>? {
    position = skippingEndings(from: position)
    // Files that were joined have a mark at the start of each, and may have no line ending between them.
    if bytes[position...].starts(with: Self.byteOrderMark) { position += Self.byteOrderMark.count }
    position = bytes[position...].firstIndex { !$0.endsLine && !Self.isBlank($0) } ?? bytes.count
    guard position < bytes.count else { return nil }
    let start = position
    position = bytes[start...].starts(with: Self.calendarEnd) ? start + Self.calendarEnd.count : endOfLine(from: start)
    return bytes[start..<position]
  }

  private func endOfLine(from start: Int) -> Int {
    var end = start
    while true {
      end = bytes[end...].firstIndex(where: \.endsLine) ?? bytes.count
      let next = skippingEndings(from: end)
      guard next < bytes.count, Self.isBlank(bytes[next]) else { return end }
      end = next
    }
  }

  private func skippingEndings(from start: Int) -> Int { bytes[start...].firstIndex { !$0.endsLine } ?? bytes.count }

  private static func isBlank(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t") }
}
