package import PopcueBasics
package import PopcueModel

extension EventTimes {
  /// `14:00–14:30`, with the day if that is not the day of `now`.
  ///
  /// A popup may stay up for hours, so this never says how long is left.
  package func inWords(now: Instant, zone: Zone, wording: (any DateWording)? = nil) -> String {
    let wording = wording ?? zone
    let day = { (date: Instant) in wording.day(of: date, now: now) }
    let first = isAllDay ? day(start) : wording.brief(start, now: now)
    guard kind == .event else { return tr("Due \(first)") }
    guard isAllDay else { return end > start ? tr("\(first)–\(wording.brief(end, now: start))") : first }
    // Noon of the last day is that day whatever the clocks have done since the first.
    let last = day(max(start, end - .hours(12)))
    return last == first ? tr("\(first), all day") : tr("\(first) – \(last)")
  }
}
