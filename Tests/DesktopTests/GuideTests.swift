import PopcueBasics
import PopcueModel
import PopcueTestSupport
import Testing

/// The manual's Swift, built as typed in another package with warnings as errors, and run.
@Suite(.serialized) struct GuideTests {
  static let built = Result { try GuidePackage() }
  let guide: GuidePackage

  init() throws {
    guide = try Self.built.get()
  }

  private func desktop(_ server: String = "xfce") throws -> Desktop {
    let box = try Desktop(server, with: ["popcue-window"])
    box.environment["PATH"]? += ":" + guide.programs
    if server == "xfce" { try box.run(ExampleTests.keepPopupsUp) }
    return box
  }

  private func alone(_ script: String) throws -> Outcome {
    try Sandbox(programs: [], startsBuses: false).run("cd \(guide.programs); " + script)
  }

  @Test func itNeedsNeitherGTKNorLibcurl() throws {
    #expect(try alone("grep -oh 'gtk-4\\|dbus-1' \(guide.programs).yaml | sort -u").output == "dbus-1")
    #expect(try !alone("ldd Tea").output.contains("libcurl"))
  }

  @Test func theReleaseStepMakesATagThatResolves() throws {
    #expect(try alone("jq -r '.pins[0].state.version' \(guide.folder)/client-only/*.resolved").output == "99.0.0")
    let stated = try alone("cd \(guide.folder)/popcue; git grep -l '99\\.0\\.0' 99.0.0 Sources data | cut -d: -f2")
    #expect(
      stated.lines == [
        "Sources/Shared/Model/Version.swift", "data/man/popcue.1", "data/org.popcue.Popcue.metainfo.xml",
      ])
  }

  @Test(arguments: [("v100.0.0", "such as 1.2.0"), ("99.0.0", "already tagged"), ("98.1.0", "not come after 99.0.0")])
  func aWrongVersionIsRefused(version: String, words: String) throws {
    #expect(try alone("! \(guide.folder)/popcue/packaging/release \(version)").errors.contains(words))
  }

  @Test func aClientOnlyAppHasNoServiceOfItsOwn() throws {
    #expect(try alone("ldd Tea").output.contains("libsqlite3"))
    #expect(try !alone("ldd \(guide.clientOnly)").output.contains("libsqlite3"))
    let errors = try Sandbox(programs: []).attempt("SWIFT_BACKTRACE=enable=no " + guide.clientOnly).errors
    #expect(errors.contains("Install Popcue for this program to send notifications"))
  }

  @Test func aRaceInAHandlerGetsAWarning() {
    let warnings = guide.log.pieces(separatedBy: "\n").filter { $0.contains(/Race.swift:.*mutation of captured var/) }
    #expect(Set(warnings).count == 7)
  }

  @Test func appleNamesWorkAndAProgramsOwnComeFirst() throws {
    #expect(try alone("./AsOnApple").lines == ["changed", "2 cups", #"1 Brew cup ["cups": "2"]"#])
    #expect(try alone("./WithOwn").lines == ["own Tea, own Milk", "3 own alert", "/own"])
  }

  @Test func itsTestsPassWithNoBusAndLeaveNothing() throws {
    let tests = "./TeaPackageTests.xctest"
    #expect(try alone("\(tests) --testing-library swift-testing 2>&1").output.contains("2 tests in 0 suites passed"))
    #expect(try alone(tests).output.contains("Executed 1 test, with 0 failures"))
    #expect(try alone("(\(tests); \(tests) --testing-library swift-testing) &>/dev/null; ls -A ~").output == "")
  }

  @Test func theReadmeGetsItsClickOrItsError() throws {
    let box = try desktop()
    let app = try box.start("exec readme-1")
    try box.click("Allow", on: "“readme-1” would like")
    try box.click("Open", on: "Tea")
    #expect(try app.finish().output == "com.apple.UNNotificationDefaultActionIdentifier")
    let refused = try box.attempt("popcue apps deny readme-1; SWIFT_BACKTRACE=enable=no readme-1")
    #expect(refused.errors.contains("notificationsNotAllowed"))
  }

  @Test func aClickStartsTheGuidesAppAgain() throws {
    let box = try desktop()
    try box.write(
      "[Desktop Entry]\nType=Application\nName=Tea\nExec=\(guide.programs)/Tea",
      to: (box.environment["XDG_DATA_HOME"] ?? "") + "/applications/Tea.desktop")
    let app = try box.start("exec " + guide.clientOnly)
    try box.click("Allow", on: "“Tea” would like")
    #expect(try app.finish().status == 0)
    try box.click("Snooze", on: "Tea")
    try eventually("the snooze") { try box.run("popcue list").output.contains("in 5 min") }
  }

  @Test func capabilitiesAreExplained() throws {
    #expect(try desktop("dunst").run("swift-4").lines == ["You may close this app.", "This desktop draws no buttons."])
  }

  @Test func theAlertTheSheetAndTheCardAreShown() throws {
    let box = try desktop()
    let alert = try box.start("exec windows-1")
    try box.type("sesame\n", into: "Unlock the vault")
    #expect(try alert.finish().output == "6")

    let sheet = try box.start("cp $CHECKOUT/Sources/Examples/Coffee/cup.png photo.png; exec sharing-1")
    try box.window("Share", "await Copy", "lacks Print", "focus")
    try box.run("xdotool key Escape")
    #expect(try sheet.finish().output == "nothing false")

    try box.installExtension("cups", at: .content, more: "Categories=cups", script: "exec \(guide.programs)/Cups")
    try box.run("popcue send Coffee --category cups --badge 2")
    try box.click("Show", on: "Coffee")
    try box.window("Coffee", "await '2 cups'", "click Another", "await '3 cups'")
  }

  @Test func theQuickActionArrives() throws {
    let box = try Session()
    let entry = ".local/share/applications/windows-2.desktop"
    try box.write("[Desktop Entry]\nType=Application\nName=Notes\nExec=true\n", to: entry)
    let app = try box.start("exec \(guide.programs)/windows-2")
    try eventually("the action") { box.read(entry)?.contains("Groceries") == true }
    try box.run("sed -n '/quick-action/s/^Exec=//p' \(entry) | sh")
    #expect(try app.finish().output == #"open ["note": "17"]"#)
  }

  /// The user's setting takes the place of the manual's server, which is only an example.
  @Test func registeringGivesASubscription() throws {
    let box = try Session(with: ["popcue-push"])
    let server = try box.start("exec $CHECKOUT/Tests/Tools/push-server")
    let url = try eventually("the server: \(server.errors)", find: { server.output.nonEmpty })
    try box.run("popcue apps set push-1 push-server=\(url)")
    #expect(try box.run(guide.programs + "/push-1").json["endpoint"]?.text?.hasPrefix(url + "/up") == true)
  }
}
