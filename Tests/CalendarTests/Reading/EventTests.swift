import PopcueBasics
import PopcueICalendar
import PopcueModel
import PopcueTestSupport
import PopcueTime
import Testing

/// Single events: the rules that libical gets wrong, odd zones, bad lines and links.
struct EventTests {
  private static let berlin = "DTSTART;TZID=Europe/Berlin:"

  @Test(arguments: [
    ("20270327T023000", "FREQ=DAILY;COUNT=3", ["03-27 02:30", "03-28 03:30", "03-29 02:30"]),
    (
      "20270106T090000", "FREQ=WEEKLY;BYDAY=MO,TU,WE;BYSETPOS=-1;COUNT=3",
      ["01-06 09:00", "01-13 09:00", "01-20 09:00"]
    ),
    ("20251229T090000", "FREQ=YEARLY;BYWEEKNO=1;BYDAY=MO", ["01-04 09:00"]),
    ("20270106T090000", "FREQ=DAILY;BYHOUR=17,9;COUNT=3", ["01-06 09:00", "01-06 17:00", "01-07 09:00"]),
    ("20271015T090000", "FREQ=YEARLY;BYMONTHDAY=15", ["10-15 09:00", "11-15 09:00", "12-15 09:00"]),
    (
      "20270106T090000", "FREQ=HOURLY;INTERVAL=2;BYHOUR=9,10,11;COUNT=3", ["01-06 09:00", "01-06 11:00", "01-07 09:00"]
    ),
    ("20270106T090000", "FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30", ["01-06 09:00"]),
    ("20270106T090000", "FREQ=DAILY;UNTIL=20270107", ["01-06 09:00", "01-07 09:00"]),
    ("20270104T090000", "freq=weekly;byday=MO, TU;count=-1;until=20270106T000000Z;", ["01-04 09:00", "01-05 09:00"]),
    ("20260912T090000", "RSCALE=HEBREW;FREQ=YEARLY", ["10-02 09:00"]),
  ])
  func aRuleGivesItsDates(start: String, rule: String, dates: [String]) throws {
    let parsed = try Parsed(event: Self.berlin + start, "RRULE:" + rule)
    #expect(parsed.starts == dates)
    #expect(parsed.problems == [])
  }

  @Test func aLongListOfExceptionsIsReadToItsEnd() throws {
    let first = CivilDate(year: 2025, month: 1, day: 1).dayNumber
    let dates = (0..<1094).map { ICS.spelling(WallTime(day: first + $0, time: 9 * 3600)) }
    let parsed = try Parsed(
      event: Self.berlin + dates[0], "RRULE:FREQ=DAILY", "EXDATE;TZID=Europe/Berlin:" + dates.joined(separator: ","))
    #expect(parsed.starts == ["12-31 09:00"])
  }

  @Test(arguments: [
    "\"America/New_York\"": "07-01 15:00", "/freeassociation.sourceforge.net/America/New_York": "07-01 15:00",
    "Eastern Standard Time": "07-01 15:00", "UTC": "07-01 11:00", "Tokyo Standard Time": "07-01 02:00",
    "GMT+0530": "07-01 05:30", "\"UTC-03:00\"": "07-01 14:00", "\"tzone://Microsoft/Utc\"": "07-01 11:00",
  ])
  func aZoneIsFoundWithoutADescription(name: String, start: String) throws {
    #expect(try Parsed(event: "DTSTART;TZID=\(name):20270701T090000").starts == [start])
  }

  @Test(arguments: ["Mars/Olympus", "../../../etc/localtime", "/etc/localtime"])
  func anUnknownZoneIsLocalAndIsNamed(name: String) throws {
    let parsed = try Parsed(event: "DTSTART;TZID=\(name):20270701T090000")
    #expect(parsed.starts == ["07-01 09:00"])
    #expect(parsed.problems == ["the time zone '\(name)' is unknown, so its times are taken as local"])
  }

  @Test(arguments: ["(UTC+05:30) Chennai", "\"(UTC+05:30) Chennai, Kolkata\""])
  func aZoneMayBeKnownOnlyByItsDescription(name: String) throws {
    let offsets = ICS.component("STANDARD", ["DTSTART:16010101T000000", "TZOFFSETFROM:+0530", "TZOFFSETTO:+0530"])
    let zone = ICS.component(
      "VTIMEZONE", ["TZID:" + name.replacing("\"", with: "").replacing(",", with: "\\,"), offsets])
    let event = ICS.component("VEVENT", ["UID:u", "DTSTART;TZID=\(name):20270323T140000"])
    #expect(try Parsed(Array(ICS.calendar(event, zone).utf8)).starts == ["03-23 09:30"])
  }

  @Test(arguments: [
    "DTEND:20270230T100000Z": "DTEND: '20270230T100000Z' is not a date", "RRULE:FREQ=SOMETIMES": "'FREQ=SOMETIMES'",
    "RRULE:FREQ=DAILY;INTERVAL=0": "'INTERVAL=0'", "RRULE:FREQ=SECONDLY": "takes too long",
    "RRULE:FREQ=MINUTELY;INTERVAL=1;BYSECOND=0,20,40": "too many occurrences", "DURATION:soon": "not a length of time",
  ])
  func aBadEventCostsOnlyItselfAndIsNamed(line: String, cause: String) throws {
    let bad = ICS.component("VEVENT", ["UID:b", "SUMMARY:Bad", "DTSTART:20270323T090000Z", line])
    let good = ICS.component("VEVENT", ["UID:g", "SUMMARY:Good", "DTSTART:20270324T090000Z"])
    let parsed = try Parsed(Array(ICS.calendar(bad, good).utf8))
    #expect(parsed.events.map(\.title) == ["Good"])
    #expect(parsed.problems.count == 1)
    #expect(
      parsed.problems.allSatisfy { $0.hasPrefix("'Bad' is left out") && $0.contains(cause) }, "\(parsed.problems)")
  }

  @Test func anEventWithNoEndLineDoesNotSwallowTheNext() throws {
    let good = ICS.component("VEVENT", ["UID:g", "SUMMARY:Good", "DTSTART:20270324T090000Z"])
    let parsed = try Parsed(Array(ICS.calendar("BEGIN:VEVENT", "SUMMARY:Torn", good).utf8))
    #expect(parsed.events.map(\.title) == ["Good"])
    #expect(parsed.problems == ["'Torn' is left out: it has no END"])
  }

  @Test(arguments: [
    (ICS.alarm(":-PT0S"), "06-01 09:00"), (ICS.alarm(":-P1W"), "05-25 09:00"), (ICS.alarm(":garbage"), "06-01 08:50"),
    (ICS.alarm(":-PT5M", "ACKNOWLEDGED:20270601T065600Z"), ""),
    (ICS.alarm(":-PT5M", "PROXIMITY:ARRIVE"), "06-01 08:50"),
    (ICS.component("VALARM", ["ACTION:PROCEDURE", "ATTACH:file:///bin/sh", "TRIGGER:-PT1H"]), "06-01 08:50"),
  ])
  func onlyAnAlarmForAPopupTakesTheDefaultsPlace(alarm: String, reminders: String) throws {
    #expect(try Parsed(event: Self.berlin + "20270601T090000", alarm).lines == ["06-01 09:00 T (\(reminders))"])
  }

  @Test func anAlarmsHoursAreElapsedTimeExceptFromAWholeDay() throws {
    #expect(
      try Parsed(event: Self.berlin + "20270328T030500", ICS.alarm(":-PT15M")).lines == ["03-28 03:05 T (03-28 01:50)"])
    #expect(
      try Parsed(event: "DTSTART;VALUE=DATE:20270328", ICS.alarm(":PT9H")).lines == ["03-28 00:00 T (03-28 09:00)"])
  }

  @Test func anAlarmLongBeforeItsEventKeepsTheEventInTheReading() throws {
    let zone = try Zone(named: "Europe/Berlin")
    var contents = CalendarContents(in: zone)
    let event = ICS.component("VEVENT", ["UID:u", "DTSTART:20270601T090000Z", ICS.alarm(":-P60D")])
    try contents.add(Array(ICS.calendar(event).utf8), from: "")
    let counts = try ["20270201", "20270410", "20270602"].map(zone.midnight).map { from in
      try contents.events(in: from..<from + .days(35), for: []) { _ in false }.count
    }
    #expect(counts == [0, 1, 0])
  }

  @Test func tooManyAlarmsCostOnlyTheirEvent() throws {
    let alarms = Array(repeating: ICS.alarm(":-PT5M", "REPEAT:100", "DURATION:PT1S"), count: 100)
    let parsed = try Parsed(event: "DTSTART:20270101T090000Z", "RRULE:FREQ=HOURLY", alarms.joined(separator: "\r\n"))
    #expect(parsed.problems == ["'T' is left out: its alarms take too long to work out"])
  }

  @Test func anEventInAnHourThatIsSkippedKeepsItsLength() throws {
    let parsed = try Parsed(
      event: Self.berlin + "20270327T024500", "DURATION:PT30M", "RRULE:FREQ=DAILY", days: "20270328"..<"20270329")
    #expect(parsed.events.map { parsed.brief($0.times.end) } == ["03-28 04:15"])
  }

  @Test func outlooksLastWholeDayIsAMidnightInItsOwnZone() throws {
    let parsed = try Parsed(
      event: "DTSTART;TZID=Tokyo Standard Time:20270601T000000", "DURATION:P1D", "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE",
      "RRULE:FREQ=WEEKLY;UNTIL=20270607T150000Z")
    #expect(parsed.starts == ["06-01 00:00", "06-08 00:00"])
  }

  @Test func outlooksAllDayFlagMakesAWholeDay() throws {
    let times = ["DTSTART;TZID=Tokyo Standard Time:20270601T000000", "DTEND;TZID=Tokyo Standard Time:20270602T000000"]
    #expect(try Parsed(event: times[0], times[1], "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE").lines == ["06-01 00:00 T ()"])
  }

  @Test(arguments: [
    (
      "CONFERENCE;VALUE=URI;FEATURE=PHONE:tel:+1555,,1\r\nCONFERENCE;VALUE=URI:https://v.example/a,b",
      "https://v.example/a,b", "Join v.example"
    ),
    ("X-MICROSOFT-SKYPETEAMSMEETINGURL:https://teams.live.com/meet/9", "https://teams.live.com/meet/9", "Join"),
    ("LOCATION:Room 4 or HTTPS://Rooms.Example/x.", "https://rooms.example/x", "Join rooms.example"),
    ("URL:https://acme.webex.com/acme/j.php?MTID=m1", "https://acme.webex.com/acme/j.php?MTID=m1", "Join"),
    ("DESCRIPTION:(https://meet.jit.si/Büro)", "https://meet.jit.si/B%C3%BCro", "Join"),
    ("DESCRIPTION:Link:\u{A0}https://meet.jit.si/a\u{A0}or dial in", "https://meet.jit.si/a", "Join"),
    (
      #"DESCRIPTION:<a href="https://www.google.com/url?q=https://zoom.us/j/1?pwd%3Dx&amp\;sa=D">z</a>"#,
      "https://zoom.us/j/1?pwd=x", "Join"
    ),
    ("LOCATION:https://zoom.us.evil.example/j/1", "https://zoom.us.evil.example/j/1", "Join zoom.us.evil.example"),
    ("LOCATION:Room 4/5 or meet.google.com/abc-defg-hij", "https://meet.google.com/abc-defg-hij", "Join"),
    ("LOCATION:https://evilzoom.us/j/1", "https://evilzoom.us/j/1", "Join evilzoom.us"),
  ])
  func aMeetingsLinkIsFound(line: String, link: String, label: String) throws {
    #expect(try Parsed(event: "DTSTART:20270601T090000Z", line).events.map(\.meeting) == [link])
    #expect(MeetingService.joinLabel(for: link) == label)
  }

  @Test(arguments: [
    "CONFERENCE:http://meet.jit.si/a", "CONFERENCE:file:///etc/passwd", "URL:javascript:alert(1)",
    "CONFERENCE:zoommtg://zoom.us/join",
    "CONFERENCE:https://zoom.us@evil.example/j/1", "URL:https://tickets.example/event/1",
    "DESCRIPTION:Get https://zoom.us/download",
    "LOCATION:https://maps.app.goo.gl/x", "CONFERENCE:https://evil.example/" + String(repeating: "é", count: 700),
    "CONFERENCE:https://a.safelinks.protection.outlook.com/?url=file%3A%2F%2F%2Fetc",
  ])
  func otherLinksAreNoMeeting(line: String) throws {
    #expect(try Parsed(event: "DTSTART:20270601T090000Z", line).events.map(\.meeting) == [nil])
  }
}
