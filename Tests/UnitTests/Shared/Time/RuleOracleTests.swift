import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueTestSupport
import PopcueTime
import Testing

/// Each rule is written twice: in words, and in iCalendar's terms for python-dateutil.
struct RuleOracleTests {
  private static let zones = [
    "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "America/Santiago", "Africa/Cairo", "Asia/Kolkata",
  ]
  private static let names = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
  private static let codes = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
  private static let datesEach = 30

  @Test func rulesAgreeWithDateutilAcrossClockChanges() throws {
    var random = SeededGenerator()
    var lines: [String] = []
    var found: [(rule: String, dates: String)] = []
    for _ in 0..<rounds(300, soak: 10_000) {
      let name = random.pick(Self.zones)
      let zone = try Zone(named: name)
      // Shortly before the months in which these zones change their clocks.
      let date = CivilDate(
        year: random.number(2027..<2032), month: random.pick([3, 4, 9, 10]), day: random.number(1..<29))
      let start = WallTime(day: date.dayNumber, time: 12 * 3600 + 60)
      let (words, sets) = Self.rule(startingOn: date, &random)
      let now = zone.instants(at: start).first
      var schedule = Schedule()
      schedule.trigger = try Trigger(rule: words, start: now, zone: zone)
      schedule.repeats = true
      let dates = schedule.dates(from: now, count: Self.datesEach, in: zone)
      found.append(("\(words), in \(name) from \(date.iso)", dates.map { "\($0.unixSeconds)" }.joined(separator: " ")))
      lines.append(([name, start.iso, "\(Self.datesEach)"] + sets).joined(separator: "\t"))
    }
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.write(lines.joined(separator: "\n"), to: "rules")
    let expected = try box.run("$CHECKOUT/Tests/Tools/rrule-dates <rules", within: .minutes(10)).lines
    try #require(expected.count == found.count)
    for ((rule, dates), expected) in zip(found, expected) { #expect(dates == expected, "\(rule)") }
  }

  private static func rule(startingOn date: CivilDate, _ random: inout SeededGenerator) -> (String, sets: [String]) {
    let hour = random.pick([0, 1, 2, 3, 9, 23])
    let minute = random.pick([15, 30])
    let clock = "\(hour < 10 ? "0" : "")\(hour):\(minute)"
    let weekday = random.number(0..<7)
    let (name, code) = (names[weekday], codes[weekday])
    let (nextName, nextCode) = (names[(weekday + 1) % 7], codes[(weekday + 1) % 7])
    let day = random.number(4..<21)
    let months = random.pick([5, 7, 18, 24])
    let first = CivilDate(year: date.year, month: date.month, day: 1).iso.filter(\.isNumber)
    let workingDays = "BYDAY=MO,TU,WE,TH,FR"
    func set(_ rule: String, except: [String] = [], hours: String? = nil, daysLater: Int = 0) -> String {
      let time = ";BYHOUR=\(hours ?? "\(hour)");BYMINUTE=\(minute)"
      // A night that began in the month before may still run.
      let start = rule.contains("INTERVAL") ? first : "\(date.year)0201"
      return "\(daysLater) DTSTART:\(start)T000000 RRULE:FREQ=\(rule)\(time) "
        + except.map { "EXRULE:FREQ=\($0)\(time)" }.joined(separator: " ")
    }
    return random.pick([
      ("2nd and 4th \(name) \(clock)", [set("MONTHLY;BYDAY=2\(code),4\(code)")]),
      ("first and last \(name) \(clock)", [set("MONTHLY;BYDAY=1\(code),-1\(code)")]),
      ("2nd to last \(name) \(clock)", [set("MONTHLY;BYDAY=-2\(code)")]),
      ("last working day \(clock)", [set("MONTHLY;\(workingDays);BYSETPOS=-1")]),
      ("\(day)th business day \(clock)", [set("MONTHLY;\(workingDays);BYSETPOS=\(day)")]),
      ("3rd last day of the month \(clock)", [set("MONTHLY;BYMONTHDAY=-3")]),
      ("quarter on the \(day)th \(clock)", [set("YEARLY;BYMONTH=1,4,7,10;BYMONTHDAY=\(day)")]),
      ("last \(name) of the quarter \(clock)", [set("MONTHLY;BYMONTH=3,6,9,12;BYDAY=-1\(code)")]),
      ("\(months) months on the \(day)th \(clock)", [set("MONTHLY;INTERVAL=\(months);BYMONTHDAY=\(day)")]),
      ("day except \(name) \(clock)", [set("DAILY", except: ["WEEKLY;BYDAY=\(code)"])]),
      (
        "weekday \(clock) except the \(day)th and april",
        [set("WEEKLY;\(workingDays)", except: ["MONTHLY;BYMONTHDAY=\(day)", "DAILY;BYMONTH=4"])]
      ),
      ("\(name) \(clock) except the last \(name)", [set("WEEKLY;BYDAY=\(code)", except: ["MONTHLY;BYDAY=-1\(code)"])]),
      ("\(name) and the \(day)th \(clock)", [set("WEEKLY;BYDAY=\(code)"), set("MONTHLY;BYMONTHDAY=\(day)")]),
      (
        "\(name) \(clock), \(nextName) 18:\(minute)",
        [set("WEEKLY;BYDAY=\(code)"), set("WEEKLY;BYDAY=\(nextCode)", hours: "18")]
      ),
      (
        "hour 22:\(minute)-04:\(minute) \(name)",
        [set("WEEKLY;BYDAY=\(code)", hours: "22,23"), set("WEEKLY;BYDAY=\(nextCode)", hours: "0,1,2,3,4")]
      ),
      (
        "2h 22:\(minute)-04:\(minute) last \(name)",
        [set("MONTHLY;BYDAY=-1\(code)", hours: "22"), set("MONTHLY;BYDAY=-1\(code)", hours: "0,2,4", daysLater: 1)]
      ),
    ])
  }
}
