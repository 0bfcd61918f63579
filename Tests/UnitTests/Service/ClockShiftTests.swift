import PopcueBasics
import PopcueModel
import PopcueStore
import PopcueSystem
import PopcueTestSupport
import Testing

/// The store keeps countdowns apart from fixed dates, so that setting the clock rewrites none of them.
struct ClockShiftTests {
  let start = Instant(unixSeconds: 1_800_000_000)
  let box: Sandbox
  var path: String { box.home + "/store.sqlite" }

  init() throws { box = try Sandbox(programs: [], startsBuses: false) }

  /// Saves rows between changes of the clock, and returns the date that each should have in the end.
  private func fill(_ store: Store) throws -> [RequestID: Instant?] {
    var random = SeededGenerator()
    var rows: [Pending] = []
    for number in 0..<600 {
      var row = Pending()
      row.request.key.id = "\(number)"
      row.request.schedule.trigger = random.pick([.interval(.hours(1)), .date(start)])
      row.due = number.isMultiple(of: 50) ? nil : start + .minutes(random.number(0..<200))
      try store.save(row)
      rows.append(row)
      guard number % 100 == 99 else { continue }
      let change = Span.minutes(random.number(-90..<90))
      let changeCount = store.changeCount
      try store.shiftCountdownsAndDeadlines(by: change, saving: BootSnapshot())
      #expect(store.changeCount == changeCount + 2)
      for index in rows.indices where rows[index].basis == .elapsed {
        rows[index].due = rows[index].due.map { $0 + change }
      }
    }
    return Dictionary(uniqueKeysWithValues: rows.map { ($0.key.id, $0.due) })
  }

  private func listed(in store: Store, _ first: Query = Query()) throws -> [Pending] {
    var rows: [Pending] = []
    var next: Query? = first
    while let query = next {
      let page = try store.pendingPage(query)
      rows += page.items
      next = query.continuing(after: page)
    }
    return rows
  }

  @Test func everyQueryMergesBothKindsInOrder() throws {
    let store = try Store.inMemory()
    let expected = try fill(store)
    let dates = expected.values.compactMap { $0 }.sorted()
    let rows = try listed(in: store)
    #expect(Dictionary(uniqueKeysWithValues: rows.map { ($0.key.id, $0.due) }) == expected)
    #expect(rows.map(\.due) == dates + Array(repeating: nil, count: expected.count - dates.count))
    #expect(try store.earliestDue(after: nil) == dates[0])
    #expect(try store.earliestDue(after: dates.last) == nil)
    let between = dates.filter { $0 > dates[100] && $0 <= dates[300] }
    #expect(try store.pending(dueAfter: dates[100], through: dates[300], limit: 999).map(\.due) == between)
    #expect(try store.pending(dueAfter: nil, through: .latest, limit: 9).map(\.due) == Array(dates.prefix(9)))
  }

  @Test(arguments: [
    "true", "sqlite3 $store 'DROP TABLE clock_shift'", "dd if=/dev/zero of=$store bs=4096 count=1 conv=notrunc",
  ])
  func aRecoveryKeepsTheShiftedDates(damage: String) throws {
    let expected = try fill(Store(path: path, filesFolder: ""))
    try box.run("store=\(path); \(damage)")
    _ = try Recovery(ofStore: path)
    let rows = try listed(in: Store(path: path, filesFolder: ""))
    #expect(Dictionary(uniqueKeysWithValues: rows.map { ($0.key.id, $0.due) }) == expected)
  }

  @Test func oneAppsPagesAreFullThoughAnotherAppFillsTheIndex() throws {
    let store = try Store.inMemory()
    for number in 0..<3300 {
      var row = Pending()
      row.request.key = Key(app: (1100..<2200).contains(number) ? "few" : "other", id: "\(number)")
      row.request.schedule.trigger = number < 1500 ? .interval(.hours(1)) : .date(start)
      row.due = start + .minutes(number)
      try store.save(row)
    }
    #expect(try store.pendingPage(Query(app: "few")).items.count == 250)
    #expect(try listed(in: store, Query(app: "few")).map(\.key.id) == (1100..<2200).map { "\($0)" })
  }

  @Test func aPageEndsAmongManyRowsThatAreNotListed() throws {
    let store = try Store.inMemory()
    for number in 0..<8500 {
      var row = Pending()
      row.request.key.id = "\(number)"
      row.request.schedule.trigger = number.isMultiple(of: 3) ? .interval(.hours(1)) : .date(start)
      row.slot = number < 6000 ? .resumption : .main
      row.due = start
      try store.save(row)
    }
    let first = try store.pendingPage(Query())
    #expect(first.items.isEmpty)
    #expect(!first.cursor.isEmpty)
    #expect(try listed(in: store).map(\.key.id) == (6000..<8500).map { "\($0)" })
  }
}
