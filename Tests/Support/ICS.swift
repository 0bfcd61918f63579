import PopcueBasics
import PopcueSystem
import PopcueTime

/// Writes iCalendar text for a test.
package enum ICS {
  package static func calendar(_ members: String...) -> String { calendar(members) }

  package static func calendar(_ members: [String]) -> String {
    component("VCALENDAR", ["VERSION:2.0", "PRODID:-//Popcue//Tests//EN"] + members) + "\r\n"
  }

  /// An event of half an hour that starts `delay` from now, and whose UID is its title.
  package static func event(_ title: String, in delay: Span, _ lines: String...) -> String {
    event(title, at: SystemClock.now + delay, lines)
  }

  package static func event(_ title: String, at start: Instant, _ lines: [String] = []) -> String {
    component("VEVENT", identity(title) + ["DTSTART:\(utc(start))", "DTEND:\(utc(start + .minutes(30)))"] + lines)
  }

  package static func task(_ title: String, at due: Instant, _ lines: String...) -> String {
    component("VTODO", identity(title) + ["DUE:\(utc(due))"] + lines)
  }

  package static func alarm(_ trigger: String, _ lines: String...) -> String {
    component("VALARM", ["ACTION:DISPLAY", "DESCRIPTION:Alarm", "TRIGGER" + trigger] + lines)
  }

  package static func component(_ kind: String, _ lines: [String]) -> String {
    (["BEGIN:\(kind)"] + lines + ["END:\(kind)"]).joined(separator: "\r\n")
  }

  /// `20270106T130000Z`.
  package static func utc(_ date: Instant) -> String { spelling(Zone.utc.wallTime(at: date)) + "Z" }
  package static func spelling(_ wall: WallTime) -> String { wall.iso.filter { $0 != "-" && $0 != ":" } }

  private static func identity(_ title: String) -> [String] {
    ["UID:\(title)", "DTSTAMP:20260101T000000Z", "SUMMARY:\(title)"]
  }
}

extension Sandbox {
  /// An `xdg-open` that appends what it is given to `opened`.
  package func installOpener() throws {
    try write("#!/bin/sh\necho \"$1\" >>~/opened", to: bin + "/xdg-open", isExecutable: true)
  }

  /// Waits until these are the titles of what is pending, soonest first.
  package func expect(pending titles: [String]) throws {
    var found: [String] = []
    try eventually("\(titles) to be pending, not \(found)") {
      found = try column("title", of: "list")
      return found == titles
    }
  }
}
