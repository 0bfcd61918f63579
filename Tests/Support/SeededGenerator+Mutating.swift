extension SeededGenerator {
  private static let awkward = [
    "0", "-1", "60", "99", "9999", "2147483648", "9007199254740991", "9223372036854775807", "-9223372036854775808",
    "1e308",
    "1e-320", "nan", "", "\0", "\u{301}", "👨‍👩‍👧", "٣", "-", ":", ",", "/", "*", "\"", "{", "[", "%", " ", "=", ".", "null",
    "true",
  ]

  package mutating func mutate(_ text: String, splicing samples: [String]) -> String {
    var scalars = Array(text.unicodeScalars)
    for _ in 0..<number(1..<3) {
      var start = number(0..<scalars.count + 1)
      var end = min(scalars.count, start + number(0..<4))
      // Numbers are where the overflows are.
      if oneIn(2), let digit = scalars[start...].firstIndex(where: \.properties.isASCIIHexDigit) {
        start = digit
        end = scalars[digit...].firstIndex { !$0.properties.isASCIIHexDigit } ?? scalars.count
      }
      let other = pick(samples).dropFirst(number(0..<20)).prefix(number(0..<12))
      scalars.replaceSubrange(start..<end, with: (oneIn(4) ? String(other) : pick(Self.awkward)).unicodeScalars)
    }
    return String(String.UnicodeScalarView(scalars))
  }
}
