import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueTime
import Testing

/// What a rule leaves open stays as it was, through an edit and a journey.
struct RhythmTests {
  /// Made on Friday 1 January 2027 at 00:00, and edited ten days and nine hours later.
  @Test(arguments: [
    ("other monday 9:00 from 2026-12-28", "other monday 9:05", "2027-01-11 09:05, 2027-01-25 09:05"),
    ("other monday 9:00", "other monday 9:05", "2027-01-18 09:05, 2027-02-01 09:05"),
    ("other monday 9:00", "other friday 9:00", "2027-01-22 09:00, 2027-02-05 09:00"),
    ("other monday 9:00", "2 weeks at 10:00", "2027-01-18 10:00, 2027-02-01 10:00"),
    ("2 weeks", "other tuesday 9:00", "2027-01-12 09:00, 2027-01-26 09:00"),
    ("2 weeks", "2 weeks at 10:00", "2027-01-15 10:00, 2027-01-29 10:00"),
    ("2 days at 8:00", "2 days at 8:30", "2027-01-13 08:30, 2027-01-15 08:30"),
    ("3 days at 8:00", "3 days at 10:00", "2027-01-13 10:00, 2027-01-16 10:00"),
    ("friday 9:00", "week at 10:00", "2027-01-15 10:00, 2027-01-22 10:00"),
    ("month on the 31st", "month at 10:00", "2027-01-31 10:00, 2027-02-28 10:00"),
    ("3 months on the 5th from 2026-12-01", "3 months on the 6th", "2027-03-06 09:00, 2027-06-06 09:00"),
    ("5 months on the 20th from 2026-12-01", "5 months on the 10th", "2027-05-10 09:00, 2027-10-10 09:00"),
    ("year on march 3", "year at 10:00", "2027-03-03 10:00, 2028-03-03 10:00"),
    ("other monday 9:00", "other monday 9:05 from 2027-01-11", "2027-01-11 09:05, 2027-01-25 09:05"),
    ("2 days at 8:00", "3 days at 10:00", "2027-01-11 10:00, 2027-01-14 10:00"),
  ])
  func anEditKeepsTheRhythm(old: String, new: String, dates: String) throws {
    var schedule = Schedule()
    try TimeContext(now: Script.start, zone: .utc).plan(&schedule, .every(old), Options())
    let later = TimeContext(now: Script.start + .days(10) + .hours(9), zone: .utc)
    var options = Options()
    options.given = [(.rule, new)]
    _ = try later.replan(&schedule, options, firedCount: 0)
    let next = later.dates(of: schedule, from: later.now, count: 2).map { Zone.utc.rfc3339($0).prefix(16) }
    #expect(next.joined(separator: ", ").replacing("T", with: " ") == dates)
  }

  @Test(arguments: [("2 weeks", "01-15T09:00"), ("friday 8:30", "01-08T08:30"), ("month on the 1st", "02-01T09:00")])
  func movingWestBringsNoDateRoundThatHadPassed(rule: String, next: String) throws {
    let script = try Script(at: Script.start + .hours(8))
    try script.move(to: "Europe/Berlin")
    try script.add("r", every: rule)
    try script.wait(.minutes(10))
    script.zone = try Zone(named: "Europe/London")
    try script.restart(bootID: "another")
    #expect(try script.next == "2027-\(next):00+00:00")
  }

  @Test func norDoesSettingTheClockBack() throws {
    let script = try Script(at: Script.start + .hours(8))
    try script.add("r", every: "2 weeks")
    try script.setClock(by: .minutes(-1))
    #expect(try script.next == "2027-01-15T08:00:00+00:00")
  }
}
