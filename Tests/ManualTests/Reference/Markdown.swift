import PopcueBasics

@testable import popcue

enum Table {
  static func text(_ headings: [String], _ rows: [[String]]) -> String {
    let rule = String(repeating: "|---", count: headings.count) + "|"
    return ([line(headings), rule] + rows.map(line)).joined(separator: "\n")
  }

  /// `nil` if the line is not a row of a table.
  static func cells(in line: String) -> [String]? {
    line.removingPrefix("| ")?.removingSuffix(" |")?.split(separator: " | ").map(String.init)
  }

  private static func line(_ cells: [String]) -> String {
    "| " + cells.map { $0.replacing(/\\?\|/, with: #"\|"#) }.joined(separator: " | ") + " |"
  }
}

/// The last column of a generated table, which a person has written. A row is known by the name in its first cell.
struct Meanings {
  private let written: [(name: String, meaning: String)]

  init(in lines: ArraySlice<String>) {
    written = lines.compactMap(Table.cells).compactMap { cells in
      cells[0].removingPrefix("`")?.removingSuffix("`").map { ($0, cells[cells.count - 1]) }
    }
  }

  func describes(_ name: String) -> Bool { written.contains { $0.name == name } }

  /// A table of `rows`, each of which starts with its name, and then of their meanings. It keeps the writer's order.
  func table(_ headings: [String], _ rows: [[String]]) throws -> String {
    for row in rows { try require(describes(row[0]), "add a row that gives the meaning of \(row[0].code)") }
    let described = try written.map { name, meaning in
      let row = try rows.first { $0[0] == name }.required("remove the row of \(name.code), which the code has not")
      return [name.code] + row.dropFirst() + [meaning]
    }
    return Table.text(headings + ["Meaning"], described)
  }
}

extension String {
  var code: String { "`\(self)`" }

  /// The anchor that a heading with this text gets.
  var anchor: String {
    lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }.replacing(" ", with: "-")
  }

  var paragraph: String { wrapped(to: 120).joined(separator: "\n") }

  /// Help for a terminal, as Markdown. Quoted words, options, variables, tags and placeholders become code.
  var helpAsMarkdown: String {
    replacing(/(^|[ (])(?:'([^']+)'|(--[a-zA-Z=-]+|POPCUE_[A-Z]+|<\w>|\{\w+\}|%[u@]|-(?= )))/) {
      $0.1 + String($0.2 ?? $0.3 ?? "").code
    }
  }
}

extension [String] {
  /// As in "a, b or c".
  var asAlternatives: String {
    count < 2 ? joined() : "\(dropLast().joined(separator: ", ")) or \(self[count - 1])"
  }
}
