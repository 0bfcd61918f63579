import PopcueBasics
import Testing
import UserNotifications

struct CalendarTriggerTests {
  func next(_ components: DateComponents, calendar: Calendar.Identifier = .gregorian, zone: String = "UTC") -> String? {
    var components = components
    components.calendar = Calendar(identifier: calendar)
    components.timeZone = TimeZone(identifier: zone)
    let trigger = UNCalendarNotificationTrigger(dateMatching: components, repeats: false)
    #expect(trigger.dateComponents == components)
    return trigger.nextTriggerDate()?.formatted(.iso8601)
  }

  @Test(
    arguments: [
      (DateComponents(year: 2040), "2040-01-01T00:00:00Z"),
      (DateComponents(year: 2040, month: 5, day: 30, minute: 10), "2040-05-30T00:10:00Z"),
      (DateComponents(year: 2041, month: 2, day: 29, hour: 8), "2041-03-01T08:00:00Z"),
      (DateComponents(year: 2040, month: 11, weekday: 5, weekdayOrdinal: 4), "2040-11-22T00:00:00Z"),
      (DateComponents(year: 2040, month: 5, weekday: 2, weekdayOrdinal: -1), "2040-05-28T00:00:00Z"),
      (DateComponents(year: 2040, month: 5, weekOfMonth: 1), "2040-05-01T00:00:00Z"),
      (DateComponents(year: 2040, quarter: 3), "2040-07-01T00:00:00Z"),
      (DateComponents(year: 2040, month: 5, weekday: 4, weekOfMonth: 2), "2040-05-09T00:00:00Z"),
      (DateComponents(weekday: 4, weekOfYear: 2, yearForWeekOfYear: 2040), "2040-01-11T00:00:00Z"),
      (DateComponents(year: 2001), nil), (DateComponents(), nil), (DateComponents(hour: 24), nil),
      (DateComponents(weekOfYear: 60), nil), (DateComponents(day: .min), nil),
    ] as [(DateComponents, String?)])
  func gregorianFields(components: DateComponents, expected: String?) {
    #expect(next(components) == expected)
  }

  @Test(arguments: [
    (Calendar.Identifier.hebrew, DateComponents(year: 5801, month: 1, day: 1), "2040-09-08T00:00:00Z"),
    (.persian, DateComponents(year: 1419, month: 1, day: 1), "2040-03-20T00:00:00Z"),
    (.buddhist, DateComponents(year: 2584, month: 4, day: 31), "2041-05-01T00:00:00Z"),
    (.japanese, DateComponents(era: 236, year: 22, month: 3, day: 3), "2040-03-03T00:00:00Z"),
  ])
  func otherCalendars(calendar: Calendar.Identifier, components: DateComponents, expected: String) {
    #expect(next(components, calendar: calendar) == expected)
  }

  @Test(arguments: [
    Calendar.Identifier.chinese, .coptic, .ethiopicAmeteMihret, .ethiopicAmeteAlem, .indian, .islamic, .islamicCivil,
    .islamicTabular, .islamicUmmAlQura, .iso8601, .republicOfChina,
  ])
  func theNextDateMatchesInItsCalendar(identifier: Calendar.Identifier) throws {
    var calendar = Calendar(identifier: identifier)
    calendar.timeZone = .gmt
    let date = try Date(#require(next(DateComponents(month: 8, day: 15), calendar: identifier)), strategy: .iso8601)
    #expect(calendar.component(.month, from: date) == 8)
    #expect(calendar.component(.day, from: date) == 15)
    #expect((0..<390 * 86_400).contains(date.timeIntervalSinceNow))
  }

  @Test(arguments: [
    ("America/New_York", "2040-03-11T07:30:00Z"), ("PST", "2040-03-11T10:30:00Z"), ("GMT+0530", "2040-03-10T21:00:00Z"),
  ])
  func zones(zone: String, expected: String) {
    #expect(next(DateComponents(year: 2040, month: 3, day: 11, hour: 2, minute: 30), zone: zone) == expected)
  }

  @Test func everyComponentOfADateFindsThatDate() throws {
    let date = Date(timeIntervalSince1970: (Date().timeIntervalSince1970 + 1e6).rounded() + 0.5)
    let components = Calendar.current.dateComponents(in: try #require(TimeZone(identifier: "Asia/Tokyo")), from: date)
    #expect(UNCalendarNotificationTrigger(dateMatching: components, repeats: false).nextTriggerDate() == date)
  }
}
