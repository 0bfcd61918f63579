import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// What the command line gives a reminder, and what it leaves as it was asked for.
struct ReminderDefaultsTests {
  let box: Session

  init() throws {
    box = try Session(capabilities: ["actions", "body", "sound"])
    box.environment["TZ"] = "UTC"
  }

  private var stored: Request {
    get throws { try #require(box.call(Interface.listPending, Query()).items.first).request }
  }

  @Test(arguments: [
    "popcue in 1h T", "popcue at 2037-01-01 T", "popcue every 'day 8:00' T", "popcue add T in 1h",
    "echo 'T in 1h' >r.txt; popcue sync r.txt",
    "env -u DBUS_SESSION_BUS_ADDRESS popcue in 1h T",
  ])
  func everyWayOfSchedulingGivesASoundAndBothButtons(command: String) throws {
    try box.run(command + "; popcue list")
    try eventually("it to be stored") { try box.column("title", of: "list") == ["T"] }
    #expect(try stored.actions.map(\.label) == ["Done", "Snooze 10m"])
    #expect(try stored.content.sound == Sound())
  }

  @Test(arguments: [
    ("--no-done", ["Snooze 10m"]), ("--no-snooze", ["Done"]), ("--no-done --no-snooze", []),
    ("--action a=A", ["A"]), ("--reply r=R", ["R"]), ("--category c", []),
    ("--action a=A --snooze 1m", ["A", "Snooze 1m"]),
    ("--done Taken", ["Taken", "Snooze 10m"]),
    ("--snooze 5m --open Join=https://a.example", ["Join", "Done", "Snooze 5m"]),
    ("--done Taken --no-done", ["Snooze 10m"]), ("--no-done --done Taken", ["Taken", "Snooze 10m"]),
    ("--nag 5m --action a=A --no-done", ["A"]), ("--on done=true --needs-unlock snooze", ["Done", "Snooze 10m"]),
  ])
  func optionsChooseTheButtons(options: String, labels: [String]) throws {
    try box.run("popcue in 1h \(options) T")
    #expect(try stored.actions.map(\.label) == labels)
    #expect(try stored.content.title == "T")
  }

  @Test(arguments: [
    ("--no-sound", nil), ("-u low", nil), ("-h boolean:suppress-sound:true", nil), ("--sound bell --no-sound", nil),
    ("--sound default", ""), ("--sound alarm", "alarm-clock-elapsed"), ("--sound Bell", "bell"),
    ("--sound message", "message-new-instant"), ("--sound dialog-error", "dialog-error"),
  ])
  func optionsChooseTheSound(options: String, name: String?) throws {
    #expect(try !box.run("popcue in 1h T \(options)").errors.contains("warning"))
    #expect(try stored.content.sound?.name == name)
  }

  @Test func aSoundOfOnesOwnKeepsItsName() throws {
    try box.write("ring", to: ".local/share/sounds/alarm.wav")
    try box.run("popcue in 1h T --sound alarm")
    #expect(try stored.content.sound?.name == "alarm")
  }

  @Test(arguments: [
    "popcue in 1h T --sound alram", "popcue send T --sound alram", "popcue in 1h T --id t; popcue edit t --sound alram",
    "echo 'T in 1h --sound alram' >r.txt; popcue sync r.txt",
    #"echo '{"title": "T", "in": "1h", "sound": "alram"}' | popcue import -"#,
  ])
  func aNameThatTheThemeLacksIsSaid(command: String) throws {
    let errors = try box.run(command).errors
    #expect(errors.contains("the sound theme has no 'alram'. Did you mean 'alarm'?"), "\(errors)")
  }

  @Test(arguments: [
    ("in 1h T --nag 5m --no-done", "only a button ends"), ("in 1h ''", "is empty"), ("send T --no-done", "does not go"),
    ("apps set popcue default-sound=alram", "no 'alram'"), ("apps set popcue sound=~/a.wav", "sound's name"),
    ("apps set popcue snooze=0s", "longer than 0"), ("apps set popcue snooze=soon", "snooze: "),
  ])
  func whatCannotBeIsRefused(arguments: String, cause: String) throws {
    let outcome = try box.attempt("popcue " + arguments)
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains(cause), "\(outcome)")
  }

  @Test(arguments: [
    "popcue send T", "popcue notify-send T", #"echo '{"title": "T", "in": "1s"}' | popcue import -"#,
    #"echo '{"aps": {"alert": {"title": "T"}}}' | popcue push -"#,
  ])
  func othersKeepWhatTheyAskFor(command: String) throws {
    try box.run(command)
    let popup = try box.server.popup("T")
    #expect(Set(popup.actions).isSubset(of: ["default", "Open"]))
    #expect(popup.hints["sound-name"] == nil)
  }

  @Test(arguments: ["popcue in 1s T --wait", "popcue in 1s T --timeout 1m", "popcue wait $(popcue in 2s T)"])
  func aScriptThatWaitsGetsTheClick(command: String) throws {
    let job = try box.start(command)
    let popup = try box.server.popup("T")
    #expect(popup.actions.contains("done") == command.hasPrefix("popcue wait"))
    // A click that comes before the wait only brings the reminder back.
    try box.server.click("default", untilEndOf: job)
    #expect(try job.finish().output == "default")
  }

  @Test func theSettingsAreListedFollowedAndExported() throws {
    try box.run("popcue in 1h T --id t; popcue apps set popcue snooze=20m default-sound=alarm")
    #expect(try stored.actions.map(\.label) == ["Done", "Snooze 20m"])
    #expect(try box.run("popcue apps").output.contains("default-sound=alarm snooze=20m"))
    try box.run("popcue export >all; popcue apps forget popcue; popcue import all; popcue edit t --in 1s")
    let popup = try box.server.popup("T")
    #expect(popup.actions.contains("Snooze 20m"))
    #expect(popup.hints["sound-name"]?.string == "alarm-clock-elapsed")
  }

  @Test func aLengthThatWasGivenStays() throws {
    try box.run("popcue in 1h T --id t; popcue edit t --snooze 10m; popcue apps set popcue snooze=20m")
    #expect(try stored.actions.map(\.label) == ["Done", "Snooze 10m"])
  }

  /// Later versions of Plasma hide what comes during Do Not Disturb for good, and keep an update to it hidden.
  @Test func plasma64IsSentAnewWhatAFullScreenAppHid() throws {
    try box.startServer(name: "Plasma", version: "6.4.0", capabilities: ["actions", "body", "inhibitions"])
    let server = try box.server
    server.setInhibited(true)
    // A sound would ask the same question, and could be taken for the one that is waited for here.
    try box.run("popcue in 1s T --no-sound")
    let hidden = try server.popup("T")
    try eventually("the question") { !server.peer.received("Get").isEmpty }
    // The service has to have acted on the answer before it changes.
    try box.run("popcue list; popcue list")
    #expect(server.shownCount == 1)
    server.setInhibited(false)
    let shown = try server.popup("T", number: 2)
    #expect(shown.replaces == 0)
    #expect(shown.timeout == 0)
    try server.expect(closed: [hidden])
  }

  @Test func aSlideShowThatStartsOnGnomeTakesThePinDown() throws {
    let isInhibited = Locked(false)
    let session = try Peer(named: "org.gnome.SessionManager", on: box.connect()) { call in
      call.reply(.bool(isInhibited.withLock { $0 }))
    }
    try box.startServer(name: "gnome-shell", version: "48.7")
    let server = try box.server
    try box.run("popcue in 1s T")
    let trial = try server.popup("T")
    try eventually("the trial to have lasted") { session.received("IsInhibited").count > 2 }
    server.close(trial, reason: 1)
    let pinned = try server.popup("T", number: 2)
    #expect(pinned.hints["urgency"]?.integer == 2)
    isInhibited.withLock { $0 = true }
    #expect(try server.popup("T", number: 3).hints["urgency"]?.integer == 1)
    try server.expect(closed: [pinned])
  }
}
