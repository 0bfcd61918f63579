internal import PopcueBasics
internal import PopcueTime

/// Finds the other readings of a moment that has been given a day and a time.
struct MomentDoubts {
  /// The hours that are offered for a day that was named without one.
  private static let usualHours: [Int] = [9, 12, 15, 18, 20, 22]

  let phrase: MomentPhrase
  let setting: Setting
  let now: WallTime
  /// What it was given, before any shift.
  let day: Int
  let seconds: Int
  /// Its words fit today, even if it was given a later day.
  let mayBeToday: Bool

  /// One is enough, since each of its spellings is read in turn, and may raise the next.
  var first: Advice? { offsetOrRange ?? nextWeekday ?? halfOfDay ?? hourOfToday ?? todayOrLater }

  private var tokens: [Token] { phrase.tokens }

  /// `22:00-02:00`.
  private var offsetOrRange: Advice? {
    guard phrase.time.hasDoubtfulOffset, let zone = phrase.time.zone, case .offset(let offset) = zone.kind else {
      return nil
    }
    return Advice(
      tr("\(tokens[zone.tokens].text.quoted) could be the end of a range or an offset from UTC"),
      try: ["", " " + Zone.words(forOffset: offset)].map { tokens.text(replacing: zone.tokens, with: $0) })
  }

  /// "Next friday" is this week's to some people, and next week's to others. Few would call tomorrow so.
  private var nextWeekday: Advice? {
    let words = phrase.day.weekdayTokens
    guard let weekday = phrase.day.weekday, !phrase.day.namesDay, tokens[words].first?.keyword == .next,
      weekday > CivilDate.weekday(ofDay: now.day) || day == now.day + 1
    else { return nil }
    let dates = (day - now.day > 2 ? [day, day + 7] : [day + 7, day]).map(CivilDate.init(dayNumber:))
    return Advice(
      tr("\(tokens[words].text.quoted) could be the coming one or the one after"),
      try: dates.map { tokens.text(replacing: words, with: WrittenDate(month: $0.month, day: $0.day).words) })
  }

  private var halfOfDay: Advice? {
    guard let clock = phrase.time.openClock else { return nil }
    let (morning, evening) = (clock.readings[0], clock.readings[1])
    if phrase.day.daysAhead == 0, phrase.shift == nil, setting != .bound, morning <= now.time { return nil }
    let namesDay = !phrase.day.isEmpty || phrase.shift?.length.isWholeDays == true
    // The rival of a noon that has passed is the midnight at the end of today.
    let isLaterToday = morning < 3600 ? clock.style == .spoken && evening <= now.time : (morning..<evening) ~= now.time
    let mayBeLaterToday = !namesDay && isLaterToday && (setting.isSentence || clock.style == .spoken)
    guard clock.isUnclear(in: setting) || mayBeLaterToday || phrase.time.range?.mayLastAllDay == true else {
      return nil
    }
    return clock.doubt(in: tokens, likelier: setting == .sentence(.am) || morning < 3600 ? .am : .pm)
  }

  /// `today`, and today's date once the usual hour has passed.
  private var hourOfToday: Advice? {
    guard phrase.time.isEmpty, phrase.shift == nil, !phrase.saysNow, setting != .bound, day == now.day,
      phrase.day.daysAhead == 0 || seconds <= now.time
    else { return nil }
    return Advice(tr("it does not say at what time"), try: laterToday, template: "today at " + Advice.gap)
  }

  /// `jan 6` or `wednesday` on that day, once its time has passed.
  private var todayOrLater: Advice? {
    guard mayBeToday, day > now.day, phrase.shift == nil, !phrase.saysNow,
      phrase.day.dayOfMonth != nil || phrase.time.isEmpty
    else { return nil }
    let zone = phrase.time.zone.map { " " + tokens[$0.tokens].text } ?? ""
    let time = WallTime(day: day, time: seconds)
    let later = time.date.iso + (phrase.time.isEmpty ? "" : " " + time.clock) + zone
    let reason = tr("that is today, but \(DateStyle.current.clock(seconds)) has passed")
    guard setting != .bound else { return Advice(reason, try: ["today", later]) }
    let today = Array(laterToday.prefix(2))
    let isTodayLikelier = phrase.day.dayOfMonth != nil && phrase.time.isEmpty
    return Advice(reason, try: isTodayLikelier ? today + [later] : [later] + today, template: "today at " + Advice.gap)
  }

  /// The next full hour, and the usual ones after it.
  private var laterToday: [String] {
    let next = max(now.time / 3600 + 1, Self.usualHours[0])
    let times = ([next] + Self.usualHours.filter { $0 > next }).prefix(4).map { min($0 * 3600, secondsPerDay - 60) }
    return times.map { "today at " + Vocabulary.shortClock($0) }
  }
}
