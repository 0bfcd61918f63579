import PopcueBasics
import PopcueModel
import PopcueRemote
import PopcueScheduler
import PopcueStore
import Testing

struct ChannelTests {
  let script: Script

  init() throws {
    script = try Script()
    try script.subscribe()
  }

  @Test(arguments: [(1, "0", -1), (2, "0", -1), (3, "1", -1), (4, "1", 0), (5, "1", 0), (9, "1", -1)])
  func priorities(priority: Int, urgency: String, timeout: Int32) throws {
    try script.receive("a") { $0.priority = priority }
    #expect(script.sent.map { $0.hint("urgency") } == [urgency])
    #expect(script.sent.map(\.timeout) == [timeout])
  }

  @Test func theHighestIsCriticalOnceTheUserAllowsThat() throws {
    try script.configure { $0.critical = true }
    try script.receive("a") { $0.priority = 5 }
    #expect(script.sent.map { $0.hint("urgency") } == ["2"])
  }

  @Test func aMessageThatComesAgainIsPassedOverAlsoAfterARestart() throws {
    try script.receive("a")
    try script.click("default", on: "a")
    try script.restart()
    try script.receive("a")
    #expect(try script.outcomes == ["default"])
  }

  @Test(arguments: ["message_clear", "message_delete"]) func aSequenceUpdatesInPlaceAndIsWithdrawn(event: String) throws
  {
    try script.receive("a")
    try script.receive("b") { $0.sequenceID = "a" }
    #expect(script.visible == ["b"])
    #expect(script.sent.map(\.replaces) == [nil, 1])
    try script.receive("c") { message in
      message.sequenceID = "a"
      message.event = event
    }
    #expect(script.visible.isEmpty)
  }

  @Test func aPublisherCannotReachTheUsersOwnRemindersOrAnotherServers() throws {
    for id in ["pills", "jobs/pills"] { try script.add(id, every: "1h") }
    try script.subscribe(to: "https://other.example/jobs")
    try script.receive("first", on: "https://other.example/jobs") { $0.sequenceID = "pills" }
    try script.receive("second") { $0.sequenceID = "pills" }
    #expect(script.visible == ["first", "second"])
    #expect(try script.pending.count == 2)
  }

  @Test func aReplayedMessageDoesNotUndoALaterOneThatOvertookIt() throws {
    for (id, time, age) in [("new", 200, nil), ("old", 100, Span.seconds(100))] {
      try script.receive(id) { message in
        message.sequenceID = "a"
        message.time = time
        message.age = age
      }
    }
    try script.wait(.seconds(5))
    #expect(script.visible == ["new"])
    #expect(try script.outcomes == ["shown", "replaced"])
  }

  @Test func whatAFloodDroppedStaysDropped() throws {
    var flood = (0..<3100).map { number in RemoteMessage.with { $0.id = "\(number)" } }
    for index in flood.indices {
      flood[index].event = "message_delete"
      flood[index].time = index / 50
    }
    try script.turn { try $0.received(flood, on: Script.topic) }
    try script.wait(.hours(1))
    try script.restart()
    for index in flood.indices { flood[index].age = .hours(1) }
    try script.turn { try $0.received(flood, on: Script.topic) }
    #expect(try script.scheduler.channels().map(\.messageCount) == [3001])
    #expect(try script.history.map(\.cause) == [Cause(.flood, number: 99)])
  }

  @Test(arguments: [5, 6, 400]) func aBacklogOfMoreThanFiveIsOneSummary(count: Int) throws {
    for number in 0..<count {
      try script.receive("\(number)") { $0.age = .hours(1) }
      try script.wait(.milliseconds(20))
    }
    try script.wait(.seconds(10))
    #expect(script.sent.count == (count == 5 ? 5 : 1))
    #expect(script.visible.last == (count == 5 ? "4" : "\(count) notifications came while you were offline"))
  }

  @Test func aBacklogWaitsForItsExtensions() throws {
    script.manifests = [.service(of: Key.defaultApp)]
    var channel = try Channel(subscribingTo: "https://ntfy.example/up1")
    channel.keys = PushKeys()
    try script.turn { try $0.add(channel, since: 0) }
    for number in 1...8 {
      try script.receive("\(number)", on: channel.url) { message in
        message.text = #"{"aps": {"alert": "Sealed", "mutable-content": 1}}"#
        message.age = .hours(1)
      }
    }
    for serial in 1...8 {
      try script.wait(.seconds(2))
      try script.turn { try $0.transformed(serial: serial, Transformation(content: .with { $0.title = "Opened" })) }
    }
    try script.wait(.seconds(10))
    #expect(script.sent.map(\.summary) == ["8 notifications came while you were offline"])
    #expect(script.sent[0].body.hasPrefix("Opened"))
  }

  @Test func aLaterPushWinsHoweverSlowAnEarlierOnesExtensionIs() throws {
    script.manifests = [.service(of: Key.defaultApp)]
    for (id, badge) in [("same", 1), ("other", 2), ("same", 3)] {
      try script.add(id) { request in
        request.becomeMutablePush()
        request.content.badge = badge
      }
    }
    let serials = try script.history.map(\.serial)
    for (serial, badge) in zip(serials, 1...3).reversed() {
      let content = Content.with { ($0.title, $0.badge) = ("Push \(badge)", badge) }
      try script.turn { try $0.transformed(serial: serial, Transformation(content: content)) }
    }
    #expect(script.visible == ["Push 3", "Push 2"])
    #expect(try script.store.app(Key.defaultApp).badgeCount == 3)
  }

  @Test(arguments: ["view", "copy", "http"], [false, true]) func aButtonClearsOnlyIfItSaysSo(kind: String, clears: Bool)
    throws
  {
    try script.receive("a") { message in
      message.buttons = [
        .with { ($0.kind, $0.label, $0.clears, $0.request.url) = (kind, "Go", clears, "https://example.org") }
      ]
    }
    for problem in kind == "view" ? [nil] : [Cause(.httpStatus, number: 404), nil] {
      let serial = try #require(script.store.showing(Key(app: Key.defaultApp, id: "jobs/a"))?.serial)
      try script.click("go", on: "a")
      try script.turn { try $0.buttonEnded(serial: serial, problem: problem) }
      #expect(script.visible.contains("a") == (problem != nil))
    }
    #expect(try script.delivered.contains("jobs/a") == !clears)
  }

  @Test func theFilesOfAnEarlierMessageDoNotReachItsUpdate() throws {
    let file = RemoteMessage.File.with { $0.url = "https://ntfy.example/file/a.png" }
    try script.receive("a")
    for id in ["b", "c"] {
      try script.receive(id) { message in
        message.sequenceID = "a"
        message.attachment = file
      }
    }
    for id in ["c", "b"] {
      try script.turn {
        try $0.fetched(serial: 1, message: id, Transformation(content: .with { $0.title = "With " + id }))
      }
    }
    #expect(script.visible == ["With c"])
  }

  @Test func downloadsHaveARate() throws {
    for number in 0..<12 {
      try script.receive("\(number)") { $0.attachment = .with { $0.url = "https://ntfy.example/file/a" } }
    }
    #expect(script.effects.count { if case .download = $0 { true } else { false } } == 10)
    #expect(try script.history.last?.faults.map(\.code) == [.downloadsPaced])
  }

  @Test func silentPushesHaveARateAndGoOnlyToAHandler() throws {
    try script.attach(":1") { registration in
      registration.app = Key.defaultApp
      registration.isListening = true
    }
    let push = try Request(pushPayload: Value(json: #"{"aps": {"content-available": 1}}"#.utf8))
    let causes = try (0..<31).map { _ in try script.turn { try $0.add(push) }.cause?.code }
    #expect(causes == Array(repeating: .inBackground, count: 30) + [.backgroundPaced])
    try script.restart()
    #expect(script.offers.isEmpty)
    try script.attach(":2") { registration in
      registration.app = Key.defaultApp
      registration.takesPushes = true
    }
    #expect(script.offers.map(\.answer.kind) == [.push])
    #expect(script.sent.isEmpty)
  }
}

extension Script {
  static let topic = "https://ntfy.example/jobs"

  func subscribe(to url: String = topic) throws {
    try turn { try $0.add(Channel(subscribingTo: url), since: 0) }
  }

  func receive(_ id: String, on url: String = topic, _ change: (inout RemoteMessage) -> Void = { _ in }) throws {
    var message = RemoteMessage()
    message.id = id
    message.title = id
    change(&message)
    try turn { try $0.received([message], on: url) }
  }
}

extension Manifest {
  static func service(of app: AppID) -> Manifest {
    .with { manifest in
      manifest.id = ExtensionID(app.text.digest)
      manifest.point = .service
      manifest.app = app
    }
  }
}

extension Request {
  mutating func becomeMutablePush() {
    schedule.trigger = .push
    content.userInfo = #"{"aps": {"mutable-content": 1}}"#
  }
}
