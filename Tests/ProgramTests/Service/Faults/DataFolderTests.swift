import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// The data folder is restored, removed or moved.
struct DataFolderTests {
  let box: Session

  init() throws {
    box = try Session()
    box.environment["data"] = box.dataFolder
    try box.run("popcue in 1h Backed-up --id backed-up; cp -a $data backup; sqlite3 $data/store.sqlite '.backup alone'")
    try box.run("popcue in 2h Later --id later")
  }

  @Test(arguments: [
    ("rm -r $data; cp -a backup $data", ["Backed-up"]), ("mv $data old; mv backup $data", ["Backed-up"]),
    ("cp -a backup/. $data", ["Backed-up"]), ("tar -C backup -c . | tar -C $data -x", ["Backed-up"]),
    ("mv alone $data/store.sqlite", ["Backed-up"]), ("rm -r $data", []), ("rm $data/store.sqlite*", []),
    ("cp alone $data/store.sqlite", ["Backed-up"]), ("touch $data/store.sqlite", ["Backed-up", "Later"]),
  ])
  func whatIsAcknowledgedAfterwardsIsKept(change: String, remaining: [String]) throws {
    let service = box.serviceID
    try box.run("\(change); popcue in 3h After")
    try box.server.popup("Popcue's data was changed from outside")
    #expect(box.serviceID == service)
    try box.killService()
    #expect(try box.column("title", of: "list") == remaining + ["After"])
  }

  @Test(arguments: ["chmod -R go+rX $data", "rm -r $data; mkdir -p $data/extensions"])
  func onlyItsUserCanReadIt(change: String) throws {
    try box.killService()
    let modes = try box.run("umask 022; \(change); popcue list >/dev/null; stat -c %a $data $data/store.sqlite*").lines
    #expect(modes == ["700", "600", "600", "600"])
  }

  @Test func newPermissionsOrLinksAreNoChange() throws {
    try box.run("chmod -R go-rwx $data; cp -al $data links; popcue send T")
    try box.server.expect(shown: ["T"])
  }

  @Test func aRestoredReminderFiresThoughNobodyCalls() throws {
    try box.run("popcue send Open --action ok=OK; popcue in 3s Restored --id soon")
    let open = try box.server.popup("Open")
    try box.run("rm -r backup; cp -a $data backup; popcue cancel soon; rm -r $data")
    try eventually("the popup with dead buttons to go") { try box.server.closed.contains(open.id) }
    #expect(!Files.exists(box.dataFolder))
    try box.run("cp -a backup $data")
    try box.server.popup("Restored")
    try box.server.click("ok", on: box.server.popup("Open", number: 2))
    try eventually("the answer") { try box.column("action", of: "history").contains("ok") }
  }

  @Test func aWaitForSomethingThatTheBackupLacksEnds() throws {
    let question = try box.start("popcue ask Proceed")
    try box.server.popup("Proceed")
    try box.run("rm -r $data; cp -a backup $data")
    let outcome = try question.finish()
    #expect(outcome.status == 5)
    #expect(outcome.errors.contains("data folder was replaced"))
  }

  /// The restore falls between the two calls of `--wait`. The backup has the second id, but not its history so far.
  @Test(arguments: ["later", "backed-up"]) func aWaitThatComesAfterTheRestoreEnds(id: String) throws {
    try box.run("for n in 1 2 3; do popcue send Earlier; done")
    var request = Request()
    request.key.id = RequestID(id)
    request.content.title = "Proceed"
    var query = Query(app: Key.defaultApp, id: RequestID(id))
    query.after = [Int64(try box.call(Interface.add, request).mark.lastSerial)]
    try box.run("rm -r $data; cp -a backup $data")
    let error = try #require(throws: BusError.self) { try box.call(Interface.wait, query) }
    #expect(error.name == "org.popcue.Scheduler1.Error.Storage")
    #expect(error.description.contains("data folder was replaced"))
  }

  @Test func aWaitForSomethingThatTheBackupHasGoesOn() throws {
    let question = try box.start("popcue ask Proceed")
    try box.server.popup("Proceed")
    try eventually("it to be shown") { try box.column("outcome", of: "history") == ["shown"] }
    try box.run("rm -r backup; cp -a $data backup; rm -r $data; cp -a backup $data")
    try box.server.click("no", on: box.server.popup("Proceed", number: 2))
    #expect(try question.finish().status == 1)
  }

  @Test func attachmentsMoveWithTheHomeFolder() throws {
    try box.run("echo pixels >a.png; popcue send Shown --action ok=OK --attach a.png; popcue in 1h T --attach a.png")
    try box.stopService()
    try box.run("mv $HOME $HOME-moved")
    box.environment["HOME"] = box.home + "-moved"
    #expect(try box.run("popcue export").output.contains(box.run("base64 a.png").output))
    #expect(try box.server.popup("Shown", number: 2).hints["image-path"]?.string.flatMap(box.read) == "pixels")
  }
}
