package import PopcueBasics

/// A place in history, between two entries. A wait for an answer is about the first entry of its id after such a mark.
package struct HistoryMark: ValueConvertible, Comparable {
  package static let start: HistoryMark = HistoryMark(after: 0)

  /// The serial of the last entry before the mark. This number stands for the mark on the bus.
  package let lastSerial: Int

  package init(after serial: Int) {
    lastSerial = serial
  }

  package init(before serial: Int) {
    lastSerial = serial - 1
  }

  package init(_ value: Value, strict: Bool) throws {
    lastSerial = try Int(value, strict: strict)
  }

  package var value: Value { lastSerial.value }

  package func precedes(_ entry: HistoryEntry) -> Bool { lastSerial < entry.serial }

  package static func < (a: HistoryMark, b: HistoryMark) -> Bool { a.lastSerial < b.lastSerial }
}
