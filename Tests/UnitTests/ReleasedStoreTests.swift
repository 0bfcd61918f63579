import PopcueModel
import PopcueStore
import PopcueSystem
import PopcueTestSupport
import Testing

/// Each folder of `Tests/Cases/stores` was written by a release, and is never edited.
struct ReleasedStoreTests {
  static let folder = Checkout.root + "/Tests/Cases/stores"

  @Test(arguments: ["1"]) func everyRecordOpensWhole(format: String) throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run("for copy in old new; do cp \(Self.folder)/\(format)/store.sqlite $copy; done")
    let store = try Store(path: box.home + "/new")
    let opened: [String: [Value]] = try [
      "pending": store.pendingPage(Query()).items.map(\.value),
      "showings": store.deliveredPage(Query()).items.map(\.value),
      "history": store.historyPage(Query()).items.map(\.value), "responses": store.responses(app: nil).map(\.value),
      "apps": store.apps().map(\.value), "categories": store.categoryPage(Query()).items.map(\.value),
      "circumstances": [store.bootSnapshot().value],
    ]
    for (table, records) in opened {
      let stored = try box.run("sqlite3 old 'SELECT hex(record) FROM \(table)'").lines.map { line in
        let digits = line.compactMap(\.hexDigitValue)
        return try Value(cbor: stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] * 16 + digits[$0 + 1]) })
      }
      #expect(!stored.isEmpty && stored.count == records.count, "\(table)")
      for record in stored { #expect(records.contains { $0.keeps(record) }, "\(table) lost some of \(record.json)") }
    }
    let dates = try box.run("sqlite3 old 'SELECT due FROM pending ORDER BY due'").lines
    #expect(try store.pendingPage(Query()).items.map { "\($0.due?.microseconds ?? .max)" } == dates)
  }

  @Test(arguments: ["1"]) func theServiceRunsOnItAndTakesInItsInbox(format: String) throws {
    let box = try Session()
    try box.run("mkdir -p .local/share; cp -r \(Self.folder)/\(format) \(box.dataFolder)")
    try eventually("the inbox") { try box.column("id", of: "list").contains("before-login") }
    #expect(
      try Set(box.column("id", of: "list")).isSuperset(of: [
        "interval", "date", "calendar", "listed", "region", "paused",
      ]))
    try box.server.click("ok", on: box.server.popup("Shown"))
    #expect(try box.run("popcue wait shown").output == "ok")
  }
}

extension Value {
  /// A later version may add fields.
  fileprivate func keeps(_ old: Value) -> Bool {
    if let fields = old.fields { return fields.allSatisfy { self[$0]?.keeps($1) == true } }
    if let items = old.list { return list?.elementsEqual(items) { $0.keeps($1) } == true }
    return self == old
  }
}
