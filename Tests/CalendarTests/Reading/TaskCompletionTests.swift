import PopcueBasics
import PopcueICalendar
import PopcueModel
import PopcueTestSupport
import PopcueTime
import Testing

struct TaskCompletionTests {
  private func task(_ lines: String...) -> String {
    ICS.calendar(ICS.component("VTODO", ["UID:t", "SUMMARY:T"] + lines))
  }

  /// Completes the task's occurrence with this index, on 23 March 2027.
  private func completing(_ text: String, occurrence: Int = 0) throws -> String? {
    let parsed = try Parsed(Array(text.utf8))
    let task = parsed.events.filter { $0.times.kind == .task }[occurrence]
    let completion = TaskCompletion(of: task, in: parsed.zone, at: Zone.utc.midnight("20270323"))
    return try completion.applied(to: Array(text.utf8)).map { String(decoding: $0, as: UTF8.self) }
  }

  @Test func onlyTheTasksOwnLinesChange() throws {
    let before = String(decoding: try Parsed.bytes(of: "thunderbird"), as: UTF8.self)
    let difference = try #require(try completing(before)).split(separator: "\r\n").difference(
      from: before.split(separator: "\r\n"))
    let lines = difference.map { change in
      switch change {
      case .remove(_, let line, _): "-" + line
      case .insert(_, let line, _): "+" + line
      }
    }
    #expect(
      lines.sorted() == [
        "+COMPLETED:20270323T000000Z", "+DTSTAMP:20270323T000000Z", "+LAST-MODIFIED:20270323T000000Z",
        "+PERCENT-COMPLETE:100", "+SEQUENCE:1", "+STATUS:COMPLETED", "-DTSTAMP:20270102T051500Z",
        "-PERCENT-COMPLETE:40",
        "-STATUS:IN-PROCESS",
      ])
  }

  @Test func aFileWithLFKeepsIt() throws {
    let after = try #require(try completing(task("DUE:20270323T090000Z").replacing("\r\n", with: "\n")))
    #expect(!after.utf8.contains(13))
    #expect(try Parsed(Array(after.utf8)).events == [])
  }

  @Test func aRepeatingTaskMovesOnAndKeepsItsEnd() throws {
    let before = task(
      "DTSTART;TZID=Europe/Berlin:20270326T080000", "DUE;TZID=Europe/Berlin:20270326T090000",
      "RRULE:FREQ=DAILY;COUNT=5",
      "EXDATE;TZID=Europe/Berlin:20270328T080000", "STATUS:IN-PROCESS")
    let after = try #require(try completing(before, occurrence: 1))
    #expect(try Parsed(Array(after.utf8)).starts == ["03-29 09:00", "03-30 09:00"])
    #expect(after.contains("DTSTART;TZID=Europe/Berlin:20270329T080000\r\n"))
    #expect(after.contains("STATUS:NEEDS-ACTION"))
  }

  @Test func aRepeatingTasksLastDateCompletesIt() throws {
    let after = try completing(task("DUE;VALUE=DATE:20270323", "RRULE:FREQ=WEEKLY;COUNT=2"), occurrence: 1)
    #expect(after?.contains("STATUS:COMPLETED") == true)
  }

  @Test func aYearlyTaskFindsItsNextDate() throws {
    #expect(
      try completing(task("DUE;VALUE=DATE:20270323", "RRULE:FREQ=YEARLY"))?.contains("DUE;VALUE=DATE:20280323") == true)
  }

  @Test(arguments: ["X-NOTHING:1", "RRULE:FREQ=DAILY"]) func completingTwiceChangesNothingMore(line: String) throws {
    let before = task("DUE:20270323T090000Z", line)
    let parsed = try Parsed(Array(before.utf8))
    let completion = TaskCompletion(of: parsed.events[0], in: parsed.zone, at: .epoch)
    let once = try #require(try completion.applied(to: Array(before.utf8)))
    #expect(try completion.applied(to: once) == nil)
  }

  @Test(arguments: ["RDATE:20270325T090000Z", "RRULE:FREQ=DAILY\r\nRRULE:FREQ=WEEKLY"])
  func aTaskThatCannotBeMovedOnHasNoDone(line: String) throws {
    let events = try Parsed(Array(task("DUE:20270323T090000Z", line).utf8)).events
    #expect(Set(events.map(\.item)) == [nil])
  }
}
