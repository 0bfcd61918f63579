import PopcueBasics
import PopcueICalendar
import PopcueModel
import PopcueTestSupport
import Testing

/// Calendars in the manner of each product, in the twelve days around Europe's change of the clocks in 2027.
struct ProductTests {
  @Test func google() throws {
    let parsed = try Parsed(Parsed.bytes(of: "google"), me: ["me@example.org"])
    #expect(
      parsed.lines == [
        "03-22 09:30 Stand-up (03-22 09:20, 03-22 09:30)", "03-26 00:00 Easter ()",
        "03-26 18:00 Chorprobe für das  (03-26 17:30)", "03-30 11:00 Stand-up (moved) (03-30 10:50, 03-30 11:00)",
        "04-01 09:30 Stand-up (04-01 09:20, 04-01 09:30)", "04-02 18:00 Chorprobe für das  (04-02 17:30)",
      ])
    #expect(parsed.events[0].meeting == "https://meet.google.com/abc-defg-hij")
    #expect(parsed.events[2].location == "Gemeindehaus, Große Straße 5, München")
    #expect(try Parsed(Parsed.bytes(of: "google")).events.map(\.title).contains("Sales call"))
  }

  @Test func outlook() throws {
    let parsed = try Parsed(Parsed.bytes(of: "outlook"))
    #expect(
      parsed.lines == [
        "03-22 14:00 Vendor (03-22 13:50, 03-22 14:00)", "03-23 09:30 Bangalore sync (03-23 09:20)",
        "03-25 00:00 Home office ()", "03-31 14:00 Month end (03-31 13:50, 03-31 14:00)", "04-02 00:00 Home office ()",
      ])
    #expect(parsed.events[0].meeting == "https://us02web.zoom.us/j/123456789?pwd=aB1")
    #expect(parsed.events[3].meeting?.hasPrefix("https://teams.microsoft.com/l/meetup-join/19%3ameeting_abc") == true)
  }

  @Test func apple() throws {
    let parsed = try Parsed(Parsed.bytes(of: "apple"))
    #expect(
      parsed.lines == [
        "03-24 16:00 Flight to New York (03-23 19:00, 03-24 14:00)",
        "03-29 19:00 Family call (03-29 18:50, 03-29 19:00)",
        "04-01 00:00 Anniversary (03-31 09:00)",
      ])
    #expect(parsed.brief(parsed.events[0].times.end) == "03-24 21:30")
    #expect(parsed.events.map(\.meeting) == [nil, "https://facetime.apple.com/join#v=1&p=abc&k=def", nil])
  }

  @Test func thunderbird() throws {
    #expect(
      try Parsed(Parsed.bytes(of: "thunderbird")).lines == [
        "03-26 09:00 Physio (03-26 09:25)", "03-29 09:00 Physio (03-29 08:45, 03-29 09:25)",
        "03-31 18:00 Tax return (03-31 18:00)",
      ])
  }

  @Test func nextcloud() throws {
    let parsed = try Parsed(Parsed.bytes(of: "nextcloud"))
    #expect(
      parsed.lines == [
        "03-23 19:00 Vorstand (03-23 18:40, 03-23 18:55, 03-23 19:00)", "03-30 00:00 Müll (03-30 09:00)",
        "04-01 20:00 Vorstand (04-01 19:40, 04-01 19:55, 04-01 20:00)",
      ])
    #expect(parsed.events[0].meeting == "https://cloud.example.org/call/k3xq9a7b")
    #expect(parsed.events[0].location == "")
  }

  @Test(arguments: Parsed.products) func aFileAsPeopleSaveItReadsAsTheCleanOne(product: String) throws {
    let clean = try Parsed.bytes(of: product)
    let text = String(decoding: clean, as: UTF8.self)
    let lines = try CalendarText(clean).text.split(separator: "\r\n").map { Array($0.utf8) }
    let folded = lines.flatMap { line in
      let pieces = stride(from: 0, to: line.count, by: 41).map { line.dropFirst($0).prefix(41) }
      return Array(pieces.joined(separator: Array("\r\n\t".utf8))) + Array("\r\n".utf8)
    }
    let empty = ICS.calendar().withoutFinalLineEnding
    let forms: [String: [UInt8]] = [
      "byte order mark": [0xEF, 0xBB, 0xBF] + clean, "LF": clean.filter { $0 != 13 }, "CR": clean.filter { $0 != 10 },
      "CR CR LF": Array(text.replacing("\r\n", with: "\r\r\n").utf8),
      "blank lines": Array("\r\n \r\n\(text)\r\n\r\n".utf8),
      "UTF-16": [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] },
      "folded in characters": folded,
      "joined": Array("\(empty)\u{FEFF}\(text.withoutFinalLineEnding)\(empty)".utf8), "twice": clean + clean,
      "lower case": Array(text.replacing(/(?m)^[A-Z-]+(?=[:;])/) { $0.output.lowercased() }.utf8),
    ]
    let expected = try Parsed(clean)
    #expect(expected.problems == [])
    for (name, bytes) in forms { #expect(try Parsed(bytes).events == expected.events, "\(name)") }
  }

  @Test(arguments: Parsed.products) func aFileThatIsCutOffAnywhereIsRefused(product: String) throws {
    let clean = try Parsed.bytes(of: product)
    for length in stride(from: 16, to: clean.count - 2, by: 37) {
      let failure = Failure.catching { _ = try CalendarText(Array(clean.prefix(length))) }
      #expect(failure?.message == "it is cut off before the end of its calendar", "\(length)")
    }
  }

  @Test(arguments: [
    "": "it is empty", " \r\n": "it is empty", "Subject,Start Date\nA,1/2/2027": "not a calendar",
    "\n<!DOCTYPE html><pre>\nBEGIN:VCALENDAR\nEND:VCALENDAR\n</pre>": "a web page",
    "BEGIN:VCARD\nEND:VCARD": "not a calendar",
  ])
  func whatIsNoCalendarIsRefusedWithItsCause(text: String, cause: String) {
    #expect(Failure.catching { _ = try CalendarText(Array(text.utf8)) }?.message.contains(cause) == true)
  }
}
