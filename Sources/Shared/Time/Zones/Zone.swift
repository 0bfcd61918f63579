package import PopcueBasics

/// The rules of a time zone, as they were when it was loaded.
///
/// Popcue reads tzdata itself. libc evaluates one zone per process, Foundation needs ICU for named zones, and
/// `GTimeZone` caches a replaced file and mishandles Dublin's negative summer time. A static Foundation with
/// ICU is 58 MB, and its rules are frozen.
package struct Zone: Equatable, Sendable {
  package struct Period: Equatable, Sendable {
    /// Seconds ahead of UTC.
    package var offset: Int
    package var abbreviation: String
  }

  package static let utc: Zone = Zone(initial: Period(offset: 0, abbreviation: "UTC"))

  var initial: Period
  /// Unix seconds, ascending, at which each of `periods` begins.
  var transitions: [Int] = []
  var periods: [Period] = []
  /// Applies from the last transition on.
  var posixRule: PosixTZRule?

  /// Differs between zones whose rules differ, and is the same from one run to the next.
  package var fingerprint: String {
    let probes = transitions + stride(from: 2_200_000_000, to: 2_232_000_000, by: secondsPerDay)
    let hash = probes.reduce(UInt64(17)) { hash, second in
      (hash ^ UInt64(truncatingIfNeeded: second &* 31 &+ period(atUnixSecond: second).offset)) &* 0x100_0000_01B3
    }
    return String(hash, radix: 16)
  }

  package func period(at instant: Instant) -> Period {
    period(atUnixSecond: instant.unixSeconds)
  }

  package func wallTime(at instant: Instant) -> WallTime {
    WallTime(seconds: instant.unixSeconds + period(at: instant).offset)
  }

  /// When the clock shows `wall`: twice in a repeated hour, else once. A skipped time moves on by the gap.
  package func instants(at wall: WallTime) -> (first: Instant, second: Instant?) {
    Self.instants(at: wall) { period(atUnixSecond: $0).offset }
  }

  /// The same for any clock whose offset from UTC is known at each Unix second.
  package static func instants(at wall: WallTime, offset: (Int) -> Int) -> (first: Instant, second: Instant?) {
    let offsets = [-1, 1].map { offset(wall.seconds + $0 * secondsPerDay) }
    let fits = offsets.filter { offset(wall.seconds - $0) == $0 }
    let first = Instant(unixSeconds: wall.seconds - (fits.max() ?? offsets[0]))
    let last = Instant(unixSeconds: wall.seconds - (fits.min() ?? offsets[0]))
    return (first, last == first ? nil : last)
  }

  /// The offset that holds throughout a day, unless the clock changes near it.
  func steadyOffset(onDay day: Int) -> Int? {
    let offset = period(atUnixSecond: (day - 1) * secondsPerDay).offset
    return offset == period(atUnixSecond: (day + 2) * secondsPerDay).offset ? offset : nil
  }

  private func period(atUnixSecond second: Int) -> Period {
    let passed = transitions.countUpTo(second)
    if passed == transitions.count, let posixRule { return posixRule.period(atUnixSecond: second) }
    return passed == 0 ? initial : periods[passed - 1]
  }
}

extension [Int] {
  /// How many of these ascending numbers are at most `limit`.
  func countUpTo(_ limit: Int) -> Int {
    var range = indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = self[middle] <= limit ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }
}
