internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

private enum CronField {
  case minute, hour, day, month, weekday

  func complaint(about piece: String, range: ClosedRange<Int>) -> String {
    let (least, most) = (range.lowerBound, range.upperBound)
    return switch self {
    case .minute: tr("\(piece.quoted) is not a cron minute: use \(least) to \(most)")
    case .hour: tr("\(piece.quoted) is not a cron hour: use \(least) to \(most)")
    case .day: tr("\(piece.quoted) is not a cron day: use \(least) to \(most)")
    case .month: tr("\(piece.quoted) is not a cron month: use \(least) to \(most)")
    case .weekday: tr("\(piece.quoted) is not a cron weekday: use \(least) to \(most)")
    }
  }
}

extension CalendarRule {
  private static let cronAliases = [
    "@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
  ]

  /// Reads a five-field cron line. Fails, without an error, if the text does not look like one.
  init?(cron text: String) throws {
    let fields = (Self.cronAliases[text] ?? text).split(separator: " ").map(String.init)
    guard fields.count >= 3, fields.prefix(3).allSatisfy(Self.looksLikeField) else { return nil }
    try refuse(unless: fields.count == 5, tr("a cron line has five fields: minute, hour, day, month and weekday"))
    self.init()
    let minutes = try Self.numbers(fields[0], .minute, 0...59)
    let hours = try Self.numbers(fields[1], .hour, 0...23)
    isHourly = hours.count == 24
    times = (isHourly ? [0] : hours).flatMap { hour in minutes.map { hour * 3600 + $0 * 60 } }
    days = try Self.numbers(fields[2], .day, 1...31)
    months = try Self.numbers(fields[3], .month, 1...12, names: \.month)
    weekdays = try Self.numbers(fields[4], .weekday, 0...7, names: \.weekday).map { $0 == 0 ? 7 : $0 }
    matchesDayOrWeekday = !fields[2].hasPrefix("*") && !fields[4].hasPrefix("*")
    shortMonth = .skip
    tidy()
  }

  /// Not `1,` or `-`, which are pieces of `1, 3, 5 pm` and `9 - 5`.
  private static func looksLikeField(_ text: String) -> Bool {
    let isOpenEnded = text.hasSuffix(",") || text.hasSuffix("-")
    return !isOpenEnded && text.utf8.allSatisfy { $0.isDigit || "*/,-".utf8.contains($0) }
  }

  private static func numbers(
    _ field: String, _ kind: CronField, _ range: ClosedRange<Int>, names: (Token) -> Int? = { _ in nil }
  ) throws -> [Int] {
    let numbers = try field.pieces(separatedBy: ",").flatMap { piece in
      var scanner = Scanner(piece)
      func number() -> Int? {
        scanner.integer(in: range)
          ?? scanner.word { Lexicon.meaning(of: $0).flatMap { names(Token(kind: $0, text: "", isGlued: true)) } }
      }
      let isStar = scanner.skip("*")
      var first = isStar ? range.lowerBound : number()
      let isRange = !isStar && scanner.skip("-")
      var last = isRange ? number() : first
      let isStepped = scanner.skip("/")
      let step = isStepped ? scanner.integer(in: 1...60) : 1
      if isStar || (isStepped && !isRange) { last = range.upperBound }
      if kind == .weekday, isRange, first == 7 { first = 0 }
      guard let first, let last, let step, first <= last, scanner.isAtEnd else {
        throw Refusal(.invalid, kind.complaint(about: piece, range: range))
      }
      return stride(from: first, through: last, by: step)
    }
    return Set(numbers).sorted()
  }
}
