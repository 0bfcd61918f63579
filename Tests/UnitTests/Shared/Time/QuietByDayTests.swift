import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueTime
import Testing

struct QuietByDayTests {
  @Test(arguments: [
    ("mon-fri 22:00-7:00, sat-sun 23:00-10:00", "mon-fri 22:00-07:00, sat,sun 23:00-10:00"),
    ("Weekdays: 10pm to 7am; Weekends: 11pm–10am", "mon-fri 22:00-07:00, sat,sun 23:00-10:00"),
    ("10pm to 7am on weekdays and 11pm to 10am on saturday and sunday", "mon-fri 22:00-07:00, sat,sun 23:00-10:00"),
    ("22:00-7:00, sat-sun 23:00-10:00", "mon-fri 22:00-07:00, sat,sun 23:00-10:00"),
    ("mon,wed 13:00-14:00, 22:00-7:00", "mon,wed 13:00-14:00, mon,wed 22:00-07:00"),
    ("every day 22:00-7:00, sunday all day", "every day 22:00-07:00, sun all day"),
    ("13:00-14:00, 22:00-7:00", "13:00-14:00, 22:00-07:00"), ("sun-thu 22:00-7:00", "mon-thu,sun 22:00-07:00"),
  ]) func aSpellingReadsBackAsItIsPrinted(typed: String, printed: String) throws {
    let ranges = try #require(try [QuietHours.Daily](spelling: typed))
    #expect(ranges.spelling() == printed)
    for again in [printed, ranges.spelling(for: .twelve, joint: " to ")] {
      #expect(try [QuietHours.Daily](spelling: again) == ranges, "\(again)")
    }
  }

  @Test(arguments: ["monday", "friday 9am", "mon-fri", "mon-fri 22:00-7:00, sat", "1h"])
  func otherTimesAreNoRanges(text: String) throws {
    #expect(try [QuietHours.Daily](spelling: text) == nil)
  }

  /// The hours count from Friday 1 January at 00:00.
  @Test(
    arguments: [
      ("mon-fri 22:00-7:00, sat-sun 23:00-10:00", [1: 7, 8: nil, 22: 31, 32: nil, 46: nil, 47: 58, 80: 82]),
      ("every day 22:00-7:00, sat-sun all day", [21: nil, 22: 79, 60: 79]),
    ] as [(String, [Int: Int?])]) func aNightBelongsToTheDayOnWhichItStarts(spelling: String, ends: [Int: Int?]) throws
  {
    let hours = try QuietHours.with { $0.ranges = try [QuietHours.Daily](spelling: spelling) ?? [] }
    for (hour, end) in ends {
      #expect(
        hours.end(ofQuietAt: Script.start + .hours(hour), in: .utc) == end.map { Script.start + .hours($0) }, "\(hour)")
    }
  }
}
