internal import PopcueBasics

/// A placeholder in a format, such as `%2$.1f`.
package struct Placeholder {
  /// What stands between the percent sign and the letter.
  package let flags: String
  package let letter: Character

  /// The index of the placeholder's argument, from 0, if the placeholder gives one.
  package var index: Int? { flags.splitOnce(at: "$").flatMap { UInt16($0.head) }.map { Int($0) - 1 } }
}

extension String {
  /// Fills in `%@`, `%d`, `%1$@` and the like from `arguments`. The format is never handed to `printf`.
  package func filling(_ arguments: [String]) -> String {
    var next = 0
    // A short format can name one long argument many times, so the result is capped. No valid text of a notification
    // comes near the cap.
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
    // The format is read by scalar, since a combining mark or a joiner after a placeholder would form one character
    // with the placeholder's letter.
    var rest = unicodeScalars[...]
    while let scalar = rest.popFirst() {
      let flags = rest.prefix { scalar == "%" && "0123456789$.-+#hlqtz".unicodeScalars.contains($0) }
      guard scalar == "%", let letter = rest[flags.endIndex...].first,
        letter == "%" || letters.unicodeScalars.contains(letter)
      else {
        result.unicodeScalars.append(scalar)
        continue
      }
      result += letter == "%" ? "%" : text(Placeholder(flags: String(flags), letter: Character(letter)))
      rest = rest[flags.endIndex...].dropFirst()
    }
    return result
  }
}
