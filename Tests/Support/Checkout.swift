import PopcueBasics
import PopcueSystem

/// The package's own folders.
package enum Checkout {
  package static let root: String = #filePath.parentPath.parentPath.parentPath
  /// The programs under test: those built with the tests, unless `POPCUE_TEST_PROGRAMS` names others.
  package static let programs: String = Environment["POPCUE_TEST_PROGRAMS"].map(Files.absolute) ?? fixtures
  /// `Tests/Tools/calendar-oracle`, under the Python that `Tests/Tools/calendar-peers` installs.
  package static let calendarOracle: String =
    "\(root)/.build/peers/oracle/bin/python3 \(root)/Tests/Tools/calendar-oracle"
  package static let fixtures: String = Environment.executable.parentPath

  /// The README and every page in `docs`.
  package static var manual: [String] { ["README.md"] + paths(in: "docs").filter { $0.hasSuffix(".md") } }

  /// Every file below a folder. Both are named from the root.
  package static func paths(in folder: String) -> [String] {
    Files.all(below: "\(root)/\(folder)").compactMap { $0.removingPrefix(root + "/") }.sorted()
  }

  package static func text(of path: String) throws -> String {
    guard let text = Files.text(of: "\(root)/\(path)") else { throw Unmet("\(path) is missing") }
    return text
  }

  /// The rows of a table in `Tests/Cases`, without its comments and its heading.
  package static func cases(_ name: String) throws -> [[String]] {
    try text(of: "Tests/Cases/\(name).tsv").split(separator: "\n").filter { !$0.hasPrefix("#") }.dropFirst()
      .map { String($0).pieces(separatedBy: "\t") }
  }

  /// What follows each code fence of a page.
  package static func blocks(in page: String) -> [(language: String, code: String)] {
    (Files.text(of: "\(root)/\(page)") ?? "").split(separator: "```").compactMap { piece in
      String(piece).splitOnce(at: "\n").map { (language: $0.head, code: $0.tail) }
    }
  }

  /// The first code block of a page that starts with the given text.
  package static func example(in page: String, startingWith start: String) throws -> String {
    guard let block = blocks(in: page).first(where: { $0.code.hasPrefix(start) }) else {
      throw Unmet("\(page) has no '\(start)'")
    }
    return block.code
  }
}

extension Files {
  /// The path of every file below a folder. `find` would fail if the service removed a folder from under it.
  package static func all(below folder: String) -> [String] {
    names(in: folder).map { "\(folder)/\($0)" }.flatMap { isFolder($0) ? all(below: $0) : [$0] }
  }
}
