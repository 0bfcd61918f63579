import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueWire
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
    #expect(popup.appName == "The Probe")
    #expect(try box.column("waiting-responses", of: "apps") == ["0", "0", "0"])
  }

  @Test func anAppThatExitsAfterEachResponseIsStartedForEveryOne() throws {
    try box.run("probe register 'while [ ! -e go ]; do sleep 0.1; done; probe once >>got'")
    try box.run("for n in 1 2 3 4 5; do popcue send T --app probe --id $n --action $n=A; done")
    var listener: Job? = try box.start("exec probe listen")
    try eventually("it to take responses") { listener?.errors == "ready" }
    listener = nil
    try eventually("it to leave") { try !box.column("running", of: "apps").contains("true") }
    try box.run("for n in 1 2 3 4 5; do popcue respond --app probe $n $n; done; touch go")
    try box.expect(file: "got", toHold: (1...5).map { "\($0) background=true" }.joined(separator: "\n"))
  }

  @Test func aRunTopsUpListedDaysThatAreRunningOut() throws {
    let rule = #"{"listed-days": [1, 2, 40000], "times": [0], "source": {"calendar": "hebrew", "day": 1}}"#
    try box.write(#"{"app": "probe", "id": "new-moon", "title": "T", "repeats": true, "calendar": \#(rule)}"#, to: "in")
    try box.run("sed -i s/40000/$(($(date +%s) / 86400 + 9))/ in; popcue import in; probe add-and-exit")
    let days = try box.call(Interface.listPending, Query(app: "probe", id: "new-moon")).items.first?.request.schedule
      .trigger.rule?.listedDays
    #expect(days?.count ?? 0 > 200)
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
    #expect(app.errors.split(separator: "\n").count == 1)
    #expect(app.output.isEmpty)
  }

  @Test func capabilitiesSayHowLongRemindersLastAndWhatIsDrawn() throws {
    box.environment["XDG_CONFIG_DIRS"] = box.folder
    try box.stopService()
    try box.startServer(name: "gnome-shell")
    #expect(
      try box.run("probe capabilities").lines == [
        "untilLogout outlives=true starts=false", "gnome-shell buttons=3 reply=false",
      ])
    try box.write("[Desktop Entry]", to: ".config/autostart/\(popcueDesktopID).Service.desktop")
    try box.startServer(name: "dunst", capabilities: ["actions", "inline-reply"])
    #expect(
      try box.run("probe register true; probe capabilities").lines == [
        "always outlives=true starts=true", "dunst buttons=0 reply=true",
      ])
    try box.stopService()
    try box.stopServer()
    #expect(
      try box.run("rm \(box.bin)/popcued; probe capabilities").lines == [
        "whileAppRuns outlives=false starts=true", "none buttons=0 reply=false",
      ])
  }

  @Test func withNothingInstalledNoPopupOrErrorNamesTheCommand() throws {
    try box.run("popcue apps forget probe")
    try box.stopService()
    try box.startServer(name: "dunst")
    let app = try box.start("rm \(box.bin)/popcue{,d}; exec probe attach")
    let prompt = try box.server.popup("“probe” would like to send you notifications")
    #expect(prompt.body.hasSuffix("\nIn this notification's menu: Allow, Don't Allow"))
    try box.server.click("deny", on: prompt)
    #expect(try app.finish().output == "notifications from 'probe' are turned off")
  }

  @Test func withNothingInstalledTheAppHostsTheServiceUntilOneComes() throws {
    try box.killService()
    try box.run("mkdir away; mv \(box.bin)/popcued away/")
    let app = try box.start("exec probe listen hosted")
    try box.server.popup("hosted")
    #expect(box.serviceID == app.id)
    #expect(app.errors.contains("popcued is not installed"))
    let service = try box.start("exec away/popcued")
    try box.server.click("default", on: box.server.popup("hosted", number: 2))
    try app.expect("got hosted")
    #expect(box.serviceID == service.id)
  }
}
