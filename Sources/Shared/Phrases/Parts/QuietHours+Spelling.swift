internal import PopcueBasics
package import PopcueModel
internal import PopcueTime

extension QuietHours.Daily {
  /// Reads `22:00-7:00`, `10pm to 7am` and the like. `nil` if the text is no range of times of day.
  package init?(spelling: String) throws {
    guard spelling.utf8.count <= Limits.phraseBytes else { return nil }
    var cursor = Cursor(Tokenizer.tokens(in: spelling))
    guard let written = try? cursor.clockRange(), cursor.isAtEnd else { return nil }
    // Elsewhere "11:00-07:00" is a working day. Digits here are as they stand, since quiet hours are mostly at night.
    let range = written.start.half == nil && written.end.half == nil ? written : written.settled
    self.init()
    start = range.start.seconds % secondsPerDay
    end = range.end.seconds % secondsPerDay
    guard written.start.isOpen, written.end.isOpen, written.start.readings != written.end.readings,
      written.start.isUnclear(in: .alone) || written.end.isUnclear(in: .alone) || end < start
    else { return }
    throw Failure(Self.doubt(about: written), about: spelling)
  }

  /// `11-7` is one of two spells that are twelve hours apart. A long one is likelier a night, and a short one a nap.
  private static func doubt(about range: ClockRange) -> Advice {
    let length = (range.end.readings[0] - range.start.readings[0]).flooredRemainder(secondsPerDay / 2)
    func takesInNight(_ start: Int) -> Bool { (3 * 3600 - start).flooredRemainder(secondsPerDay) <= length }
    let starts = range.start.readings
    let spells = (takesInNight(starts[0]) == (length >= 4 * 3600) ? starts : starts.reversed()).map { start in
      [start, (start + length) % secondsPerDay].map(Vocabulary.shortClock).joined(separator: "-")
    }
    return Advice(tr("it could be by day or by night"), try: spells)
  }
}
