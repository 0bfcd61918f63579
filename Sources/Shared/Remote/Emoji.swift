/// The tags that ntfy draws as emoji.
enum Emoji {
  /// The table is searched where it lies, since a dictionary of it would stay in the waiting service's memory.
  static func named(_ name: String) -> String? {
    table.withUTF8Buffer { bytes in
      var rest = bytes[...]
      func nextWord() -> Slice<UnsafeBufferPointer<UInt8>> {
        let word = rest.prefix { $0 > UInt8(ascii: " ") }
        rest = rest[word.endIndex...].dropFirst()
        return word
      }
      while !rest.isEmpty {
        let (known, emoji) = (nextWord(), nextWord())
        if known.elementsEqual(name.utf8) { return String(decoding: emoji, as: UTF8.self) }
      }
      return nil
    }
  }
}
