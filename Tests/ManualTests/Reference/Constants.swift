import PopcueBasics
import PopcueTestSupport

/// Keeps a number that a page cites, as in `4 KiB<!-- Limits.titleBytes -->`, equal to that constant.
///
/// The constants are read from the source, since most of them are private to their types.
struct Constants {
  private static let sizes: [(name: String, bytes: Int)] = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)]

  /// What follows the `=` of each `static let`, by the start of its file's name and its own name.
  private var expressions: [String: String] = [:]

  init() throws {
    let search =
      #"cd $CHECKOUT/Sources; grep -r 'static let' | sed -nE 's|^[^:]*/(\w+)[^:]*:.*static let (\w+)[^=]* = |\1.\2 |p'"#
    for line in try Sandbox(programs: [], startsBuses: false).run(search).lines {
      if let (name, expression) = line.splitOnce(at: " ") { expressions[name] = expression }
    }
  }

  var names: [String] { expressions.keys.sorted() }

  func updating(_ line: String) throws -> String {
    guard line.contains(" -->"), !line.hasPrefix("<!--") else { return line }
    return try line.replacing(/(\d[\d,]*(?: \w+)?)?<!-- (\w+\.\w+) -->/) { match in
      let old = try match.1.required("no number stands before \(match.2)")
      let expression = try expressions[String(match.2)].required("the code has no constant \(match.2)")
      return try Self.words(for: expression, isSize: old.hasSuffix("iB")) + "<!-- \(match.2) -->"
    }
  }

  private static func words(for expression: String, isSize: Bool) throws -> String {
    if let length = expression.wholeMatch(of: /\.(second|minute|hour|day)s\((\d+)\)/) {
      return "\(length.2) \(length.1)\(length.2 == "1" ? "" : "s")"
    }
    let terms = try expression.replacing("_", with: "").wholeMatch(of: /(\d+)(?: << (\d+))?(?: - (\d+))?/)
      .required("cannot work out \(expression)")
    let numbers = [terms.1, terms.2, terms.3].map { Int($0 ?? "") ?? 0 }
    let value = numbers[0] << numbers[1] - numbers[2]
    guard isSize else { return grouped(value) }
    let size = try sizes.first { value.isMultiple(of: $0.bytes) }.required("\(value) is no whole number of KiB")
    return "\(value / size.bytes) \(size.name)"
  }

  private static func grouped(_ number: Int) -> String {
    number < 1000 ? "\(number)" : grouped(number / 1000) + "," + String(1000 + number % 1000).dropFirst()
  }
}
