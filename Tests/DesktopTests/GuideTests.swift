import PopcueBasics
import PopcueModel
import PopcueTestSupport
import Testing

/// The manual's Swift programs, built as they are typed, and run.
struct GuideTests {
  private func install(_ names: [String], in box: Sandbox) throws {
    for name in names { try #require(SwiftProgram.manual.first { $0.name == name }).install(in: box) }
  }

  private func desktop(_ server: String = "xfce", with names: String...) throws -> Desktop {
    let box = try Desktop(server, with: ["popcue-window"])
    try install(names, in: box)
    if server == "xfce" { try box.run(ExampleTests.keepPopupsUp) }
    return box
  }

  @Test func theSequenceOfResponsesGivesTheClickOrTheError() throws {
    let box = try desktop(with: "swift-api-1")
    let app = try box.start("exec swift-api-1")
    try box.click("Allow", on: "“swift-api-1” would like")
    try box.click("Open", on: "Tea")
    #expect(try app.finish().output == "com.apple.UNNotificationDefaultActionIdentifier")
    let refused = try box.attempt("popcue apps deny swift-api-1; SWIFT_BACKTRACE=enable=no swift-api-1")
    #expect(refused.errors.contains("notificationsNotAllowed"))
  }

  @Test func aClickStartsTheGuidesAppAgain() throws {
    let box = try desktop(with: "Tea")
    let entry = try Checkout.example(in: "docs/guide/swift.md", startingWith: "# ~/.local/share/applications/Tea")
    try box.write(
      entry.replacing("/path/to/tea/.build/debug", with: box.bin), to: ".local/share/applications/Tea.desktop")
    let app = try box.start("exec Tea")
    try box.click("Allow", on: "“Tea” would like")
    #expect(try app.finish().status == 0)
    try box.click("Snooze", on: "Tea")
    try eventually("the snooze") { try box.run("popcue list").output.contains("in 5 min") }
  }

  @Test func capabilitiesAreExplained() throws {
    #expect(
      try desktop("dunst", with: "swift-api-2").run("swift-api-2").lines == [
        "You may close this app.", "This desktop draws no buttons.",
      ])
  }

  @Test func theAlertTheSheetAndTheCardAreShown() throws {
    let box = try desktop(with: "popcuekit-1", "popcuekit-3", "Cups")
    let alert = try box.start("exec popcuekit-1")
    try box.type("sesame\n", into: "Unlock the vault")
    #expect(try alert.finish().output == "6")

    let sheet = try box.start("cp $CHECKOUT/Sources/Examples/Coffee/cup.png photo.png; exec popcuekit-3")
    try box.window("Share", "await Copy", "lacks Print", "focus")
    try box.run("xdotool key Escape")
    #expect(try sheet.finish().output == "nothing false")

    try box.installExtension("cups", at: .content, more: "Categories=cups", script: "exec \(box.bin)/Cups")
    try box.run("popcue send Coffee --category cups --badge 2")
    try box.click("Show", on: "Coffee")
    try box.window("Coffee", "await '2 cups'", "click Another", "await '3 cups'")
  }

  @Test func theQuickActionArrives() throws {
    let box = try Session()
    try install(["popcuekit-2"], in: box)
    let entry = ".local/share/applications/popcuekit-2.desktop"
    try box.write("[Desktop Entry]\nType=Application\nName=Notes\nExec=true\n", to: entry)
    let app = try box.start("exec \(box.bin)/popcuekit-2")
    try eventually("the action") { box.read(entry)?.contains("Groceries") == true }
    try box.run("sed -n '/quick-action/s/^Exec=//p' \(entry) | sh")
    #expect(try app.finish().output == #"open ["note": "17"]"#)
  }

  @Test func thePortedServiceExtensionChangesAPushAndLogs() throws {
    let box = try Session()
    try install(["Shout"], in: box)
    try box.installExtension("shout", at: .service, script: "exec \(box.bin)/Shout")
    try box.write(#"{"aps": {"alert": {"title": "Chat", "body": "hello"}, "mutable-content": 1}}"#, to: "hello.apns")
    try box.run("popcue push hello.apns")
    #expect(try box.server.popup("Chat").body == "HELLO")
    #expect(try box.run("popcue extensions try shout hello.apns 2>&1").lines.contains("! got hello"))
  }

  /// The user's setting takes the place of the manual's server, which is only an example.
  @Test func registeringGivesASubscription() throws {
    let box = try Session(with: ["popcue-push"])
    try install(["push-1"], in: box)
    let server = try box.start("exec $CHECKOUT/Tests/Tools/push-server")
    let url = try eventually("the server: \(server.errors)", find: { server.output.nonEmpty })
    try box.run("popcue apps set push-1 push-server=\(url)")
    #expect(try box.run("push-1").json["endpoint"]?.text?.hasPrefix(url + "/up") == true)
  }
}
