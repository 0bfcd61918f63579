import PopcueBasics
import PopcueModel
import PopcueStore
import PopcueTestSupport
import Testing

struct UnreadableRowTests {
  @Test func aCountStopsWhereItCanStillBeRead() throws {
    let script = try Script()
    try script.add("tick", every: "1m")
    var pending = try #require(try script.pending.first)
    pending.firedCount = .largestStored
    try script.store.save(pending)
    try script.wait(.minutes(3))
    #expect(script.sent.count == 3)
    #expect(try script.store.setAsideCount() == 0)
  }

  @Test func aRowThatCannotBeReadIsSetAsideAndTheRestFire() throws {
    let script = try Script()
    try script.addReminders(3, in: .minutes(1))
    var pending = try #require(try script.pending.first)
    pending.firedCount = .largestStored + 1
    try script.store.save(pending)
    try script.wait(.minutes(1))
    #expect(script.visible == ["1", "2"])
    #expect(try script.store.setAsideCount() == 1)
  }

  @Test(arguments: ["apps", "categories", "pending", "showings", "history", "responses", "circumstances"])
  func theSchedulerStartsWhicheverTableCannotBeRead(table: String) throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run(
      "cp \(ReleasedStoreTests.folder)/1-every-phase/store.sqlite .; sqlite3 store.sqlite \"UPDATE \(table) SET record = x'ff'\""
    )
    let script = try Script(store: Store(path: box.home + "/store.sqlite", filesFolder: "/files"))
    try script.add("new")
    _ = try script.history
    #expect(script.visible.contains("new"))
    #expect(try script.store.setAsideCount() > 0)
  }

  @Test func aCaseFromANewerVersionIsNoDamage() throws {
    let newer = Value.text("from-the-future")
    let app = Value.fields(["app": .text("a"), "style": newer, "granted": .list([newer, .text("sound")])])
    #expect(try App(app, strict: false).granted == [.sound])
    #expect(try App(app, strict: false).settings.style == nil)
    #expect(refusal { try App(app, strict: true) } == .invalid)
    let pending = try Pending(.fields(["title": .text("T"), "level": newer, "slot": newer]), strict: false)
    #expect(pending.request.content.level == .active)
    #expect(pending.slot == .snooze)
    #expect(try Showing(.fields(["stage": newer]), strict: false).life.stage == .listed)
  }
}
