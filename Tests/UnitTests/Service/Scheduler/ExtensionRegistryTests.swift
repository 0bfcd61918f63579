import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

/// What the service does for the extensions that windows run.
struct ExtensionRegistryTests {
  private static let opened = Effect.openView(Key(app: Key.defaultApp, id: "x"), serial: 1, activationToken: nil)

  private func script(on server: String = "Plain") throws -> Script {
    let script = try Script(server: server)
    script.hasWindows = true
    script.manifests = ["card", "a", "b"].map { id in
      .with {
        $0.id = ExtensionID(id)
        $0.point = id == "card" ? .content : .widget
        $0.app = Key.defaultApp
      }
    }
    return script
  }

  @Test(arguments: [
    ("Plain", [], ["Show", "Open"]), ("gnome-shell", ["a", "b"], ["A", "B", "Show", "Open"]),
    ("gnome-shell", ["a", "b", "c"], ["A", "B", "More…", "Open"]), ("dunst", [], ["Open"]),
  ])
  func aPopupLeadsToItsCard(server: String, actions: [String], labels: [String]) throws {
    let script = try script(on: server)
    try script.add("x") { for id in actions { $0.offer(id) } }
    #expect(script.sent[0].labels == labels)
    try script.click(server == "dunst" ? "default" : "popcue-view", on: "x")
    #expect(script.effects.contains(Self.opened))
  }

  @Test func onlyAnEnabledExtensionOfItsAppAndCategoryCounts() throws {
    let script = try script()
    script.manifests[0].categories = ["message"]
    try script.add("other") { $0.content.category = "invite" }
    try script.add("x") { $0.content.category = "message" }
    try script.turn { try $0.setExtension("card", isEnabled: false) }
    try script.add("off") { $0.content.category = "message" }
    #expect(script.sent.map { $0.labels.contains("Show") } == [false, true, false])
  }

  @Test(arguments: [true, false]) func whatAnExtensionHasHandledSetsNothingOff(isHandled: Bool) throws {
    let script = try script()
    try script.add("x") { $0.commands["new"] = "true" }
    let answer = RemoteAnswer.with {
      $0.key.id = "x"
      $0.name = "new"
      $0.offered = Action(id: "new", title: "New")
      $0.offered?.target = "https://example.org"
      $0.isHandled = isHandled
    }
    try script.turn { try $0.respond(answer) }
    #expect(try script.outcomes == ["new"])
    #expect(script.effects.contains { if case .run = $0 { true } else { false } } == !isHandled)
    #expect(!script.effects.contains { if case .open = $0 { true } else { false } })
  }

  @Test func widgetsKeepTheirOrderOverARestart() throws {
    let script = try script()
    try script.turn { try $0.arrangeWidgets(["b", "a"]) }
    try script.restart()
    #expect(try script.scheduler.extensions().map(\.position) == [nil, 1, 0])
    #expect(refusal { try script.turn { try $0.arrangeWidgets(["card"]) } } == .invalid)
    #expect(refusal { try script.turn { try $0.arrangeWidgets(["c"]) } } == .unknownID)
    try script.turn { try $0.arrangeWidgets(["a"]) }
    #expect(try script.scheduler.extensions().map(\.position) == [nil, 0, nil])
  }

  @Test func aLockedScreenConcealsCardsUnlessPreviewsAlwaysShow() throws {
    let script = try script()
    #expect(try !script.scheduler.extensions()[0].isConcealed)
    try script.turn { try $0.lockChanged(to: true) }
    #expect(script.effects.contains(.announce(app: Key.defaultApp)))
    #expect(try script.scheduler.extensions()[0].isConcealed)
    try script.configure { $0.previews = .always }
    #expect(try !script.scheduler.extensions()[0].isConcealed)
  }
}
