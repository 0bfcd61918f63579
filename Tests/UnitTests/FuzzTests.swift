import PopcueBasics
import PopcueDesktop
import PopcueExtensions
import PopcueModel
import PopcuePhrases
import PopcueRemote
import PopcueScheduler
import PopcueTestSupport
import Testing

@testable import PopcueRequests
@testable import popcue

/// Mutated input must be refused or taken, and never trap. What is taken goes on through the scheduler.
struct FuzzTests {
  private func fuzz(_ name: String, _ samples: [String], _ take: (String, Script) throws -> Void) throws {
    var random = SeededGenerator()
    var script = try Script()
    var taken = 0
    let count = rounds(1000, soak: 100_000)
    for round in 1...count {
      let input = random.mutate(random.pick(samples), splicing: samples)
      let failure = Failure.catching { try take(input, script) }
      #expect(failure?.code != .storage, "\(input)")
      #expect(failure?.code != .unavailable, "\(input)")
      #expect(failure?.description != "", "\(input)")
      if failure == nil { taken += 1 }
      guard round.isMultiple(of: 50) else { continue }
      try script.sleep(.days(2))
      for pending in try script.pending { _ = try pending.exported(TimeContext(now: script.clock.wall)) { _, _ in } }
      script = try Script()
    }
    report("fuzzing", "\(name): \(count) inputs, \(taken) taken")
    #expect(taken > count / 100)
    #expect(taken < count)
  }

  @Test func timeSpellings() throws {
    let samples = [
      "1h30m", "1,5h", "PT10M", "next friday 17:00", "31 July 2027 10:00", "2027-02-01T14:00:00.5+01:00", "@1800000000",
      "2:30 pm", "day 8:00,20:00", "month on the 31st 9:00", "2nd tuesday 10:00", "30m 9:00-17:00 mon-fri", "2 weeks",
      "*/5 9-17 1,15 * mon", "hour at :30", "31.07.2027", "half past seven in the evening", "jan 10 9:00-10:30 GMT-3",
      "2nd to last friday of next month 5.30pm EST", "1 week before 24.12. + 1h30", "in 3 working days at 17h15",
      "two and a half years from 12/31/27", "12-14 march", "2nd and 4th friday 9,1,5pm except dec 24-jan 2",
      "mon-thu 9:00, fri 8:00; last working day 16:00", "2h 22:00-6:00 fri from 2027-02-01 for 3 months",
      "5 months on the 2nd last day until 2030-01-01", "twice a day at 8 and 20, 10 times",
    ]
    try fuzz("time spellings", samples) { text, script in
      let time = TimeContext(now: script.clock.wall)
      let failures = [Timing.after(text), .at(text), .every(text)].compactMap { timing in
        Failure.catching { try script.add("x") { try time.plan(&$0.schedule, timing, Options()) } }
      }
      if failures.count == 3 { throw failures[0] }
    }
  }

  @Test func sentences() throws {
    let samples = try Checkout.cases("phrases").filter { $0[0] == "add" }.map { $0[1] }
    try fuzz("sentences", samples) { text, script in
      let words = text.pieces(separatedBy: " ")
      for grammar in [Grammar.delay, .moment, .rule] {
        _ = try? JoinedArguments(
          words[0], following: Array(words.dropFirst()), joinable: 9, mostText: 2, grammar: grammar)
      }
      try schedule("add", text, in: script)
    }
  }

  /// Chance seldom puts a zero just where a range ends, so this puts each edge in the place of each number.
  @Test func everyNumberAtItsEdges() throws {
    var taken = 0
    var refused = 0
    for row in try Checkout.cases("phrases") {
      let script = try Script()
      for number in row[1].ranges(of: /[0-9]+/) {
        for edge in ["0", "00", "13", "32", "999"] {
          let text = "\(row[1][..<number.lowerBound])\(edge)\(row[1][number.upperBound...])"
          let failure = Failure.catching { try schedule(row[0], text, in: script) }
          #expect(failure?.code != .storage, "\(text)")
          if failure == nil { taken += 1 } else { refused += 1 }
        }
      }
    }
    #expect(taken > 0)
    #expect(refused > 0)
  }

  private func schedule(_ command: String, _ phrase: String, in script: Script) throws {
    let time = TimeContext(now: script.clock.wall)
    let (_, timing, options, setting) = try Understanding.clarify(command, phrase, time)
    try script.add("x") { request in
      try request.apply(options)
      try time.plan(&request.schedule, timing, options, setting: setting)
    }
  }

  @Test func arguments() throws {
    let samples = [
      "every|20m|T|--snooze|5m|--times|3|--from|tomorrow|--until|2037-01-01|--late=15m|--tz|UTC",
      "send|T|--progress|50|--hint|int:a:1|--expire|3s|--action|a=A|--on|a=true|--badge|3|--|-x",
      "near|52.5,13.4|T|--radius|1.5km|--nag|5m|--info|k=v|--urgency|low|--open|J=https://x",
    ]
    try fuzz("arguments", samples) { text, script in
      let invocation = try Invocation(text.pieces(separatedBy: "|"))
      let first = invocation.operands.first ?? ""
      let timing: Timing = ["every": .every(first), "near": .near(first)][invocation.command.name] ?? .now
      try script.add("x") { request in
        try request.apply(invocation.options)
        try TimeContext(now: script.clock.wall).pinned(by: invocation.options).plan(
          &request.schedule, timing, invocation.options)
      }
    }
  }

  @Test func importFiles() throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    let samples = [
      #"{"title":"T","at":"2037-01-01T09:00:00+01:00","action":["a=A"],"info":{"n":[1.5,null]},"badge":1}"#,
      #"[{"title":"T","every":"1h","next":"2027-01-01T09:30:00+00:00","planned-after":1798188883.1,"fired":2,"times":5}]"#,
      #"{"title":"T","calendar":{"times":[0,60],"days":[1,31],"day-stride":2,"first-day":3},"repeats":true,"last-wall-time":5,"next":"@1798800000"}"#,
      #"{"title":"T","calendar":{"times":[90000],"month-stride":5,"working-day-ordinal":-1,"except":[{"days":[-2]}],"also":[{"times":[1]}]},"repeats":true}"#,
      #"{"kind":"categories","categories":[{"id":"c","actions":[{"id":"a","snooze":300}]}]}"#,
      #"{"title":"T","in":"1h","slot":"snooze","paused-at":"@1","next-before-pause":"@2","summary-argument-count":1}"#,
    ]
    try fuzz("import", samples) { text, script in
      let reader = LineReader(time: TimeContext(now: script.clock.wall), app: "a", folder: box.home)
      var file = JSONFile(ByteSource(Array(text.utf8)))
      while let object = try file.nextObject(within: .usual) {
        var imported = try reader.item(from: object.value)
        try script.turn { scheduler in
          try scheduler.prepare(&imported)
          try scheduler.unpack(imported)
        }
      }
    }
  }

  @Test func pushPayloads() throws {
    let samples = [
      #"{"aps":{"alert":{"title":"T","loc-key":"%2$@ %1$d","loc-args":["a",1],"summary-arg-count":2},"thread-id":"t"}}"#,
      #"{"aps":{"alert":"Hi","badge":3,"sound":{"name":"a.caf","critical":1,"volume":0.5},"relevance-score":1},"x":[{}]}"#,
    ]
    try fuzz("push payloads", samples) { text, script in
      let request = try Request(pushPayload: Value(json: text.utf8, within: UserInfo.jsonLimit))
      #expect(request.commands.isEmpty)
      #expect(request.content.files.isEmpty)
      #expect(request.actions.isEmpty)
      try script.turn { try $0.add(request) }
    }
  }

  @Test func streams() throws {
    let samples = [
      #"{"id":"a","time":90,"event":"message","title":"T","message":"m","priority":5,"tags":["x"],"sequence_id":"s"}"#,
      #"{"id":"b","event":"message","click":"mailto:a@b?subject=c","icon":"https://ntfy.example:443/file/i.png?a=%20#b"}"#,
      #"{"id":"c","event":"message","attachment":{"name":"a.png","size":10,"url":"https://[::1]:80/file/a"}}"#,
      #"{"id":"d","event":"message","actions":[{"action":"http","label":"L","url":"http://h:1/","headers":{"A":"b"}}]}"#,
      #"{"id":"e","event":"message","actions":[{"action":"copy","value":"v"},{"action":"view","url":"https://h"}]}"#,
      #"{"id":"f","time":200,"event":"message_clear","sequence_id":"s"}"#, #"{"time":145,"event":"keepalive"}"#,
    ]
    var number = 0
    try fuzz("streams", samples) { text, script in
      try script.subscribe()
      var reader = StreamReader([.with { $0.since = 50 }])
      let stream = #"{"event":"open","time":100}"# + "\n\(text)\n"
      for case .message(var message) in reader.take(Array(stream.utf8), now: script.clock.wall) {
        number += 1
        message.id += "\(number)"
        try script.turn { try $0.received([message], on: Script.topic) }
        try require(message.fault == nil, "refused")
      }
      for case .download(let downloads, _, _) in script.effects {
        #expect(downloads.allSatisfy { $0.url.hasPrefix("https://ntfy.example") && $0.name.isFileName }, "\(text)")
      }
      for request in try script.store.allShowings().map(\.request) {
        let targets = request.actions.compactMap(\.target.nonEmpty) + [request.link].compactMap { $0 }
        #expect(targets.allSatisfy { ["http", "https", "mailto"].contains($0.pieces(separatedBy: ":")[0]) }, "\(text)")
        #expect(request.commands.isEmpty)
        #expect(request.content.files.isEmpty)
      }
    }
  }

  @Test func addresses() throws {
    try fuzz("addresses", ["https://a-b.example:8080/c/jobs/json", "[::1]:80/a%20b/t", "http://127.0.0.1/t#x"]) {
      text, _ in
      let url = try Channel(subscribingTo: text).url
      #expect(try WebAddress(url).text == url, "\(text)")
    }
  }

  @Test func manifests() throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try fuzz("manifests", [ManifestTests.sample]) { text, _ in
      try box.write(text, to: "a.extension")
      let manifest = Manifest(path: box.home + "/a.extension")
      if let fault = manifest.fault { throw Failure(.invalid, fault) }
      #expect(manifest.command.first?.isAbsolutePath == true)
    }
  }

  @Test func extensionsAnswers() throws {
    let samples = [
      #"{"title":"T","badge":2,"level":"critical","sound":{"file":"a.wav","volume":0.5},"user-info":{"a":[1]}}"#,
      #"{"body":null,"progress":10,"relevance":0.5,"attachments":[{"path":"/a.png","kind":"image"}],"thread":"t"}"#,
    ]
    try fuzz("extensions' answers", samples) { text, script in
      script.manifests = [.service(of: Key.defaultApp)]
      let serial = try script.add("x") { $0.becomeMutablePush() }.serial.required("no showing")
      let content = try Content().changed(by: Value(json: text.utf8), in: .init(work: "/folder"))
      try script.turn { try $0.transformed(serial: serial, Transformation(content: content)) }
      #expect(script.sent.last?.hint("urgency") != "2")
    }
  }

  @Test func cards() throws {
    let samples = [
      CardTests.everyElement,
      #"{"title":"T","actions":[{"id":"a","label":"A","reply":true}],"then":"stay","do":"default"}"#,
      #"{"card":{"progress":0.5},"expandable":true,"result":"no-data","open":"https://example.org"}"#,
      #"{"complete":{"items":[{"type":"image/png","path":"a.png"},{"text":"t"}]},"cancel":"No"}"#,
    ]
    var values = ControlValues()
    try fuzz("cards", samples) { text, _ in
      guard let card = try CardMessage(Value(json: text.utf8), in: "/folder").card else { return }
      values.take(card)
      #expect(card.flattened.count <= CardLimits.elements)
      // What is kept as a widget's last card reads back the same.
      let shown = values.applied(to: card)
      #expect(try CardMessage(.object(["card": shown.written]), in: "/other").card?.written == shown.written, "\(text)")
    }
  }

  @Test func storedRecords() throws {
    var random = SeededGenerator()
    let record = Showing.with { $0.request.offer("a", "b") }
    var refused = 0
    for _ in 0..<rounds(2000, soak: 100_000) {
      var bytes = record.value.cbor
      bytes[random.number(bytes.indices)] = UInt8(random.number(0..<256))
      if refusal({ try Showing(cbor: bytes) }) != nil { refused += 1 }
    }
    #expect(refused > 0)
    #expect(try Showing(Value(cbor: record.value.cbor), strict: true) == record)
  }
}
