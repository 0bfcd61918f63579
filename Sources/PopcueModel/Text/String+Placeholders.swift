extension String {
  /// Fills in `%@`, `%d`, `%1$@` and the like from `arguments`. The format is never handed to `printf`.
  package func filling(_ arguments: [String]) -> String {
    var next = 0
    // A short format can name one long argument many times. No text of a notification may be near this long.
    var room = 16 * Limits.bodyBytes
    return fillingPlaceholders { position, _ in
      let index = position.map { $0 - 1 } ?? next
      next += 1
      guard arguments.indices.contains(index), room > 0 else { return "" }
      room -= arguments[index].utf8.count
      return arguments[index]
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
}
