extension String {
  /// A 12-letter hash of the text: FNV-1a, mixed once more so that every letter depends on the last byte. Digests are
  /// stored, so the algorithm must never change.
  package var digest: String {
    let hash = utf8.reduce(UInt64(0xCBF2_9CE4_8422_2325)) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    let mixed = (hash ^ hash >> 32) &* 0x9E37_79B9_7F4A_7C15
    return String(decoding: (1...12).map { plainAlphabet[Int(mixed >> (64 - 5 * $0) & 31)] }, as: UTF8.self)
  }
}
