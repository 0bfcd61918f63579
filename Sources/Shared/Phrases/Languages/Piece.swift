internal import PopcueBasics
internal import PopcueTime

/// A word, a number or a mark of a text in another language, on its way into English.
struct Piece: Sendable {
  enum Standing: Sendable {
    case unknown
    /// It has an English meaning, which holds only if a rule finds it.
    case pending
    case english
  }

  /// The English. For an unknown piece, it is the folded word.
  private(set) var text: String
  private(set) var tokens: [Token] = []
  var standing: Standing = .unknown
  var typed: String
  /// No space comes before it.
  var isGlued: Bool
  /// The words of the text that it comes from.
  var words: Range<Int>
  /// Set if it is a time of day, to which a rule may add minutes.
  private(set) var clock: Clock?

  init(typed: String, isGlued: Bool, words: Range<Int>) {
    self.typed = typed
    self.isGlued = isGlued
    self.words = words
    text = typed.folded
    if typed.first?.isLetter != true { mean(typed) }
  }

  mutating func mean(_ english: String, standing: Standing = .english) {
    text = english
    tokens = Tokenizer.tokens(in: english)
    self.standing = standing
    clock = Clock(digits: english, mark: ":")
  }

  mutating func mean(_ clock: Clock) {
    mean(clock.spelling)
    self.clock = clock
  }

  /// It starts with a digit as it was typed.
  var isInDigits: Bool { typed.utf8.first?.isDigit == true }
  /// A hyphen or an apostrophe inside a word.
  var isJoint: Bool { isGlued && (typed == "-" || typed == "'") }
  /// The grammar knows all of it. Other English, such as "dinner", only says what a title is about.
  var isTimeWord: Bool { standing != .unknown && !tokens.contains { $0.kind == .unknown } }

  /// What a table has these pieces under.
  static func key(of pieces: some Sequence<Piece>) -> String {
    pieces.filter { !$0.isJoint }.map(\.typed.folded).joined(separator: " ")
  }

  /// Cuts up one word of a text. Digits with marks between them, such as `9:30`, `1,5` and `24.12.`, stay whole.
  static func pieces(in text: String, word: Int) -> [Piece] {
    var rest = text.plainlyTyped[...]
    var pieces: [Piece] = []
    var isGlued = false
    while let first = rest.first {
      let run =
        first.isLetter ? rest.prefix(while: \.isLetter) : first.isDigit ? figure(starting: rest) : rest.prefix(1)
      if first != " " { pieces.append(Piece(typed: String(run), isGlued: isGlued, words: word..<word + 1)) }
      isGlued = first != " "
      rest = rest[run.endIndex...]
    }
    return pieces
  }

  private static func figure(starting text: Substring) -> Substring {
    var end = text.prefix(while: \.isDigit).endIndex
    while let mark = text[end...].first {
      let digits = text[end...].dropFirst().prefix(while: \.isDigit)
      // A comma before more digits than one makes a list.
      guard !digits.isEmpty, ":./".contains(mark) || (mark == "," && digits.count == 1) else { break }
      end = digits.endIndex
    }
    let endsDate = text[end...].first == "." && text[..<end].count { $0 == "." } == 1
    return endsDate ? text[...end] : text[..<end]
  }
}

extension Piece {
  /// A time of day, as an hour and the minutes before or after it.
  struct Clock: Sendable {
    let hour: Int
    var minutes: Int = 0
    /// Its hour has a leading zero, which rules out the afternoon.
    let isPadded: Bool
    /// It is in words, and so on the 12-hour clock.
    var isSpoken: Bool = false

    /// The hour that a number names, or the time that `9:30` or `9.30` does.
    init?(_ piece: Piece) {
      if let clock = piece.clock ?? Clock(digits: piece.text, mark: ".") {
        self = clock
      } else {
        guard let number = Int(piece.text), (0...24).contains(number) else { return nil }
        (hour, isPadded, isSpoken) = (number, piece.text.hasPrefix("0"), !piece.isInDigits)
      }
    }

    fileprivate init?(digits text: String, mark: Character) {
      let parts = text.split(separator: mark)
      guard parts.count == 2, parts[1].count == 2, let hour = Int(parts[0]), let minutes = Int(parts[1]),
        (0...24).contains(hour), (0...59).contains(minutes)
      else { return nil }
      (self.hour, self.minutes, isPadded) = (hour, minutes, text.hasPrefix("0"))
    }

    fileprivate var spelling: String {
      guard isSpoken, (1...12).contains(hour), abs(minutes) < 60 else {
        let seconds = (hour * 60 + minutes) * 60
        return Vocabulary.clock(
          seconds == secondsPerDay ? seconds : seconds.flooredRemainder(secondsPerDay), padded: isPadded)
      }
      return minutes == 0 ? "\(hour) o'clock" : "\(abs(minutes)) minutes \(minutes < 0 ? "to" : "past") \(hour)"
    }
  }
}

extension Character {
  fileprivate var isDigit: Bool { asciiValue?.isDigit == true }
}

extension String {
  private static let plainLetters: [Unicode.Scalar: String] = Dictionary(
    uniqueKeysWithValues: zip("àáâäçèéêëìíîïñòóôöùúûüºª".unicodeScalars, "aaaaceeeeiiiinoooouuuuoa".map(String.init))
      + [("ß", "ss")])

  /// In lower case and without accents, whether those were typed with their letters or after them.
  var folded: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return lowercased() }
    return lowercased().replacingScalars { (0x300...0x36F).contains($0.value) ? "" : Self.plainLetters[$0] }
  }
}
