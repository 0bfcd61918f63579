import PopcueTestSupport
import Testing

/// Apps as processes: exiting, being launched, hosting the service and running a GLib loop.
struct ProcessTests {
  let box: Session

  init() throws {
    box = try Session(with: ["probe", "delegates5", "delegates6"])
    try box.run("popcue apps allow probe delegates5 delegates6")
  }

  @Test(arguments: ["delegates5", "delegates6"], 0..<10) func everyDelegateStyleIsCalled(program: String, style: Int)
    throws
  {
    let app = try box.start("exec \(program) \(style)")
    try box.server.click("default", on: box.server.popup("Style \(style)"))
    try app.expect("com.apple.UNNotificationDefaultActionIdentifier")
    try app.expect("added: true")
    #expect(app.output.contains("will present") == (style < 2))
  }

  @Test func addingAndExitingAtOnceLosesNothing() throws {
    try box.run("probe add-and-exit 500")
    #expect(try box.column("id", of: "list") == (0..<500).filter { $0 != 1 }.map(String.init))
  }

  @Test func withNoBusARequestWaitsInTheInbox() throws {
    try box.killService()
    try box.run("rm \(box.dataFolder)/service; env -u DBUS_SESSION_BUS_ADDRESS probe add-and-exit")
    try eventually("it to be taken in") { try box.column("id", of: "list") == ["0"] }
  }

  @Test(arguments: [
    ("quiet", "quiet background=true"), ("default", "com.apple.UNNotificationDefaultActionIdentifier background=false"),
  ])
  func aClickLaunchesTheAppOnce(key: String, expected: String) throws {
    try box.run("probe register 'probe once >>got'")
    let popup = try box.server.popup("Registered")
    try box.server.click(key, on: popup)
    try box.expect(file: "got", toHold: expected)
    try eventually("it to leave") { try box.column("running", of: "apps").allSatisfy { $0 == "false" } }
    #expect(try popup.appName == "The Probe" && box.column("waiting-responses", of: "apps") == ["0", "0", "0"])
  }

  @Test func anAppThatDiesInItsHandlerGetsThreeTries() throws {
    try box.run("probe register 'echo x >>tries; exec probe die'; popcue respond --app probe r quiet")
    try eventually("it to be given up") { try box.column("outcome", of: "history r") == ["failed", "answered"] }
    #expect(box.read("tries") == "x\nx\nx")
  }

  @Test func oneLineMakesAGLibLoopServeTheMainQueue() throws {
    let app = try box.start("exec probe glib")
    for id in ["first", "second"] {
      try box.server.click("default", on: box.server.popup(id))
      try app.expect("got \(id)")
    }
    #expect(app.errors.isEmpty)
  }

  @Test func aBlockedMainThreadEarnsOneWarningAndThePopupsStillCome() throws {
    let app = try box.start("exec probe blocked")
    try box.server.click("default", on: box.server.popup("second"))
    try eventually("the warning") { app.errors.contains("serveMainQueueFromGLib") }
    #expect(app.errors.split(separator: "\n").count == 1 && app.output.isEmpty)
  }

  @Test func withNothingInstalledTheAppHostsTheServiceUntilOneComes() throws {
    try box.killService()
    try box.run("mkdir away; mv \(box.bin)/popcued away/")
    let app = try box.start("exec probe listen hosted")
    try box.server.popup("hosted")
    #expect(box.serviceID == app.id && app.errors.contains("popcued is not installed"))
    let service = try box.start("exec away/popcued")
    try box.server.click("default", on: box.server.popup("hosted", number: 2))
    try app.expect("got hosted")
    #expect(box.serviceID == service.id)
  }
}
