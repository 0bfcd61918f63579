internal import PopcueBasics
internal import PopcueModel

/// What a whole phrase says, before the current time and zone are applied. So whether it parses depends on neither.
///
/// A reader that meets two readings throws both, as whole phrases. Each is then parsed in turn. If one is left it is the
/// meaning, and otherwise those that parse become the suggestions.
protocol Phrase {
  /// The word that it follows: "in", "at" or "every".
  static var lead: String { get }
  /// What a message calls its text, when that is too long: "the spelling of a time".
  static var spellingLabel: String { get }
  static var examples: String { get }

  /// What comes before the reason for a refusal: "cannot read 'x' as a time".
  static func cannotRead(_ text: String) -> String

  /// Gives every token a meaning, or throws a ``Refusal``.
  init(_ tokens: [Token]) throws
}

extension Phrase {
  /// Each ambiguous part doubles the readings to try.
  private static var mostAmbiguousParts: Int { 3 }

  /// The only reading of `text`. A failure quotes it, and suggests only phrases that parse.
  init(reading text: String) throws {
    try Limits.check(text, Self.spellingLabel, bytes: Limits.phraseBytes)
    let tokens = Self.tokens(typed: text)
    do {
      self = try Self.parse(tokens)
    } catch let refusal as Refusal {
      throw Self.explain(refusal, of: tokens).at(Self.cannotRead(text))
    }
  }

  /// The only reading of `tokens`, or a ``Refusal``.
  static func parse(_ tokens: [Token]) throws -> Self {
    do {
      return try Self(tokens)
    } catch var refusal as Refusal where refusal.kind == .ambiguous {
      let readings = try readings(of: refusal, depth: 1)
      if readings.count == 1 { return readings[0].phrase }
      // With no reading at all, the fault lies elsewhere.
      if readings.isEmpty, let text = refusal.suggestions.first { _ = try parse(Tokenizer.tokens(in: text)) }
      refusal.suggestions = readings.map(\.text)
      throw refusal
    }
  }

  static func parses(_ text: String) -> Bool {
    (try? parse(Tokenizer.tokens(in: text))) != nil
  }

  private static func readings(of refusal: Refusal, depth: Int) throws -> [(text: String, phrase: Self)] {
    guard depth <= mostAmbiguousParts else { throw Refusal(.invalid, refusal.reason) }
    return try refusal.suggestions.flatMap { text -> [(text: String, phrase: Self)] in
      do {
        return [(text, try Self(Tokenizer.tokens(in: text)))]
      } catch let inner as Refusal {
        return inner.kind == .ambiguous ? try readings(of: inner, depth: depth + 1) : []
      }
    }
  }

  private static func explain(_ refusal: Refusal, of tokens: [Token]) -> Failure {
    var refusal = refusal
    if case .stray(let index) = refusal.kind, tokens.indices.contains(index), tokens[index].kind == .unknown,
      let word = Lexicon.correction(of: tokens[index].text)
    {
      refusal.suggestions = [tokens.text(replacing: index..<index + 1, with: word)]
    }
    refusal.suggestions = refusal.suggestions.filter(parses)
    var failure = refusal.failure
    if refusal.suggestions.isEmpty, !refusal.concernsTime { failure.message += " " + examples }
    return failure
  }
}
