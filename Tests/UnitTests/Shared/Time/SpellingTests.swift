import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueTime
import Testing

struct SpellingTests {
  /// Friday 1 January 2027, 12:00.
  let now = Script.start + .hours(12)

  @Test(arguments: [
    "90s": 90.0, "10m": 600, "10 min": 600, "10 MINS": 600, "2hrs": 7200, "1h30m": 5400, "1.5h": 5400, "1,5h": 5400,
    "2 days": 172_800, "1w": 604_800, "500ms": 0.5, "PT10M": 600,
  ])
  func durations(spelling: String, seconds: Double) throws {
    #expect(try Span(spelling: spelling).seconds == seconds)
  }

  @Test(arguments: [
    "14:00": "01-01T14:00", "9am": "01-02T09:00", "2:30 PM": "01-01T14:30", "noon": "01-02T12:00",
    "midnight": "01-02T00:00", "tomorrow 9": "01-02T09:00", "9am tomorrow": "01-02T09:00", "friday 5pm": "01-01T17:00",
    "next friday 17:00": "01-08T17:00", "jul 31 10am": "07-31T10:00", "31 July 2027 10:00": "07-31T10:00",
    "31.07.2027 10:00": "07-31T10:00", "2027-02-01 14:00": "02-01T14:00", "2027-02-01T14:00:00+01:00": "02-01T13:00",
    "@1800000000": "01-15T08:00", "2027-03-04": "03-04T09:00", "12am": "01-02T00:00", "tonight 9": "01-01T21:00",
    "tonight 1am": "01-02T01:00", "tonight 12": "01-02T00:00", "tonight 12:30am": "01-02T00:30",
    "monday midnight": "01-05T00:00",
  ])
  func moments(spelling: String, expected: String) throws {
    let instant = try Moment(spelling: spelling, now: now, zone: .utc).instant(in: .utc)
    #expect(Zone.utc.rfc3339(instant) == "2027-\(expected):00+00:00")
  }

  @Test(arguments: [
    "20m": "01-01T12:20 01-01T12:40", "2 weeks": "01-15T12:00 01-29T12:00", "day 8:00,20:00": "01-01T20:00 01-02T08:00",
    "weekday 9:30": "01-04T09:30 01-05T09:30", "sat,sun 10am": "01-02T10:00 01-03T10:00",
    "hour at :30": "01-01T12:30 01-01T13:30", "month on the 31st 9:00": "01-31T09:00 02-28T09:00",
    "2nd tuesday 10:00": "01-12T10:00 02-09T10:00", "last friday 16:00": "01-29T16:00 02-26T16:00",
    "30m 9:00-17:00 mon-fri": "01-01T12:30 01-01T13:00", "15 6 * * 1": "01-04T06:15 01-11T06:15",
    "week": "01-08T12:00 01-15T12:00", "2 weeks 9:00": "01-15T09:00 01-29T09:00",
    "monday midnight": "01-05T00:00 01-12T00:00",
  ])
  func rules(spelling: String, expected: String) throws {
    let schedule = try Schedule.with {
      $0.trigger = try Trigger(rule: spelling, start: now, zone: .utc)
      $0.repeats = true
    }
    let dates = schedule.dates(from: now, count: 2, in: .utc).map { Zone.utc.rfc3339($0).dropFirst(5).prefix(11) }
    #expect(dates.joined(separator: " ") == expected)
  }

  @Test(arguments: ["10", "1:30", "", "-5m", "1e999s", "5 parsecs", "99999999999999999999w"])
  func badDurationsAreRefused(spelling: String) {
    #expect(refusal { try Span(spelling: spelling) } != nil)
  }

  @Test(arguments: ["31st midnight", "feb 30", "day 9:00 except friday 8:00", "3 working days", "twice a day"])
  func aRuleThatWouldBeMisreadIsRefused(spelling: String) {
    #expect(refusal { try Trigger(rule: spelling, start: now, zone: .utc) } != nil)
  }

  @Test(arguments: ["03/04", "feb 30", "25:00", "13pm", "tomorow", "9"])
  func badMomentsAreQuoted(spelling: String) {
    let failure = Failure.catching { _ = try Moment(spelling: spelling, now: now, zone: .utc) }
    #expect(failure?.description.contains(spelling) == true)
  }
}
