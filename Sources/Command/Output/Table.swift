import CPopcueSystem

/// Rows of text in aligned columns.
struct Table {
  struct Column {
    let title: String
    /// It may be cut to make the table fit.
    var isElastic: Bool = false
    var style: Style?
  }

  private static let gap = 2
  private static let narrowestElastic = 8
  /// Even with room to spare, one long cell would push the other columns out of sight.
  private static let widestElastic = 72

  let columns: [Column]
  let rows: [[String]]

  /// A column with nothing in it is left out.
  func lines(width limit: Int? = Output.width) -> [String] {
    let shown = columns.indices.filter { index in rows.contains { !$0[index].isEmpty } }
    let cells = ([columns.map(\.title)] + rows).map { row in shown.map { row[$0].terminalSafe } }
    var widths = shown.indices.map { index in cells.reduce(0) { max($0, $1[index].columnWidth) } }
    if let limit { fit(&widths, elastic: shown.indices.filter { columns[shown[$0]].isElastic }, into: limit) }
    return cells.enumerated().map { number, row in
      var room = limit ?? .max
      var line = ""
      for index in 0...(row.lastIndex { !$0.isEmpty } ?? 0) where room > 0 && index < row.count {
        let text = row[index].cut(toColumns: min(widths[index], room))
        let padding =
          row[index...].dropFirst().allSatisfy(\.isEmpty) ? 0 : min(widths[index] + Self.gap, room) - text.columnWidth
        line += text.styled(number == 0 ? .bold : columns[shown[index]].style) + String(repeating: " ", count: padding)
        room -= widths[index] + Self.gap
      }
      return line
    }
  }

  func print() throws {
    try Output.print(lines().joined(separator: "\n"))
  }

  private func fit(_ widths: inout [Int], elastic: [Int], into limit: Int) {
    for index in elastic { widths[index] = min(widths[index], Self.widestElastic) }
    while widths.reduce(0, +) + Self.gap * (widths.count - 1) > limit,
      let widest = elastic.max(by: { widths[$0] < widths[$1] }), widths[widest] > Self.narrowestElastic
    {
      widths[widest] -= 1
    }
  }
}

extension String {
  var columnWidth: Int {
    utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.columnWidth }
  }

  fileprivate func cut(toColumns limit: Int) -> String {
    guard columnWidth > limit else { return self }
    var room = limit - 1
    let kept = prefix { character in
      room -= character.columnWidth
      return room >= 0
    }
    return kept + "…"
  }

  /// Breaks at spaces into lines of at most `width` columns.
  func wrapped(to width: Int) -> [String] {
    split(separator: " ").reduce(into: []) { lines, word in
      if let last = lines.last, last.count + 1 + word.count <= width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
  }
}

extension Character {
  /// Terminals draw a joined emoji as one wide character.
  fileprivate var columnWidth: Int {
    let isEmoji = unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" }
    return isEmoji ? 2 : unicodeScalars.reduce(0) { $0 + Int(popcue_column_width($1.value)) }
  }
}

extension String {
  func padded(to width: Int) -> String {
    self + String(repeating: " ", count: Swift.max(0, width - count))
  }
}
