import PopcueBasics
import PopcueModel
import PopcueRemote
import PopcueScheduler
import Testing

/// Text that an app hides shows nowhere: not in another notification, and not on a button.
struct SecrecyTests {
  let script: Script

  init() throws {
    script = try Script()
    script.hasWindows = true
    try script.configure { $0.previews = .always }
  }

  private func lock(_ isLocked: Bool = true) throws {
    try script.turn { try $0.lockChanged(to: isLocked) }
  }

  private var popup: Popup { get throws { try #require(script.screen.max { $0.key < $1.key }?.value) } }

  @Test func eachAppsSettingsHoldInTheSummaryOfQuietHours() throws {
    try script.configure("bank") { $0.lockScreen = false }
    try script.turn { try $0.setQuiet(.with { $0.until = Script.start + .hours(1) }) }
    for app in [Key.defaultApp, "chat", "bank"] { try script.add("From \(app)") { $0.key.app = app } }
    try lock()
    try script.wait(.hours(2))
    #expect(script.sent.map(\.body) == ["chat\nFrom popcue\nand 1 more"])
    try lock(false)
    #expect(try popup.body == "From bank\nFrom chat\nFrom popcue")
    try script.configure("chat") { $0.previews = .never }
    #expect(try popup.body == "From bank\nchat\nFrom popcue")
  }

  @Test func andInANoticeThatQuotesIt() throws {
    try script.add("Secret") { request in
      request.key.app = "chat"
      request.commands = ["default": "false"]
    }
    try script.click("default", on: "Secret")
    try lock()
    try script.turn { try $0.commandEnded(serial: script.commands[0].serial, problem: Cause(.exited, number: 1)) }
    #expect(script.visible == ["Something failed for “chat”"])
    try lock(false)
    #expect(script.visible == ["The command for “Secret” failed"])
  }

  @Test func aSendersLabelsAreHiddenWithItsText() throws {
    try script.add("Login") { request in
      request.key.app = "chat"
      request.content.defaultActionTitle = "Open 123456"
      request.actions = ["a", "b", "c", "d"].map { Action(id: $0, title: "Use 123456") }
      request.actions[1].isDone = true
      request.actions[2].snooze = .minutes(5)
      request.actions[3].takesText = true
    }
    try lock()
    #expect(try popup.labels == ["Done", "Snooze 5m", "Reply", "Open"])
    try script.configure("chat") { $0.previews = .never }
    try lock(false)
    #expect(try popup.labels == ["Done", "Snooze 5m", "Reply", "Show", "Open"])
  }

  @Test func remoteButtonsWaitForTheUnlock() throws {
    try script.subscribe()
    try script.receive("Login") { message in
      message.link = "https://example.org"
      message.buttons = ["copy", "http", "view"].map { kind in
        .with { button in
          (button.kind, button.label) = (kind, kind)
          button.request.url = "https://example.org"
        }
      }
    }
    try lock()
    #expect(try popup.labels == ["Open"])
    for key in ["http", "default"] { try script.signal(.actionInvoked(key: key), on: "Login") }
    for key in ["copy", "default"] { #expect(refusal { try script.respond(key, to: "jobs/Login") } != nil) }
    #expect(try script.outcomes == ["shown"])
    try lock(false)
    #expect(try popup.labels == ["copy", "http (example.org)", "view", "Open"])
  }
}
