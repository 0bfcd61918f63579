import PopcueBasics
import PopcueCalendars
import PopcueICalendar
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueTime

/// What Popcue makes of a text, for somebody in Berlin.
struct Parsed {
  static let products = ["google", "outlook", "apple", "thunderbird", "nextcloud"]

  let zone: Zone
  let events: [CalendarEvent]
  let problems: [String]

  /// `days` are the first day of the range and the day after its last, as in `20270322`.
  init(_ bytes: [UInt8], days: Range<String> = "20270322"..<"20270403", me: [String] = []) throws {
    let zone = try Zone(named: "Europe/Berlin")
    let range = zone.midnight(days.lowerBound)..<zone.midnight(days.upperBound)
    var contents = CalendarContents(in: zone)
    try contents.add(Array(CalendarText(bytes).text.utf8), from: "item")
    let found = try contents.events(in: range, for: me) { _ in true }
    self.zone = zone
    events = found.filter { range.contains($0.times.start) }.sorted {
      ($0.times.start, $0.title) < ($1.times.start, $1.title)
    }
    problems = contents.problems
  }

  /// A calendar of one event with these lines.
  init(event lines: String..., days: Range<String> = "20270101"..<"20280101") throws {
    try self.init(Array(ICS.calendar(ICS.component("VEVENT", ["UID:u", "SUMMARY:T"] + lines)).utf8), days: days)
  }

  static func bytes(of product: String) throws -> [UInt8] {
    try Files.bytes(of: "\(Checkout.root)/Tests/Cases/calendars/\(product).ics")
  }

  /// `03-22 09:30` for each occurrence.
  var starts: [String] { events.map { brief($0.times.start) } }

  /// `03-22 09:30 Title (03-22 09:20)` for each occurrence, with its reminders.
  var lines: [String] {
    events.map { event in
      let reminders = event.reminders(under: CalendarSettings(), in: zone).map(brief)
      return "\(brief(event.times.start)) \(event.title.prefix(18)) (\(reminders.joined(separator: ", ")))"
    }
  }

  func brief(_ date: Instant) -> String { String(zone.rfc3339(date).dropFirst(5).prefix(11)).replacing("T", with: " ") }
}

extension Zone {
  /// The start of a day such as `20270322`.
  func midnight(_ day: String) -> Instant {
    let number = Int(day) ?? 0
    let date = CivilDate(year: number / 10_000, month: number / 100 % 100, day: number % 100)
    return instants(at: WallTime(day: date.dayNumber, time: 0)).first
  }
}
