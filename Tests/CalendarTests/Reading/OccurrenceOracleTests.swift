import PopcueBasics
import PopcueICalendar
import PopcueModel
import PopcueTestSupport
import PopcueTime
import Testing

/// Occurrences and alarms have to agree with PyPI's recurring-ical-events.
struct OccurrenceOracleTests {
  private struct Findings: Equatable {
    var events: Set<[Value]>
    var alarms: Set<[Value]>
  }

  private let home: Zone
  /// It takes in the changes of the clocks in both halves of the year.
  private let range: Range<Instant>

  init() throws {
    home = try Zone(named: "America/Chicago")
    range = home.midnight("20260925")..<home.midnight("20270420")
  }

  @Test func randomCalendars() throws {
    var makers = try (0..<rounds(300, soak: 5000)).map { try RandomCalendar(number: $0, home: home, range: range) }
    let texts = try makers.indices.map { try makers[$0].text() }
    var count = 0
    for ((text, maker), answer) in zip(zip(texts, makers), try oracle(on: texts)) {
      // The oracle counts an alarm's hours on the clock, where RFC 5545 has them elapse. So alarms within a day of a
      // change of the clocks are not compared. Nor is the end of what starts in a skipped hour, which it may put before
      // the start.
      let isNearChange = { (cell: Value, margin: Span) in
        let date = Instant(unixSeconds: Int(cell.number ?? 0))
        return maker.zone.period(at: date - margin) != maker.zone.period(at: date + margin)
      }
      let comparable = { (all: Findings) in
        Findings(
          events: Set(all.events.map { isNearChange($0[2], .hours(1)) ? $0.dropLast() : $0 }),
          alarms: all.alarms.filter { !isNearChange($0[1], .days(1)) })
      }
      let (ours, theirs) = (comparable(try findings(in: text)), comparable(answer))
      #expect(differences(ours, theirs) == [], "\(text)")
      count += ours.events.count + ours.alarms.count
    }
    report("oracle", "\(texts.count) calendars, \(count) occurrences and alarms")
    #expect(count > 20 * texts.count)
  }

  /// The oracle knows nothing of alarms that were acknowledged, or of Outlook's way of cancelling.
  @Test func calendarsInTheMannerOfProducts() throws {
    let texts = try Parsed.products.map { product in
      String(decoding: try Parsed.bytes(of: product), as: UTF8.self).replacing("X-MOZ-LASTACK", with: "X-OTHER")
        .replacing("Canceled: ", with: "")
    }
    for (text, theirs) in zip(texts, try oracle(on: texts)) {
      #expect(differences(try findings(in: text), theirs) == [], "\(text.prefix(120))")
      #expect(theirs.events.count > 1)
    }
  }

  private func findings(in text: String) throws -> Findings {
    var contents = CalendarContents(in: home)
    try contents.add(Array(text.utf8), from: "")
    let events = try contents.events(in: range, for: []) { _ in false }.filter { $0.times.kind == .event }
    let rows = events.filter { range.contains($0.times.start) }.map { event in
      [event.uid.value, event.title.value, event.times.start.unixSeconds.value, event.times.end.unixSeconds.value]
    }
    let alarms = events.flatMap { event in
      event.alarms.filter(range.contains).map { [event.uid.value, $0.unixSeconds.value] }
    }
    return Findings(events: Set(rows), alarms: Set(alarms))
  }

  private func oracle(on texts: [String]) throws -> [Findings] {
    let box = try Sandbox(programs: [], startsBuses: false)
    for (index, text) in texts.enumerated() { try box.write(text, to: "\(100_000 + index).ics") }
    let bounds = "\(range.lowerBound.unixSeconds) \(range.upperBound.unixSeconds)"
    let lines = try box.run("\(Checkout.calendarOracle) America/Chicago \(bounds) *.ics", within: .minutes(20)).lines
    try #require(lines.count == texts.count)
    return try lines.map { line in
      let answer = try Value(json: line.utf8)
      let rows = { (key: String) in Set(answer[key]?.list?.compactMap(\.list) ?? []) }
      return Findings(events: rows("events"), alarms: rows("alarms"))
    }
  }

  /// The first few rows that only one side has.
  private func differences(_ ours: Findings, _ theirs: Findings) -> [String] {
    let (mine, others) = (ours.events.union(ours.alarms), theirs.events.union(theirs.alarms))
    let described = mine.symmetricDifference(others).map { row in
      let cells = row.map { $0.text ?? Zone.utc.rfc3339(Instant(unixSeconds: Int($0.number ?? 0))) }
      return (mine.contains(row) ? "only ours: " : "only theirs: ") + cells.joined(separator: " ")
    }
    return Array(described.sorted().prefix(4))
  }
}
