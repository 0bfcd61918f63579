import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

struct LifeTests {
  static let id = PopupID(number: 7, session: 2)
  static let date = Script.start
  static let paths: [[ShowingLife.Move]] = [
    [], [.transform(deadline: date)], [.gather], [.askApp(deadline: date)], [.enqueue], [.takeOver(id)],
    [.hold(.unlock)], [.hold(.server)], [.takeOver(id), .serverRefused(retry: date)], [.hold(.batch(date))],
    [.enqueue, .serverTook(id, revision: 1, expiry: date)], [.enqueue, .fold], [.enqueue, .evict(expiry: date)],
    [.takeOver(id), .list(keepingPopup: true)], [.hush], [.joinReplay], [.hold(.quietEnd)],
  ]

  @Test func everyStateIsReachedAndIsStoredWhole() throws {
    var stages: Set<ShowingLife.Stage> = []
    for path in Self.paths {
      var showing = Showing()
      for move in path { showing.life.make(move) }
      #expect(try Showing(Value(cbor: showing.value.cbor), strict: true) == showing)
      stages.insert(showing.life.stage)
    }
    #expect(stages == Set(ShowingLife.Stage.allCases))
  }

  @Test(arguments: [
    ShowingLife.Move.fold, .evict(expiry: nil), .list(keepingPopup: false), .takeOver(PopupID(number: 8, session: 2)),
  ])
  func aMoveThatLeavesAPopupBehindSaysSo(move: ShowingLife.Move) {
    var life = Showing().life
    life.make(.takeOver(Self.id))
    #expect(life.make(move) == Self.id)
  }

  @Test(arguments: ["answer", "nonsense", "silence", "restart"])
  func aTransformationEndsInOnePopup(ending: String) throws {
    let script = try Script()
    script.manifests = [.service(of: Key.defaultApp)]
    let serial = try script.add("Plain") { $0.becomeMutablePush() }.serial.required("no showing")
    try script.wait(.seconds(30))
    #expect(script.sent.isEmpty)
    let changed = Transformation(content: .with { $0.title = "Changed" })
    switch ending {
    case "answer": try script.turn { try $0.transformed(serial: serial, changed) }
    case "nonsense": try script.turn { try $0.transformed(serial: serial, Transformation(content: Content())) }
    case "silence": try script.wait(.seconds(1))
    default: try script.restart()
    }
    try script.turn { try $0.transformed(serial: serial, changed) }
    #expect(script.sent.map(\.summary) == [ending == "answer" ? "Changed" : "Plain"])
  }

  @Test func aSecondSnoozeSaysInHistoryThatItReplacedTheFirst() throws {
    let script = try Script()
    try script.add("water", every: "10m")
    for _ in 0..<2 {
      try script.wait(.minutes(10))
      try script.turn { try $0.snooze(Key(app: Key.defaultApp, id: "water"), .after(.hours(1))) }
    }
    let entry = try #require(try script.history.last)
    #expect(entry.outcome == .replaced)
    #expect(entry.cause?.code == .snoozedAgain)
    #expect(entry.due == Script.start + .minutes(70))
  }

  @Test func appsWhoseIDsDifferOnlyInNormalisationGetTheirOwnResponses() throws {
    let script = try Script()
    for (client, app) in [(":1", "\u{E9}"), (":2", "e\u{301}")] {
      try script.attach(client) { registration in
        registration.app = AppID(app)
        registration.isListening = true
      }
    }
    try script.add("x") { $0.key.app = "\u{E9}" }
    try script.click("default", on: "x")
    #expect(script.effects.contains(.offer(try #require(script.offers.first), client: ":1")))
  }

  @Test(arguments: [(nil, "1"), (false, "1"), (true, "2")] as [(Bool?, String)])
  func aPushIsCriticalOnlyByTheUsersChoice(setting: Bool?, urgency: String) throws {
    let script = try Script()
    try script.configure { $0.critical = setting }
    try script.add("push") { request in
      request.schedule.trigger = .push
      request.content.level = .critical
    }
    #expect(script.sent.map { $0.hint("urgency") } == [urgency])
  }

  @Test func aPushToAnAppThatWasNeverAllowedIsRefusedAlsoFromTheInbox() throws {
    let script = try Script()
    try script.attach(":1") { registration in
      registration.app = Key.defaultApp
      registration.isListening = true
    }
    #expect(refusal { try script.add("push") { $0.schedule.trigger = .push } } == .notAllowed)
    var item = ImportItem()
    item.pending = Pending()
    item.pending?.request.content.title = "push"
    item.pending?.request.schedule.trigger = .push
    try script.turn { events in
      try events.prepare(&item)
      try events.unpack(item)
    }
    #expect(try script.outcomes == ["suppressed"])
  }
}
