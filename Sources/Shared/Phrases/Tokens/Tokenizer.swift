internal import PopcueBasics
internal import PopcueTime

/// Cuts a phrase into tokens. It refuses nothing: what it does not know is a token of the kind `unknown`.
struct Tokenizer {
  private static let zoneAreas: Set<String> = [
    "africa", "america", "antarctica", "arctic", "asia", "atlantic", "australia", "brazil", "canada", "chile", "etc",
    "europe", "indian", "mexico", "pacific", "us",
  ]

  private var scanner: Scanner
  private var tokens: [Token] = []

  static func tokens(in text: String) -> [Token] {
    var tokenizer = Tokenizer(scanner: Scanner(text.plainlyTyped))
    tokenizer.run()
    return tokenizer.tokens
  }

  private mutating func run() {
    while true {
      let isGlued = scanner.take { $0 == UInt8(ascii: " ") }.isEmpty && !tokens.isEmpty
      guard !scanner.isAtEnd else { return }
      if let days = scanner.attempt({ WeekdayInitials.tokens(&$0, isGlued: isGlued) }) {
        tokens += days
        continue
      }
      let start = scanner
      let kind = number() ?? isoLength() ?? dottedHalf() ?? word() ?? mark()
      tokens.append(Token(kind: kind, text: scanner.text(since: start), isGlued: isGlued))
    }
  }

  private mutating func number() -> Token.Kind? {
    guard let digits = scanner.take(while: \.isDigit).nonEmpty else { return nil }
    let value = Int(digits) ?? .max
    let isOrdinal = digits.utf8.count <= 3 && scanner.word { ["st", "nd", "rd", "th"].firstIndex(of: $0) } != nil
    return isOrdinal ? .ordinal(value) : .digits(value)
  }

  private mutating func isoLength() -> Token.Kind? {
    scanner.attempt { Length(iso: &$0) }.map { .isoLength($0) }
  }

  /// `a.m.` or `p.m`.
  private mutating func dottedHalf() -> Token.Kind? {
    scanner.attempt { scanner in
      guard let half = scanner.word({ $0 == "a" ? Keyword.am : $0 == "p" ? .pm : nil }), scanner.skip(".") else {
        return nil
      }
      scanner.skipSpaces()
      guard scanner.word({ $0 == "m" ? true : nil }) != nil else { return nil }
      _ = scanner.skip(".")
      return .keyword(half)
    }
  }

  private mutating func word() -> Token.Kind? {
    guard let word = Self.letters(&scanner) else { return nil }
    if Self.zoneAreas.contains(word), scanner.skip("/") {
      _ = scanner.take { $0.isLetterOrDigit || "/_+-".utf8.contains($0) }
      return .zoneName
    }
    guard let kind = scanner.attempt({ Self.pair(startingWith: word, &$0) }) ?? Lexicon.meaning(of: word) else {
      return .unknown
    }
    skipAbbreviationDot(after: kind)
    return kind
  }

  /// In lower case. Apostrophes and letters of other alphabets belong to the word, so that no part of it is known.
  private static func letters(_ scanner: inout Scanner) -> String? {
    scanner.attempt { scanner in
      let word = scanner.take { $0.isLetter || $0 >= 0x80 || $0 == UInt8(ascii: "'") }
      return word.hasPrefix("'") ? nil : word.lowercased().nonEmpty
    }
  }

  private static func pair(startingWith first: String, _ scanner: inout Scanner) -> Token.Kind? {
    if !scanner.skip("-") { scanner.skipSpaces() }
    return letters(&scanner).flatMap { Lexicon.meaning(of: "\(first) \($0)") }
  }

  /// The dot of `jan.` and `min.`, but not those of `mon..fri` and `1h.5m`.
  private mutating func skipAbbreviationDot(after kind: Token.Kind) {
    var ahead = scanner
    guard ahead.skip(".") else { return }
    let afterDot = ahead
    if ahead.skip(".") { return }
    if case .unit = kind, ahead.integer() != nil { return }
    scanner = afterDot
  }

  private mutating func mark() -> Token.Kind {
    if scanner.skip("..") { return .keyword(.dots) }
    return Lexicon.meaning(of: scanner.takeByte()) ?? .unknown
  }
}

extension String {
  /// With the spaces, dashes, apostrophes and fractions of typeset text made plain, and its invisible marks left out.
  var plainlyTyped: String {
    guard !utf8.allSatisfy({ (0x20..<0x7F).contains($0) }) else { return self }
    return replacingScalars { scalar in
      switch scalar {
      case "‐", "‑", "‒", "–", "—", "−": "-"
      case "‘", "’", "ʼ", "´": "'"
      case "⋅", "·", "•": ", "
      case "½": " 1/2"
      case "¼": " 1/4"
      case "¾": " 3/4"
      default: scalar.properties.isWhitespace ? " " : scalar.properties.generalCategory == .format ? "" : nil
      }
    }
  }
}
