// These work on scalars or bytes, because a combining mark would hide a separator inside one `Character`.
extension String {
  package var nonEmpty: String? { isEmpty ? nil : self }

  /// The text in quotes for a message, cut if it is long.
  package var quoted: String { "'\(shortened(toBytes: 120))'" }

  package var trimmed: String {
    var scalars = unicodeScalars.drop(while: \.properties.isWhitespace)
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    return String(scalars)
  }

  /// Cuts between characters and marks the cut with an ellipsis.
  package func shortened(toBytes limit: Int) -> String {
    guard utf8.count > limit else { return self }
    var room = limit - "…".utf8.count
    let kept = prefix { character in
      room -= character.utf8.count
      return room >= 0
    }
    return kept + "…"
  }

  /// Control characters make some parsers give up, so they become visible replacement characters.
  package var displayable: String {
    replacingScalars { scalar in
      if scalar == "\r" { return "" }
      let isControl = scalar.properties.generalCategory == .control && scalar != "\n" && scalar != "\t"
      return isControl || scalar.properties.isNoncharacterCodePoint ? "\u{FFFD}" : nil
    }
  }

  package func splitOnce(at separator: Unicode.Scalar) -> (head: String, tail: String)? {
    guard let index = unicodeScalars.firstIndex(of: separator) else { return nil }
    return (String(unicodeScalars[..<index]), String(unicodeScalars[index...].dropFirst()))
  }

  /// Every piece between separators, empty ones too.
  package func pieces(separatedBy separator: Unicode.Scalar) -> [String] {
    unicodeScalars.split(separator: separator, omittingEmptySubsequences: false).map(String.init)
  }

  package func removingPrefix(_ prefix: String) -> String? {
    utf8.starts(with: prefix.utf8) ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
  }

  package func removingSuffix(_ suffix: String) -> String? {
    guard utf8.reversed().starts(with: suffix.utf8.reversed()) else { return nil }
    return String(decoding: utf8.dropLast(suffix.utf8.count), as: UTF8.self)
  }

  /// Replaces each scalar for which `replacement` has an answer.
  package func replacingScalars(_ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    for scalar in unicodeScalars {
      if let text = replacement(scalar) { result += text } else { result.unicodeScalars.append(scalar) }
    }
    return result
  }

  /// Fills in `%@`, `%d`, `%1$@` and the like from `arguments`. The format is never handed to `printf`.
  package func filling(_ arguments: [String]) -> String {
    var next = 0
    return fillingPlaceholders { position, _ in
      let index = position.map { $0 - 1 } ?? next
      next += 1
      return arguments.indices.contains(index) ? arguments[index] : ""
    }
  }

  /// Replaces each placeholder with what `text` returns for its position, if it gives one, and its letter.
  package func fillingPlaceholders(_ text: (_ position: Int?, _ letter: Character) -> String) -> String {
    var result = ""
    var rest = self[...]
    while let character = rest.popFirst() {
      let flags = character == "%" ? rest.prefix { "0123456789$.lz".contains($0) } : ""
      guard character == "%", let letter = rest.dropFirst(flags.count).first, "@dufi%".contains(letter) else {
        result.append(character)
        continue
      }
      result += letter == "%" ? "%" : text(String(flags).splitOnce(at: "$").flatMap { Int($0.head) }, letter)
      rest = rest.dropFirst(flags.count + 1)
    }
    return result
  }

  /// The text as one word of a shell command.
  package var shellQuoted: String {
    let isPlain = utf8.allSatisfy { $0.isLetterOrDigit || "-_./:=@%+,".utf8.contains($0) }
    return isPlain && !isEmpty ? self : "'" + replacingScalars { $0 == "'" ? #"'\''"# : nil } + "'"
  }

  /// A path as it is written in a URL or a bus address.
  package var percentEncoded: String {
    utf8.map { byte in
      let isPlain = byte.isLetterOrDigit || "-_./".utf8.contains(byte)
      return isPlain ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16)
    }.joined()
  }

  package var isAbsolutePath: Bool { utf8.first == UInt8(ascii: "/") }
  package var lastPathPiece: String { pieces(separatedBy: "/").last ?? self }
  package var parentPath: String { pieces(separatedBy: "/").dropLast().joined(separator: "/").nonEmpty ?? "/" }

  /// In lower case, without the dot.
  package var fileExtension: String {
    lastPathPiece.pieces(separatedBy: ".").dropFirst().last?.lowercased() ?? ""
  }

  /// `" Did you mean 'x'?"` if one of the candidates is a slip of the finger away, else nothing.
  package func suggestion(from candidates: some Sequence<String>) -> String {
    let typed = Array(lowercased().unicodeScalars.prefix(64))
    let scored = candidates.map { candidate in
      let distance = editDistance(typed, Array(candidate.lowercased().unicodeScalars.prefix(64)))
      return (typed.count >= 3 && candidate.hasPrefix(self) ? Swift.min(1, distance) : distance, candidate)
    }
    guard let (distance, nearest) = scored.min(by: <), distance <= (typed.count < 5 ? 1 : 2) else { return "" }
    return " Did you mean \(nearest.quoted)?"
  }
}

/// Insertions, deletions, substitutions and swaps of neighbours.
private func editDistance(_ a: [Unicode.Scalar], _ b: [Unicode.Scalar]) -> Int {
  var rows = [Array(0...b.count)]
  for i in a.indices {
    var row = [i + 1]
    for j in b.indices {
      var best = min(rows[i][j] + (a[i] == b[j] ? 0 : 1), rows[i][j + 1] + 1, row[j] + 1)
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[a.count][b.count]
}

extension [UInt8] {
  /// A program's last words on standard error, if it had any.
  package var lastLine: String? {
    String(decoding: self, as: UTF8.self).trimmed.pieces(separatedBy: "\n").last?.nonEmpty
  }
}

extension UInt8 {
  package var isDigit: Bool { (0x30...0x39).contains(self) }
  package var isLetter: Bool { (0x61...0x7A).contains(self | 0x20) }
  package var isLetterOrDigit: Bool { isDigit || isLetter }
}

extension Int {
  /// "1 day", "2 days".
  package func counting(_ noun: String) -> String {
    "\(self) \(noun)\(self == 1 ? "" : "s")"
  }
}
