import PopcueBasics

/// The text of `--format`. Braces around anything but a key's name are text, so that it can spell JSON.
struct Template {
  private enum Piece {
    case text(String)
    /// A key, and those within it.
    case field([String], isJSON: Bool)
  }

  private var pieces: [Piece] = []

  init(_ spelling: String, keys: [String]) throws {
    let parts = spelling.pieces(separatedBy: "{")
    pieces = [.text(Self.unescaped(parts[0]))]
    for part in parts.dropFirst() {
      guard let (field, rest) = part.splitOnce(at: "}"), case let name = field.removingSuffix(":json") ?? field,
        name.utf8.first?.isLetter == true,
        name.utf8.allSatisfy({ $0.isLetterOrDigit || "-._".utf8.contains($0) })
      else {
        pieces.append(.text("{" + Self.unescaped(part)))
        continue
      }
      let path = name.pieces(separatedBy: ".")
      guard keys.contains(path[0]) else {
        let advice =
          path[0].suggestion(from: keys).nonEmpty ?? " " + tr("The keys are: \(keys.sorted().joined(separator: ", "))")
        throw Failure(.invalid, tr("there is no key \(path[0].quoted).") + advice)
      }
      pieces += [.field(path, isJSON: name != field), .text(Self.unescaped(rest))]
    }
  }

  func uses(_ key: String) -> Bool {
    pieces.contains { if case .field(let path, _) = $0 { path[0] == key } else { false } }
  }

  /// A value stays on its line, and what is not set is empty.
  func filled(with object: Value) -> String {
    pieces.map { piece in
      switch piece {
      case .text(let text): return text
      case .field(let path, let isJSON):
        let value = path.reduce(object) { $0[$1] ?? .null }
        if isJSON { return value.terminalSafeJSON }
        return value == .null ? "" : (value.text ?? value.json).terminalSafe
      }
    }.joined()
  }

  private static func unescaped(_ text: String) -> String {
    var rest = text[...]
    var result = ""
    while let character = rest.popFirst() {
      let escaped: Character? = character == "\\" ? rest.first.flatMap { ["t": "\t", "n": "\n", "\\": "\\"][$0] } : nil
      if escaped != nil { rest.removeFirst() }
      result.append(escaped ?? character)
    }
    return result
  }
}
