// Pango wraps at words and, failing that, at characters. The second step takes seconds for a few thousand letters.
extension String {
  /// It is best wrapped at characters throughout.
  var hasEndlessWord: Bool {
    utf8.count > 1000 && utf8.split { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\n") }.contains { $0.count > 1000 }
  }

  /// With invisible places to break in its long words. For text that cannot be copied.
  package var breakable: String {
    var result = ""
    var run = 0
    for character in self {
      run = character.isWhitespace ? 0 : run + 1
      if run > 30, run % 10 == 1 { result.append("\u{200B}") }
      result.append(character)
    }
    return result
  }
}
