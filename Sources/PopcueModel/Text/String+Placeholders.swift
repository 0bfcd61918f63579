/// Such as `%2$.1f` in a format.
package struct Placeholder {
  /// What stands between the percent sign and the letter.
  package let flags: String
  package let letter: Character

  /// Of its argument, if it names one.
  package var index: Int? { flags.splitOnce(at: "$").flatMap { UInt16($0.head) }.map { Int($0) - 1 } }
}

extension String {
  /// Fills in `%@`, `%d`, `%1$@` and the like from `arguments`. The format is never handed to `printf`.
  package func filling(_ arguments: [String]) -> String {
    var next = 0
    // A short format can name one long argument many times. No text of a notification may be near this long.
    var room = 16 * Limits.bodyBytes
    return fillingPlaceholders { placeholder in
      let index = placeholder.index ?? next
      next += 1
      guard arguments.indices.contains(index), room > 0 else { return "" }
      room -= arguments[index].utf8.count
      return arguments[index]
    }
  }

  /// Replaces each placeholder that ends in one of `letters` with what `text` returns for it.
  package func fillingPlaceholders(letters: String = "@dufi", _ text: (Placeholder) -> String) -> String {
    var result = ""
    var rest = self[...]
    while let character = rest.popFirst() {
      let flags = character == "%" ? rest.prefix { "0123456789$.-+#hlqtz".contains($0) } : ""
      guard character == "%", let letter = rest.dropFirst(flags.count).first, letter == "%" || letters.contains(letter)
      else {
        result.append(character)
        continue
      }
      result += letter == "%" ? "%" : text(Placeholder(flags: String(flags), letter: letter))
      rest = rest.dropFirst(flags.count + 1)
    }
    return result
  }
}
