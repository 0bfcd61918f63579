import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// Servers and clients that misbehave. How little they delay a reminder is measured by the benchmark.
struct PeerTests {
  let box: Session
  let server: ScriptedServer

  init() throws {
    box = try Session()
    server = try box.server
  }

  @Test(arguments: [ScriptedServer.Manner.hangs, .fails, .wrongTypes])
  func aFaultyServerHoldsUpOnlyWhatItFailsOn(manner: ScriptedServer.Manner) throws {
    server.behave(manner, towards: "Bad")
    #expect(try box.run("popcue send Bad --app bad").errors.hasPrefix("queued: "))
    try box.run("popcue in 100ms Good")
    try server.popup("Good")
    server.behave(.normal)
    if manner == .hangs { try box.startServer() }
    try box.server.popup("Bad")
  }

  @Test func aClientThatNeverReadsHoldsUpNothing() throws {
    try box.run("head -c 60000 /dev/zero | tr '\\0' x | popcue in 1h Big --body -")
    let deaf = try box.connect()
    deaf.send(
      Interface.attach.message(
        .with {
          $0.app = "popcue"
          $0.isListening = true
          $0.decidesPresentation = true
        }))
    for _ in 0..<100 { deaf.call(Interface.listPending.message(Query())) { _ in } }
    try box.run("popcue in 100ms Own; popcue in 100ms Other --app other")
    for title in ["Other", "Own"] { try server.popup(title) }
    withExtendedLifetime(deaf) {}
  }

  @Test func randomArgumentsGetAReplyOrAnError() throws {
    try box.run("popcue send T --id a --action a=A")
    let bus = try box.connect()
    let service = box.serviceID
    var random = SeededGenerator()
    let samples = Self.samples
    var taken = 0
    let count = rounds(1500, soak: 100_000)
    for _ in 0..<count {
      let (method, input) = random.pick(samples)
      do {
        try bus.call(Interface.endpoint.call(method, random.mutate(input)))
        taken += 1
      } catch .unsendable {
        continue
      } catch {
        try #require(error.name.hasPrefix("org.popcue.") && !error.name.hasSuffix("Storage"), "\(method): \(error)")
      }
    }
    #expect(box.serviceID == service)
    #expect(taken > 0)
    report("fuzzing", "bus calls: \(count) inputs, \(taken) taken")
  }

  @Test func memoryAndDescriptorsStayFlatAndOldThingsArePruned() throws {
    try box.run("popcue in 1d Anchor; echo x >a.png")
    let bus = try box.connect()
    let process = "/proc/\(box.serviceID ?? 0)"
    let count = rounds(1000, soak: 100_000)
    var usage: [(kilobytes: Int, descriptors: Int)] = []
    for number in 1...count {
      // Popups are paced for each app.
      var request = Request.with {
        $0.key = Key(app: "\(number % 1000)", id: "\(number)")
        $0.content.title = "T"
      }
      if number.isMultiple(of: 100) { request.content.attachments = [.with { $0.path = box.home + "/a.png" }] }
      try bus.call(Interface.add.message(request))
      server.click("default", on: try server.popup("T"))
      server.forget()
      guard number == count / 5 || number == count else { continue }
      try eventually("the copies to go") { Files.names(in: box.dataFolder + "/files").isEmpty }
      usage.append((box.serviceStatistic("VmRSS"), Files.names(in: process + "/fd").count))
    }
    let entries = try #require(
      Int(box.run("sqlite3 \(box.dataFolder)/store.sqlite 'SELECT count(*) FROM history'").output))
    #expect(usage[1].descriptors <= usage[0].descriptors + 4)
    #expect(entries <= min(count, 50_200))
    // Caches are still filling during a short run.
    if count > 1000 { #expect(usage[1].kilobytes < usage[0].kilobytes + 1024) }
    report("growth", "after \(count / 5) and \(count) notifications: \(usage), \(entries) history entries")
  }

  /// None of these names a command, a file or a sound, so no mutation can run anything.
  private static var samples: [(String, BusValue)] {
    var request = Request.with {
      $0.key.id = "a"
      $0.content.title = "T"
      $0.content.progress = 1
      $0.content.badge = 1
    }
    request.content.expiry = .seconds(1)
    request.content.hints = [Hint(.variant, "h", "(1,)")]
    request.created = .epoch
    request.actions = [
      .with {
        $0.id = "a"
        $0.snooze = .seconds(9)
      }
    ]
    var scheduled = request
    scheduled.schedule = .with {
      $0.repeats = true
      $0.times = 2
      $0.nag = .hours(1)
      $0.from = .epoch
      $0.until = .latest
    }
    scheduled.schedule.trigger = .calendar(
      .with {
        $0.times = [0, 9]
        $0.days = [1]
        $0.dayStride = 2
        $0.firstDay = 1
      })
    let calls = [
      Interface.add.message(request), Interface.add.message(scheduled),
      Interface.cancel.message(.with { $0.ids = ["b"] }),
      Interface.listPending.message(
        .with {
          $0.after = [1, 2]
          $0.limit = 3
        }),
      Interface.history.message(.with { $0.limit = 1 }),
      Interface.respond.message(
        .with {
          $0.key.id = "a"
          $0.name = "a"
          $0.serial = 1
        }),
      Interface.reschedule.message(
        .with {
          $0.key.id = "a"
          $0.change = .snooze
          $0.span = .seconds(1)
        }),
      Interface.configureApp.message(
        .with {
          $0.badgeCount = 1
          $0.settings = .with { $0.list = true }
        }),
      Interface.present.message(.with { $0.serial = 1 }), Interface.addAll.message(Nothing()),
      Interface.setCategories.message(
        .with {
          $0.categories = [
            .with {
              $0.id = "c"
              $0.actions = request.actions
            }
          ]
        }),
    ]
    return calls.map { ($0.member, $0.arguments[0]) }
  }
}

extension SeededGenerator {
  private static let awkward: [BusValue] = [
    .int64(.max), .int64(.min), .int64(1 << 53 - 1), .int64(-1), .uint64(.max), .byte(0), .double(.nan),
    .double(-.infinity),
    .double(.leastNonzeroMagnitude), .double(315e9), .double(-315e9), .string(""), .string("b"), .bool(true),
    .objectPath("/"),
    .strings([]), .dictionary([:]), .structure([.int16(1)]), .variant(.variant(.int32(1))),
    .array(of: "{is}", [.entry(.int32(1), .string(""))]),
  ]

  fileprivate mutating func mutate(_ value: BusValue) -> BusValue {
    if case .dictionary(var fields) = value, !fields.isEmpty, !oneIn(20) {
      for _ in 0..<number(1..<3) where !fields.isEmpty {
        let key = pick(fields.keys.sorted())
        fields[key] = oneIn(5) ? nil : fields[key].map { mutate($0) }
      }
      return .dictionary(fields)
    }
    guard let elements = value.elements, !oneIn(4) else { return pick(Self.awkward) }
    return .array(of: "v", elements.map { .variant(oneIn(2) ? mutate($0) : $0) })
  }
}
