import PopcueBasics

/// Rewrites what the pages of the reference take from the code.
struct Generator {
  /// Makes the text between `<!-- generated: NAME -->` and `<!-- end -->`, given the meanings that were written there.
  typealias Part = (Meanings) throws -> String

  private let parts: [String: Part]
  private let constants: Constants

  init() throws {
    constants = try Constants()
    let topics = try [CommandParts.all, JSONParts.all, BusParts.all(), KeyParts.all, ModelParts.all]
    parts = Dictionary(uniqueKeysWithValues: topics.flatMap { $0.map { ($0.key, $0.value) } })
  }

  var partNames: [String] { parts.keys.sorted() }

  /// The name of the part that this line opens.
  static func partName(in line: String) -> String? { line.removingPrefix("<!-- generated: ")?.removingSuffix(" -->") }

  func rewrite(_ page: String) throws -> String {
    var lines: [String] = []
    var rest = page.pieces(separatedBy: "\n")[...]
    while let line = rest.popFirst() {
      lines.append(line)
      guard let name = Self.partName(in: line) else { continue }
      let part = try parts[name].required("the code has no part named '\(name)'")
      let end = try rest.firstIndex(of: "<!-- end -->").required("the part '\(name)' has no end")
      // A table needs a blank line on each side, or it would run into the comments.
      lines += try ["", Failure.naming(name) { try part(Meanings(in: rest[..<end])) }, ""]
      rest = rest[end...]
    }
    return try lines.map(constants.updating).joined(separator: "\n")
  }
}
