import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import Testing

struct AuthorizationTests {
  let script: Script
  let prompt = "“app” would like to send you notifications"
  var status: Authorization { get throws { try script.store.app("app").authorization } }

  init() throws {
    script = try Script()
  }

  func ask(_ permissions: Permission...) throws {
    try script.turn { try $0.authorize("app", for: permissions) }
  }

  func add(_ id: String, level: InterruptionLevel = .active) throws {
    try script.add(id) {
      $0.key.app = "app"
      $0.needsAuthorization = true
      $0.content.level = level
    }
  }

  @Test(arguments: [("allow", Authorization.authorized), ("deny", .denied)])
  func theAnswerIsRemembered(key: String, expected: Authorization) throws {
    #expect(refusal { try add("early") } == .notAllowed)
    try ask(.alert)
    try script.click(key, on: prompt)
    try ask(.alert)
    #expect(try status == expected)
    #expect(script.sent.count == 1)
    #expect(refusal { try add("x") } == (expected == .denied ? .notAllowed : nil))
  }

  @Test func closingThePromptDecidesNothing() throws {
    try ask(.alert)
    try script.signal(.closed(reason: 2), on: prompt)
    #expect(try status == .notDetermined)
  }

  @Test(arguments: [("Keep", Authorization.authorized), ("Turn Off", .denied)])
  func provisionalIsQuietAndOffersTheChoice(label: String, expected: Authorization) throws {
    try ask(.alert, .provisional)
    try add("x")
    let popup = try #require(script.sent.first)
    #expect(popup.hint("urgency") == "0")
    #expect(popup.labels == ["Keep", "Turn Off", "Open"])
    try script.click(popup.actions[try #require(popup.actions.firstIndex(of: label)) - 1], on: "x")
    #expect(try status == expected)
  }

  @Test func criticalNeedsItsOwnGrant() throws {
    try ask(.alert)
    try script.click("allow", on: prompt)
    try add("before", level: .critical)
    try ask(.critical)
    try script.click("allow", on: prompt)
    try add("after", level: .critical)
    #expect(
      ["before", "after"].map { name in script.sent.first { $0.summary == name }?.hint("urgency") } == ["1", "2"])
  }

  @Test(arguments: [(false, ["x"]), (true, [])])
  func anAppThatDoesNotDecideInASecondGetsItsPopupUnlessInFront(isInFront: Bool, visible: [String]) throws {
    let registration = ClientRegistration.with {
      $0.app = "popcue"
      $0.decidesPresentation = true
      $0.isInForeground = isInFront
    }
    try script.turn { try $0.clientAttached(":1", registration) }
    try script.add("x")
    try script.wait(.milliseconds(999))
    #expect(script.visible.isEmpty)
    try script.wait(.milliseconds(1))
    #expect(script.visible == visible)
  }
}
