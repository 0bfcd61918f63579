// These helpers work on scalars or bytes, because a combining mark would hide a separator inside one `Character`.
extension String {
  package var nonEmpty: String? { isEmpty ? nil : self }

  package var trimmed: String {
    var scalars = unicodeScalars.drop(while: \.properties.isWhitespace)
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    return String(scalars)
  }

  package func splitOnce(at separator: Unicode.Scalar) -> (head: String, tail: String)? {
    guard let index = unicodeScalars.firstIndex(of: separator) else { return nil }
    return (String(unicodeScalars[..<index]), String(unicodeScalars[index...].dropFirst()))
  }

  /// Every piece between separators, empty ones too.
  package func pieces(separatedBy separator: Unicode.Scalar) -> [String] {
    unicodeScalars.split(separator: separator, omittingEmptySubsequences: false).map(String.init)
  }

  package var withoutFinalLineEnding: String { removingSuffix("\r\n") ?? removingSuffix("\n") ?? self }

  package func removingPrefix(_ prefix: String) -> String? {
    utf8.starts(with: prefix.utf8) ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
  }

  package func removingSuffix(_ suffix: String) -> String? {
    guard utf8.reversed().starts(with: suffix.utf8.reversed()) else { return nil }
    return String(decoding: utf8.dropLast(suffix.utf8.count), as: UTF8.self)
  }

  /// Replaces each scalar for which `replacement` returns a string.
  package func replacingScalars(_ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    for scalar in unicodeScalars {
      if let text = replacement(scalar) { result += text } else { result.unicodeScalars.append(scalar) }
    }
    return result
  }
}
