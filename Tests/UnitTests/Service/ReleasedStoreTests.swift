import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueScheduler
import PopcueStore
import PopcueTestSupport
import PopcueTime
import Testing

/// Each folder of `Tests/Cases/stores` was written in the format that its name starts with, and is never edited.
struct ReleasedStoreTests {
  static let folder = Checkout.root + "/Tests/Cases/stores"

  @Test(arguments: ["1", "1-every-phase", "2", "3", "4", "5", "6", "7", "8"]) func everyRecordOpensWhole(name: String)
    throws
  {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run("for copy in old new; do cp \(Self.folder)/\(name)/store.sqlite $copy; done")
    let home = try box.run("grep -aom1 '/[-a-zA-Z0-9/._]*/popcue/files' old | head -1").output
    let store = try Store(path: box.home + "/new", filesFolder: home)
    let apps = try store.appPage(Query()).items
    let circumstances = try (store.bootSnapshot().value.fields ?? [:]).merging(
      store.serverSnapshot().value.fields ?? [:]
    ) { $1 }
    // Lists leave out the rows of warnings and of the ends of pauses.
    let pending = try Set(store.pendingPage(Query()).items.map(\.key)).flatMap(store.pending)
    var opened: [String: [Value]] = try [
      "pending": pending.map(\.value),
      "showings": store.deliveredPage(Query()).items.map(\.value),
      "history": store.historyPage(Query()).items.map(\.value),
      "responses": apps.flatMap { try store.responses(app: $0.id, atEachEnd: 100) }.map(\.value),
      "apps": apps.map(\.value), "categories": store.categoryPage(Query()).items.map(\.value),
      name >= "5" ? "boot" : "circumstances": [.fields(circumstances)],
    ]
    if name >= "3" {
      opened["quiet"] = [try store.quietHours().value]
      opened["synced_lines"] = try store.syncedLines(file: "/tmp/popcue-case/lines", after: nil, limit: 9).map(\.value)
    }
    if name >= "4" {
      opened["channels"] = try store.channels().map(\.value)
      opened["extensions"] = [try store.extensionState("off").value]
      #expect(try store.hasMessage("m3", of: store.channels()[0]))
    }
    if name >= "6" {
      let sources = try store.calendarSources()
      let ids = try sources.flatMap { try store.eventKeys(of: $0.id, afterRow: 0, limit: 9) }.map(\.key.id)
      opened["calendar_sources"] = sources.map(\.value)
      opened["events"] = try ids.flatMap(store.events(withID:)).map(\.value)
      opened["reminder_ledgers"] = try ids.compactMap(store.ledger(of:)).map(\.value)
    }
    if name >= "8" {
      opened["phones"] = try store.phones().map(\.value)
      opened["phone_messages"] = try store.phoneMessages().map(\.value)
    }
    for (table, records) in opened {
      let stored = try box.run("sqlite3 old 'SELECT hex(record) FROM \(table)'").lines.map { line in
        let digits = line.compactMap(\.hexDigitValue)
        return try Value(cbor: stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] * 16 + digits[$0 + 1]) })
      }
      #expect(!stored.isEmpty, "\(table)")
      #expect(stored.count == records.count, "\(table)")
      for record in stored.map(\.withoutMigratedFields) {
        #expect(records.contains { $0.keeps(record) }, "\(table) lost some of \(record.json)")
      }
    }
    let dates = try box.run("sqlite3 old 'SELECT due FROM pending ORDER BY due'").lines
    #expect(pending.map { $0.due?.microseconds ?? .max }.sorted().map(String.init) == dates)
    #expect(try store.setAsideCount() == 0)
  }

  @Test(arguments: ["1", "1-every-phase", "4"]) func aMigrationLeavesNoOldFieldAndKeepsWhatTheySaid(name: String) throws
  {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run("for copy in old new; do cp \(Self.folder)/\(name)/store.sqlite $copy; done")
    let reasons = ["shown again unanswered", "its command ended with status 3"]
    for reason in reasons {
      let record = Value.object(["id": reason, "outcome": "replaced", "reason": reason]).cbor
      let hex = record.map { String(256 + Int($0), radix: 16).dropFirst() }.joined()
      try box.run("sqlite3 new \"INSERT INTO history VALUES (NULL, 'popcue', '\(reason)', 0, NULL, x'\(hex)')\"")
    }
    let deadlines = try box.run("sqlite3 old 'SELECT held_until FROM showings WHERE held_until < 2e17 ORDER BY 1'")
      .lines
    let store = try Store(path: box.home + "/new", filesFolder: "/files")
    try store.checkpoint()
    #expect(try store.allShowings().compactMap(\.life.deadline).sorted().map { "\($0.microseconds)" } == deadlines)
    let entries = try reasons.compactMap { try store.latestEntry(Key(app: "popcue", id: RequestID($0))) }
    #expect(entries.map(\.cause?.inWords) == reasons)
    #expect(entries.map(\.isMissed) == [true, false])
    for (table, key) in [("showings", "phase"), ("showings", "awaits-app"), ("history", "reason")] {
      #expect(try box.run("sqlite3 new \"SELECT count(*) FROM \(table) WHERE instr(record, '\(key)')\"").output == "0")
    }
  }

  @Test(arguments: ["1", "4"]) func aMigrationFillsTheColumnsThatASearchReads(name: String) throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run("cp \(Self.folder)/\(name)/store.sqlite new")
    try Store(path: box.home + "/new", filesFolder: "/files").checkpoint()
    for table in ["pending", "showings", "history"] {
      #expect(
        try box.run("sqlite3 new 'SELECT count(*) > 0 AND count(*) = count(words) FROM \(table)'").output == "1",
        "\(table)")
    }
  }

  /// A step that has a case is closed: a change to the schema is a new step, with a case of its own.
  @Test(arguments: ["1", "4", "5", "6", "7", "8"]) func anUpgradedStoreHasTheSchemaOfANewOne(name: String) throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run("cp \(Self.folder)/\(name)/store.sqlite old")
    let schemas = try ["old", "new"].map { file in
      _ = try Store(path: "\(box.home)/\(file)", filesFolder: "/files")
      return try box.run("sqlite3 \(file) 'SELECT sql FROM sqlite_master ORDER BY name'").output
    }
    #expect(schemas[0] == schemas[1])
    #expect(schemas[0].contains("history_by_app"))
  }

  @Test func everyPhaseIsReadAsItsStateAndGoesOnWithWorkingButtons() throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run("cp \(Self.folder)/1-every-phase/store.sqlite .")
    let store = try Store(path: box.home + "/store.sqlite", filesFolder: "/moved")
    let stages = try Dictionary(uniqueKeysWithValues: store.allShowings().map { ($0.key.id, $0.life.stage) })
    #expect(
      stages == [
        "shown": .shown, "folded": .folded, "leader": .shown, "listed": .listed, "evicted": .evicted, "nagging": .shown,
        "sent": .queued, "retrying": .retrying, "locked": .locked, "asking": .awaitingApp,
      ])

    let written = try #require(try store.historyPage(Query()).items.first?.date)
    let script = try Script(at: written + .seconds(1), store: store)
    let titles = ["Shown", "Leader", "Evicted", "Nagging", "Sent", "Retrying", "Locked", "Asking"]
    #expect(script.visible.sorted() == titles.sorted())
    #expect(script.sent.compactMap { $0.hint("image-path")?.prefix(7) } == ["/moved/"])
    for title in titles + ["Folded"] { try script.click("ok", on: title) }
    try script.respond("ok", to: "listed")
    #expect(try script.delivered.isEmpty)
    #expect(try script.history.count { $0.answer?.name == "ok" } == 12)

    try script.attach(":1") {
      $0.app = "listener"
      $0.isListening = true
    }
    try script.turn { try $0.responseHandled(serial: script.offers[0].serial) }
    #expect(script.offers.map(\.request?.key.id) == ["offered", "kept"])
    try script.sleep(.days(9001))
    #expect(script.visible == ["Snoozed"])
    #expect(try script.pending.map(\.key.id) == ["later"])
  }

  @Test func theServiceFindsTheFilesOfAStoreFromAnotherHome() throws {
    let box = try Session()
    try box.run("mkdir -p .local/share; cp -r \(Self.folder)/1-every-phase \(box.dataFolder); popcue list")
    for title in ["Shown", "Inbox"] {
      let popup = try box.server.popup(title)
      #expect(popup.hints["image-path"]?.string.flatMap(box.read) == "picture")
      try box.server.click("ok", on: popup)
      #expect(try box.run("popcue wait \(title.lowercased())").output == "ok")
    }
    let chime = try box.run("echo chime | base64").output
    #expect(try box.run("popcue export").output.contains(chime))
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
  /// Other tests check what a migration makes of these, and what a recovery makes of the copy of the shift.
  fileprivate var withoutMigratedFields: Value {
    .fields((fields ?? [:]).filter { !["phase", "awaits-app", "held-until", "reason", "shift"].contains($0.key) })
  }

  /// A later version may add fields.
  fileprivate func keeps(_ old: Value) -> Bool {
    if let fields = old.fields { return fields.allSatisfy { self[$0]?.keeps($1) == true } }
    if let items = old.list { return list?.elementsEqual(items) { $0.keeps($1) } == true }
    return self == old
  }
}
