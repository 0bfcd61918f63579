import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import Testing

struct LimitTests {
  struct Limit: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let most: Int
    let fill: @Sendable (inout Request, Int) -> Void

    init(_ name: String, _ most: Int, _ fill: @escaping @Sendable (inout Request, Int) -> Void) {
      testDescription = name
      self.most = most
      self.fill = fill
    }
  }

  static func text(_ count: Int) -> String { String(repeating: "x", count: count) }

  static let limits = [
    Limit("title", 4096) { $0.content.title = text($1) },
    Limit("subtitle", 4096) { $0.content.subtitle = text($1) },
    Limit("body", 65_536) { $0.content.body = text($1) },
    Limit("id", 1024) { $0.key.id = RequestID(text($1)) },
    Limit("app id", 1024) { $0.key.app = AppID(text($1)) },
    Limit("user info", 262_144) { $0.content.userInfo = #"{"a":"\#(text($1 - 8))"}"# },
    Limit("user info levels", 32) {
      $0.content.userInfo = String(repeating: #"{"a":"#, count: $1) + "1" + String(repeating: "}", count: $1)
    },
    Limit("actions", 16) { $0.actions = (0..<$1).map { Action(id: "\($0)", title: "x") } },
    Limit("hints", 64) { $0.content.hints = (0..<$1).map { Hint(.int, "h\($0)", "1") } },
    Limit("attachments", 10) { $0.content.attachments = Array(repeating: .with { $0.path = "/a.png" }, count: $1) },
    Limit("shortest repeat", -1000) {
      $0.schedule.trigger = .interval(.milliseconds(-$1))
      $0.schedule.repeats = true
    },
  ]

  @Test(arguments: limits) func atTheLimitAndOnePast(limit: Limit) throws {
    let script = try Script()
    #expect(refusal { try script.add("x") { limit.fill(&$0, limit.most + 1) } } == .overLimit)
    #expect(try script.history.isEmpty)
    #expect(try script.pending.isEmpty)
    #expect(refusal { try script.add("x") { limit.fill(&$0, limit.most) } } == nil)
  }

  @Test func categories() throws {
    let script = try Script()
    func set(_ ids: Range<Int>) throws {
      try script.turn { try $0.change(.with { $0.categories = ids.map { id in .with { $0.id = "\(id)" } } }) }
    }
    try set(0..<256)
    #expect(refusal { try set(256..<257) } == .overLimit)
  }

  @Test func pendingPerApp() throws {
    let script = try Script()
    var filler = Pending.with { $0.due = .latest }
    for number in 1..<100_000 {
      filler.request.key.id = "\(number)"
      try script.store.save(filler)
    }
    func add(_ id: String) throws { try script.add(id) { $0.schedule.trigger = .interval(.days(1)) } }
    try add("last")
    #expect(refusal { try add("one more") } == .overLimit)
    #expect(refusal { try add("last") } == nil)
  }

  @Test func historyEntries() throws {
    let script = try Script()
    func append(_ count: Int) throws -> Bool {
      for _ in 0..<count {
        var entry = HistoryEntry.with { $0.date = script.clock.wall }
        try script.store.save(&entry)
      }
      try script.wait(.hours(2))
      return try script.store.entry(serial: 1) != nil
    }
    #expect(try append(50_000))
    #expect(try !append(1))
  }
}
