// Times within every hour, in seconds.
extension Cursor {
  /// `:30`, `half past`, `quarter to`, `10 minutes past the hour`, with no hour after them.
  mutating func pastHour() -> Int? {
    // Not the end of "25:00".
    guard next?.isGlued != true || previous?.digits == nil else { return nil }
    if let minute = sixtieth(glued: false) { return minute * 60 + (sixtieth() ?? 0) }
    guard !seesClock else { return nil }
    let count = skip(.half) ? 30 : skip { $0.unit == .quarter } ? 15 : take { $0.number ?? $0.digits }
    guard let minutes = count, (1...59).contains(minutes) else { return nil }
    skip { $0.unit == .minute }
    let isBefore = next?.keyword == .to
    guard skip(anyOf: .past, .to), lookingAhead({ try? $0.clock() }) == nil else { return nil }
    if next?.keyword == .the, peek(1)?.unit == .hour { advance(by: 2) }
    return (isBefore ? 60 - minutes : minutes) * 60
  }

  /// The end of `on the hour` and `on the half hour`.
  mutating func onTheHour() -> Int? {
    guard peek(-2)?.keyword == .on, previous?.keyword == .the else { return nil }
    let isHalf = skip(.half)
    skip(glued: .dash)
    guard take(\.unit) == .hour else { return nil }
    return isHalf ? 1800 : 0
  }
}
