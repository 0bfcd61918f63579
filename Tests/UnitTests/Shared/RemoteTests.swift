import PopcueBasics
import PopcueModel
import PopcueRemote
import Testing

struct RemoteTests {
  private func events(of lines: [String], since: Int?) -> [StreamReader.Event] {
    var reader = StreamReader([.with { ($0.topic, $0.since) = ("a", since) }])
    // A byte at a time, as a network may.
    return (lines.joined(separator: "\r\n") + "\n").utf8.flatMap { reader.take([$0], now: .epoch) }
  }

  private func line(_ event: String, at time: Int) -> String {
    #"{"id": "\#(time)", "event": "\#(event)", "time": \#(time)}"#
  }

  @Test func onlyAKeepaliveMovesThePointToTakeUpFrom() {
    let lines = [
      ("open", 5000), ("message", 5001), ("message", 999), ("message", 2000), ("keepalive", 5045), ("keepalive", 5090),
    ]
    let events = events(of: lines.map(line), since: 1000)
    #expect(events.first == .opened(since: ["a": 1000]))
    var ages: [Span?] = []
    for case .message(let message) in events { ages.append(message.age) }
    #expect(ages == [nil, .seconds(3000)])
    #expect(
      events.suffix(2) == [
        .keepalive(interval: .seconds(45), since: ["a": 4745], withNews: ["a"]),
        .keepalive(interval: .seconds(45), since: ["a": 4790], withNews: []),
      ])
  }

  @Test func eachTopicOfASharedStreamIsTakenUpFromItsOwnPoint() {
    let points: [String: Int?] = ["old": 100, "recent": 400, "new": nil]
    var reader = StreamReader(points.map { topic, since in .with { ($0.topic, $0.since) = (topic, since) } })
    #expect(reader.replayStart == 100)
    let messages = [200, 450, 500, 501].flatMap { time in
      ["old", "recent", "new", "other"].map { #"{"event": "message", "topic": "\#($0)", "time": \#(time)}"# }
    }
    var taken: [String: [Int?]] = [:]
    let stream = ([line("open", at: 500)] + messages + [#"{"topic":"recent","title": 5}"#, ""]).joined(separator: "\n")
    for case .message(let message) in reader.take(Array(stream.utf8), now: .epoch) {
      taken[message.topic, default: []].append(message.time)
    }
    #expect(taken == ["old": [200, 450, 500, 501], "recent": [450, 500, 501, nil], "new": [501]])
  }

  @Test(arguments: [
    (["cat", "backup-01"], "🐱 jobs", "Text\nTags: backup-01"), (["+1", "zzz", "zimbabwe"], "👍💤🇿🇼 jobs", "Text"),
    (["🐱", "Cat", "a\nb", ""], "jobs", "Text\nTags: 🐱, Cat, a b"),
  ])
  func tagsAreEmojiOrGoUnderTheBody(tags: [String], title: String, body: String) throws {
    let message = RemoteMessage.with { ($0.tags, $0.text) = (tags, "Text") }
    let content = try Translation(message, on: Channel(subscribingTo: Script.topic)).request.content
    #expect([content.title, content.body] == [title, body])
  }

  @Test func aServersClockThatIsSetBackLosesNothing() {
    let events = events(of: [line("open", at: 500), line("message", at: 500), line("keepalive", at: 100)], since: 1000)
    #expect(events.count == 3)
    #expect(events.first == .opened(since: ["a": 501]))
    #expect(events.last == .keepalive(interval: nil, since: ["a": 101], withNews: ["a"]))
  }

  @Test(
    arguments: [
      "https://example.org/a b": "https://example.org/a%20b", "HTTP://example.org": "http://example.org",
      "mailto:a@example.org?subject=Hi": "mailto:a@example.org?subject=Hi",
      "mailto:a@example.org?attach=/etc/hostname": nil,
      "mailto:a@example.org?%61ttachment=x": nil, "mailto:a@example.org%3Fattach=x": nil, "file:///etc/hostname": nil,
      "/etc/hostname": nil, "javascript:alert(1)": nil, " data:text/html,x": nil, "https:x.desktop": nil, "--help": nil,
      "https://example.org/\nx": nil, "smb://host/share": nil,
    ] as [String: String?])
  func targets(link: String, opened: String?) throws {
    let translation = try Translation(.with { $0.link = link }, on: Channel(subscribingTo: Script.topic))
    #expect(translation.request.link == opened)
    #expect(translation.faults.map(\.code) == (opened == nil ? [.unsafeTarget] : []))
  }

  @Test(arguments: [
    "https://NTFY.example:443/file/a": true, "http://ntfy.example/file/a": false, "https://ntfy.example:444/a": false,
    "https://ntfy.example@evil.example/a": false, "https://ntfy.example.evil.example/a": false,
    "https://evil.example\\@ntfy.example/a": false, "https://evil.example#@ntfy.example/a": false,
  ])
  func onlyItsOwnOriginIsFetchedFrom(url: String, isFetched: Bool) throws {
    let translation = try Translation(.with { $0.icon = url }, on: Channel(subscribingTo: Script.topic))
    #expect(translation.downloads.map(\.url) == (isFetched ? ["https://ntfy.example/file/a"] : []))
  }

  @Test(arguments: ["../../a.png": "a.png", "..": "attachment", "run.desktop": "run.desktop.txt", "-a\n$b": "a__b"])
  func aFilesNameIsHarmless(given: String, kept: String) throws {
    var file = RemoteMessage.File()
    file.name = given
    file.url = "https://ntfy.example/file/a"
    #expect(
      try Translation(.with { $0.attachment = file }, on: Channel(subscribingTo: Script.topic)).downloads.map(\.name)
        == [kept])
  }

  @Test(arguments: [
    #""method": "GET / HTTP/1.1""#, #""headers": {"A": "b\r\nC: d"}"#, #""headers": {"Host": "other.example"}"#,
    #""headers": {"content-length": "0"}"#,
  ])
  func aButtonCannotSmuggleInAnotherRequest(member: String) throws {
    let json = #"{"actions": [{"action": "http", "url": "https://example.org", \#(member)}]}"#
    let translation = try Translation(
      RemoteMessage(Value(json: json.utf8), strict: true), on: Channel(subscribingTo: Script.topic))
    #expect(translation.request.actions.isEmpty)
    #expect(translation.faults.count == 1)
  }

  @Test(arguments: ["ntfy.example/jobs", " HTTPS://Ntfy.Example:443/jobs/ ", "https://ntfy.example//jobs/json#x"])
  func aTopicHasOneSpelling(typed: String) throws {
    #expect(try Channel(subscribingTo: typed).url == Script.topic)
  }

  @Test func noLabelClashesWithAnother() throws {
    var message = RemoteMessage()
    message.attachment = .with { $0.url = "https://example.org/a" }
    message.buttons = try ["Attachment", "Default", "OK", "ok", "", "Button1"].map { label in
      try .init(.object(["action": "copy", "label": label]), strict: true)
    }
    #expect(try Translation(message, on: Channel(subscribingTo: Script.topic)).request.actions.count == 7)
  }

  @Test func aFormatCannotMultiplyItsArguments() {
    let filled = String(repeating: "%1$@", count: 10_000).filling([String(repeating: "x", count: 50_000)])
    #expect(filled.utf8.count < 2 << 20)
  }
}
