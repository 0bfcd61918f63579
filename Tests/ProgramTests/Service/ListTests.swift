import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueWire
import Testing

/// What the lists pick out for the centre.
struct ListTests {
  let box: Session

  init() throws { box = try Session() }

  private func search(_ words: String) -> Query { .with { $0.search = words } }

  @Test(arguments: [
    ("DENTIST", ["a"]), ("card dent", ["a"]), ("cafe", ["b"]), ("CAFE\u{301}", ["b"]), ("strasse", ["b"]),
    ("牛乳", ["c"]),
    ("МОЛОКО", ["c"]), ("100%", ["c"]), ("title", []), ("AT&T", ["c"]), ("amp", []), ("dentist cafe", []), ("_", []),
    ("  ", ["a", "b", "c"]),
  ])
  func aSearchFindsEveryWordInAnyCase(words: String, ids: [RequestID]) throws {
    try box.run(
      """
      popcue in 1h Dentist 'Bring the card' --id a --action x=Cafe; popcue in 2h Café --subtitle Hauptstraße --id b
      popcue in 3h 牛乳を買う 'молоко 100% <b>AT</b>&amp;T' --markup --id c
      """)
    #expect(try box.call(Interface.listPending, search(words)).items.map(\.key.id) == ids)
  }

  @Test func aSearchOfHistoryCoversSubtitles() throws {
    try box.run("popcue send Backup --subtitle Photos --id a; popcue send Other --id b")
    #expect(try box.call(Interface.history, search("photos")).items.map(\.key.id) == ["a"])
  }

  @Test func aSearchCoversWhatIsDeliveredAndHistory() throws {
    try box.run("popcue send Backup done --id a; popcue send Other --id b")
    #expect(try box.call(Interface.listDelivered, search("backup")).items.map(\.key.id) == ["a"])
    #expect(try box.call(Interface.history, search("done")).items.map(\.key.id) == ["a"])
    #expect(throws: (any Error).self) { try box.call(Interface.history, search(String(repeating: "a", count: 1025))) }
  }

  @Test func onlyRemindersQuestionsAndButtonsAwaitAnAnswer() throws {
    try box.run("popcue in 10ms Tea --id tea")
    try box.server.popup("Tea")
    try box.run("popcue send Plain --id plain; popcue send Pills --id pills --action ok=Taken")
    let page = try box.call(Interface.listDelivered, .with { $0.onlyAwaitingAnswer = true })
    #expect(page.items.map(\.key.id) == ["pills", "tea"])
    let app = try box.call(Interface.listApps, Query()).items.first
    #expect(app?.deliveredCount == 3)
    #expect(app?.newestDelivered == page.items.first?.serial)
  }

  @Test func aSkipThatNamesItsDateTakesNoOther() throws {
    try box.run("popcue every 'day 8:00' Pills --id pills --from 2037-01-01; popcue snooze pills 1h")
    let rows = try box.call(Interface.listPending, Query()).items
    var order = Rescheduling()
    order.key.id = "pills"
    order.change = .skip
    order.due = rows[1].due
    try box.call(Interface.reschedule, order)
    let expected = [rows[0].due, rows[1].due.map { $0 + .days(1) }]
    #expect(try box.call(Interface.listPending, Query()).items.map(\.due) == expected)
    #expect(throws: (any Error).self) { try box.call(Interface.reschedule, order) }
    #expect(try box.call(Interface.listPending, Query()).items.map(\.due) == expected)
  }
}
