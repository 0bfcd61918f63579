import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

/// What particular servers are sent, so that a popup looks and sounds right on each.
struct ServerLookTests {
  private static let budgie = "Budgie Notification Server"
  private static let xfce = "Xfce Notify Daemon"

  @Test(arguments: [budgie, "New"]) func noActionFollowsTheDefaultOne(server: String) throws {
    let script = try Script(server: server)
    try script.add("x") { $0.offer("yes", "no") }
    #expect(script.sent[0].actions == ["yes", "YES", "no", "NO", "default", "Open"])
  }

  @Test(arguments: [("", ""), ("Read", "Read")]) func lxqtDrawsOnlyADefaultThatIsNamed(own: String, label: String)
    throws
  {
    let script = try Script(server: "lxqt-notificationd")
    try script.add("x") { $0.content.defaultActionTitle = own }
    #expect(script.sent[0].actions == ["default", label])
  }

  @Test(arguments: [(false, ["A", "B", "C"]), (true, ["Open", "A", "B", "C"])])
  func onLxqtOnlyAUsefulDefaultTurnsThreeButtonsIntoAMenu(isAwaited: Bool, labels: [String]) throws {
    let script = try Script(server: "lxqt-notificationd")
    try script.add("x") {
      $0.offer("a", "b", "c")
      $0.isAwaited = isAwaited
    }
    #expect(script.sent[0].labels == labels)
  }

  @Test func xfceGetsOpenOnlyWhereSomethingCouldComeOfIt() throws {
    let script = try Script(server: Self.xfce)
    try script.add("plain")
    try script.add("buttons") { $0.offer("a") }
    try script.add("question") {
      $0.isQuestion = true
      $0.isAwaited = true
    }
    try script.add("nag") { $0.schedule.nag = .minutes(5) }
    try script.add("handler") { $0.commands["default"] = "true" }
    try script.add("awaited") { $0.isAwaited = true }
    try script.add("pushed") { $0.startsApp = true }
    try script.add("scheduled") { $0.schedule.trigger = .interval(.seconds(1)) }
    try script.wait(.seconds(1))
    try script.attach("listener") {
      $0.app = Key.defaultApp
      $0.isListening = true
    }
    try script.add("heard")
    let withOpen = script.sent.filter { $0.labels.contains("Open") }.map(\.summary)
    #expect(withOpen == ["nag", "handler", "awaited", "pushed", "heard"])
  }

  @Test(arguments: [true, false]) func onXfceAWaiterBringsOpen(hasLanded: Bool) throws {
    let script = try Script(server: Self.xfce)
    script.answersNotify = hasLanded
    try script.add("x")
    _ = try script.turn { try $0.awaitAnswer(to: Key(app: Key.defaultApp, id: "x"), after: nil) }
    try script.answerNotify()
    #expect(script.sent.map(\.labels) == [[], ["Open"]])
    #expect(script.sent.map(\.replaces) == [nil, 1])
  }

  @Test(arguments: [
    ("43.9", "<b>Sub</b>\n1\n2\n\n3\n4\n5\n6"),
    ("48.7", "<b>Sub</b> \u{2028}1 \u{2028}2 \u{2028}3 \u{2028}4 \u{2028}5 · 6"),
  ])
  func gnomeKeepsLinesApart(version: String, body: String) throws {
    let script = try Script(server: "gnome-shell", version: version)
    try script.add("x") {
      $0.content.subtitle = "Sub"
      $0.content.body = "1\n2\n\n3\n4\n5\n6"
    }
    #expect(script.sent[0].body == body)
  }

  @Test func gnomeMayShortenALongLine() throws {
    let script = try Script(server: "gnome-shell", version: "48.7")
    let long = String(repeating: "word ", count: 60)
    try script.add("x") { $0.content.body = "short\n\(long)\nend" }
    #expect(script.sent[0].body == "short \u{2028}\(long) · end")
  }

  @Test(arguments: [
    ("10.9.2", "R&D", "a<b", ["R&amp;D", "a&lt;b"]), ("10.7.1", "R&D", "a<b", ["<b>R&amp;D</b>\na&lt;b", ""]),
    ("10.7.1", "Tea", "a<b", ["Tea", "a&lt;b"]), ("10.9.2", "Tea", "", ["Tea", " "]),
  ])
  func budgieIsGivenTitlesAsItWillDrawThem(version: String, title: String, body: String, sent: [String]) throws {
    let script = try Script(server: Self.budgie, version: version)
    try script.add(title) { $0.content.body = body }
    #expect([script.sent[0].summary, script.sent[0].body] == sent)
  }

  @Test(arguments: ["cinnamon", budgie, "cosmic-notifications", "io.elementary.notifications"])
  func popcuePlaysTheSoundWhereTheHintsAreIgnored(server: String) throws {
    let script = try Script(server: server, capabilities: ["actions", "sound"])
    try script.add("x") { $0.content.sound = Sound() }
    #expect(script.sounds.count == 1)
    #expect(script.sent[0].hint("sound-name") == nil)
  }

  @Test func popcuesOwnNotificationsNameItsDesktopEntry() throws {
    let script = try Script()
    try script.add("own")
    try script.add("other") { $0.key.app = "other" }
    #expect(script.sent.map { $0.hint("desktop-entry") } == ["org.popcue.Popcue", nil])
  }
}
