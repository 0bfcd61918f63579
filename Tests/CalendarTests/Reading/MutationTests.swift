import PopcueBasics
import PopcueCalendars
import PopcueICalendar
import PopcueModel
import PopcueTestSupport
import PopcueTime
import Testing

@testable import PopcueSources

/// Mutated calendars and WebDAV answers must be refused or taken, and never trap.
struct MutationTests {
  private let count = rounds(1000, soak: 100_000)

  /// Each occurrence that is taken has to make a request that the scheduler would accept, and a record that reads back.
  @Test func calendars() throws {
    let weekly = ICS.task(
      "T", at: Zone.utc.midnight("20270323"), "RRULE:FREQ=WEEKLY;COUNT=9;BYDAY=TU,FR", ICS.alarm(":-P1D"))
    let ranged = ["RECURRENCE-ID;RANGE=THISANDFUTURE:20270325T090000Z", "RDATE;VALUE=PERIOD:20270324T100000Z/PT2H"]
    let series = ICS.event(
      "S", at: Zone.utc.midnight("20270322") + .hours(9), ["RRULE:FREQ=YEARLY;BYWEEKNO=12;BYDAY=MO,TH", ranged[1]])
    let samples =
      try Parsed.products.map { try CalendarText(Parsed.bytes(of: $0)).text }
      + [ICS.calendar(weekly), ICS.calendar(series, ICS.event("S", at: Zone.utc.midnight("20270326"), [ranged[0]]))]
    var random = SeededGenerator()
    var withProblems = 0
    for _ in 0..<count {
      var text = random.pick(samples)
      for _ in 0..<random.number(1..<4) { text = random.mutate(text, splicing: samples) }
      guard let parsed = try? Parsed(Array(text.utf8), me: ["me@example.org"]) else { continue }
      if !parsed.problems.isEmpty { withProblems += 1 }
      for var event in parsed.events.prefix(5) {
        #expect(try CalendarEvent(cbor: event.cbor) == event, "\(text)")
        event.reminders = event.reminders(under: CalendarSettings(), in: parsed.zone)
        #expect(Failure.catching(event.request(under: CalendarSettings()).validate) == nil, "\(text)")
        #expect(!event.times.inWords(now: .epoch, zone: parsed.zone).isEmpty)
        guard event.item != nil else { continue }
        let changed = try? TaskCompletion(of: event, in: parsed.zone, at: .epoch).applied(to: Array(text.utf8))
        #expect(Failure.catching { _ = try changed.map(CalendarText.init) } == nil, "\(text)")
      }
    }
    report("fuzzing", "calendars: \(count) inputs, \(withProblems) with a named problem")
    #expect((count / 100..<count).contains(withProblems))
  }

  @Test func webDAVAnswers() throws {
    let samples = [
      """
      <?xml version="1.0"?><d:multistatus xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><d:response>\
      <d:href>/me/a%20b/</d:href><d:propstat><d:prop><d:resourcetype><d:collection/><c:calendar/></d:resourcetype>\
      <d:displayname>A &amp; B&#13;</d:displayname><c:calendar-data><![CDATA[BEGIN:VCALENDAR]]></c:calendar-data></d:prop>\
      <d:status>HTTP/1.1 200 OK</d:status></d:propstat></d:response></d:multistatus>
      """
    ]
    var random = SeededGenerator()
    let taken = (0..<count).count { _ in
      XMLElement.root(of: Array(random.mutate(samples[0], splicing: samples).utf8)) != nil
    }
    report("fuzzing", "WebDAV answers: \(count) inputs, \(taken) taken")
    #expect((count / 100..<count).contains(taken))
  }

  @Test(arguments: [
    #"<!DOCTYPE a [<!ENTITY e SYSTEM "file:///etc/passwd">]><a>&e;</a>"#,
    String(repeating: "<a>", count: 99) + String(repeating: "</a>", count: 99),
  ])
  func entitiesAndDeepNestingAreRefused(text: String) {
    #expect(XMLElement.root(of: Array(text.utf8)) == nil)
  }
}
