internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension Int {
  /// Seconds into the day, from `14:00`, `5.30pm`, `noon` and the like.
  package init(timeOfDay spelling: String) throws {
    try Limits.check(spelling, tr("the time"), bytes: Limits.phraseBytes)
    var cursor = Cursor(MomentPhrase.tokens(typed: spelling))
    cursor.skip(.at)
    guard let clock = try? cursor.clock(), cursor.isAtEnd else {
      throw Failure(.invalid, tr("\(spelling.quoted) is not a time of day, such as 17:30 or 5:30pm"))
    }
    if clock.isUnclear(in: .alone) { throw Failure(clock.doubt(in: cursor.tokens), about: spelling) }
    self = clock.seconds % secondsPerDay
  }
}
