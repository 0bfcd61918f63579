import PopcueTestSupport

/// The pieces of phrases, in the many ways that people spell them.
extension SeededGenerator {
  private static let weekdays = ["mon", "tuesday", "wed", "thurs", "friday", "sat", "sunday"]
  private static let months = ["jan", "february", "mar", "april", "may", "jul", "sept", "december"]

  mutating func clock() -> String {
    let hour = number(1..<12)
    let minute = pick(["00", "05", "30", "59"])
    return pick([
      "\(number(0..<24)):\(minute)", "\(hour)pm", "\(hour):\(minute) a.m.", "\(hour).\(minute)pm",
      "at \(hour + 12)h\(minute)", "noon", "quarter to \(hour) pm", "half past seven in the evening", "\(hour) o'clock",
    ])
  }

  mutating func window() -> String {
    pick(["9:00-17:00", "3-5pm", "from 11am to 2pm", "22:00-02:00", "between 8 and 18", "9pm-6am"])
  }

  mutating func day() -> String {
    let weekday = pick(Self.weekdays)
    let month = pick(Self.months)
    let day = number(13..<21)
    return pick([
      weekday, "next \(weekday)", "\(weekday) of next week", "tomorrow", "day after tomorrow", "the \(day)th",
      "\(month) \(day)", "\(day)th of \(month)", "\(month) \(day), 2028", "\(day).3.", "3/\(day)/28", "2027-05-\(day)",
      "end of month", "first \(weekday) of \(month)", "two weeks from tomorrow", "in 3 days", "friday jan 15",
    ])
  }

  mutating func ruleDays() -> String {
    let weekday = pick(Self.weekdays)
    let other = pick(Self.weekdays)
    let month = pick(Self.months)
    let day = number(4..<21)
    let days = pick([
      "day", "weekdays", weekday, "\(weekday)-\(other)", "\(weekday)/\(other)", "\(number(2..<9)) days",
      "other \(weekday)", "month on the \(day)th", "last day of the month", "2nd last day of the month",
      "3rd \(weekday)", "2nd and 4th \(weekday)", "last \(weekday) in \(month)", "last working day",
      "first business day of the quarter", "\(month) \(day)", "quarter on the \(day)th",
      "\(number(2..<30)) months on the \(day)th", "\(weekday) the 13th", "\(weekday) and the \(day)th",
    ])
    return days + (oneIn(3) ? " except " + pick(["august", "dec 24-26", "2027-03-15", "the 1st", "5th monday"]) : "")
  }

  mutating func ruleTimes() -> String {
    pick([clock(), clock(), "\(clock()) and 23:30", "every \(pick(["20m", "hour", "2 hours"])) \(window())", "morning"])
  }

  mutating func rule() -> String {
    let cron = [["*/5", "0", "1,31"], ["*", "9-17", "3"], ["*", "1,15"], ["*", "1-6"], ["*", "1-5", "0"]]
    return pick([
      "\(ruleDays()) \(ruleTimes())", "\(ruleDays()) \(ruleTimes())", ruleDays(),
      "\(ruleDays()) \(ruleTimes()); \(ruleDays()) \(ruleTimes())", "mon-thu \(clock()), fri \(clock())",
      pick(["\(number(1..<900))m", "\(number(1..<5)) weeks", "hour at :\(number(10..<60))"]),
      cron.map { pick($0) }.joined(separator: " "),
    ])
  }

  /// A command and its phrase, which has one reading.
  mutating func plainTime() -> (command: String, phrase: String) {
    while true {
      let (command, days, times) = pieces()
      let short: [(String, String)] = [
        ("in", pick(["10m", "20 minutes", "an hour", "2 hours", "3 days", "two weeks", "1h30"])),
        (
          "at",
          pick(["tomorrow", "friday", "on monday", "tonight", "at noon", "5pm", "at 18:00", "march 3", "on the 15th"])
        ),
        ("every", pick(["day", "monday", "2 hours", "week", "weekday 9:30", "MWF 7am", "saturday evening"])),
      ]
      let time = oneIn(2) ? pick(short) : (command, "\(days) \(times)")
      if (try? Understanding(time.0, time.1)) != nil { return time }
    }
  }

  /// Many have a number, a name or a day in them.
  mutating func title() -> String {
    let verbs = ["call", "Buy", "Read", "pay", "Book", "Watch", "email", "Prepare", "check", "Order", "text", "Cancel"]
    let things = [
      "Bob", "Jan", "May", "April", "Dawn", "Marc", "1984", "2 tickets", "1800 screws", "the Sunday court", "mum",
      "The 5th Wave", "the weekly report", "room 101", "PR #1230", "the second draft", "sun cream", "dairy", "rent",
      "the night bus", "March invoice", "the match", "the 2026 taxes", "Victoria", "$12.50 to Ben",
    ]
    let whole = [
      "Dentist", "Fly to Sydney", "May's birthday", "Fix #42", "Friday report", "Morning run", "1:1 with Maria",
      "Run 5k",
      "Movie night", "SAT prep", "First aid course", "Time sheet", "Start the dishwasher", "20 minute meditation",
      "Repeat prescription", "Paris trip planning", "Day care", "Take 2 pills", "A word with Sam", "Last will",
      "Q4 review",
    ]
    return oneIn(2) ? pick(whole) : "\(pick(verbs)) \(pick(things))"
  }

  /// A command, and two pieces that make its phrase in either order.
  mutating func pieces() -> (command: String, days: String, times: String) {
    guard oneIn(2) else { return ("every", ruleDays(), ruleTimes()) }
    let zone = oneIn(4) ? " " + pick(["UTC", "GMT-3", "Europe/London", "JST"]) : ""
    return ("at", day(), pick([clock(), clock(), window(), "evening"]) + zone)
  }
}
