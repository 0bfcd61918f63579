import Glibc
import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire

func row(_ measure: String, _ result: String) {
  print("| \(measure) | \(result) |")
  fflush(nil)
}

func time(_ body: () throws -> Void) rethrows -> Span {
  let start = SystemClock.uptime
  try body()
  return SystemClock.uptime - start
}

/// Measures each rival once a round, so that the machine's moods fall on all alike. Returns the samples of each.
///
/// The order is shuffled, since a program starts sooner after one that has used the same files.
func inTurn<Rival, Sample>(
  _ rivals: some Collection<Rival>, rounds: Int, _ measure: (Rival, _ round: Int) throws -> Sample
) rethrows -> [[Sample]] {
  var random = SeededGenerator()
  var samples = [[Sample]](repeating: [], count: rivals.count)
  for round in 0..<rounds {
    for (index, rival) in rivals.enumerated().shuffled(using: &random) {
      samples[index].append(try measure(rival, round))
    }
  }
  return samples
}

extension Int {
  var kilobytesInMegabytes: String { (Double(self) / 1024).twoPlaces + " MB" }
}

extension Double {
  var twoPlaces: String { "\((self * 100).rounded() / 100)" }
}

extension Span {
  var inMilliseconds: String { (seconds * 1000).twoPlaces + " ms" }

  func ratio(to other: Span) -> String { (seconds / other.seconds).twoPlaces + "×" }
}

extension [Span] {
  func percentile(_ rank: Int) -> Span { sorted()[(count - 1) * rank / 100] }
  var median: Span { percentile(50) }

  var medianAndWorst: String { "median \(median.inMilliseconds), worst \(percentile(100).inMilliseconds)" }

  var spread: String {
    "least \(percentile(0).inMilliseconds), median \(median.inMilliseconds), p99 \(percentile(99).inMilliseconds)"
  }
}

extension Session {

  /// From starting a program, with no shell, to its popup arriving. `program` is a path.
  func timeToPopup(_ command: [String]) throws -> Span {
    var launch = Launch(command)
    launch.environment = environment
    launch.isDetached = false
    try server.forget()
    let start = SystemClock.now
    guard try launch.start().wait() == .exited(0) else { throw Unmet("\(command) failed") }
    return try server.popup("T").date - start
  }

  /// How late each of a series of reminders arrives. `meanwhile` runs once they are scheduled.
  func lateness(of count: Int, apps: String = "timer", meanwhile: () throws -> Void = {}) throws -> [Span] {
    let bus = try connect()
    let start = SystemClock.now + .milliseconds(500 + 4 * count)
    let dates = (0..<count).map { start + .milliseconds(20 * $0) }
    for (number, date) in dates.enumerated() {
      // Each app stays within its burst.
      let key = Key(app: "\(apps)\(number / 25)", id: "\(number)")
      try bus.call(
        Interface.add.message(
          .with {
            $0.key = key
            $0.content.title = "\(number)"
            $0.schedule.trigger = .date(date)
          }))
    }
    SystemClock.pause(start - SystemClock.now)
    try meanwhile()
    SystemClock.pause(dates[count - 1] - SystemClock.now)
    return try dates.enumerated().map { try server.popup("\($0)").date - $1 }
  }
}

extension Sandbox {
  /// The service's wake-ups and memory, once it has come to rest. Its own memory is what is not a page of some file.
  func costOfWaiting() -> String {
    let switches = { self.serviceStatistic("voluntary_ctxt_switches", overThreads: true) }
    // Dispatch ends a thread five seconds after its last job.
    SystemClock.pause(.seconds(7))
    let before = switches()
    SystemClock.pause(.seconds(30))
    let memory = ["RssAnon", "VmRSS"].map { serviceStatistic($0).kilobytesInMegabytes }
    return "\(switches() - before) wake-ups in 30 s, \(memory[0]) of its own, \(memory[1]) resident"
  }

  /// Imports requests that are due over the next years, and returns how long that took.
  @discardableResult
  func fill(_ numbers: Range<Int>) throws -> Span {
    let lines = numbers.map {
      #"{"id": "r\#($0)", "title": "Reminder \#($0)", "body": "Some text", "in": "\#(1000 + $0 * 7919 % 1_000_000)m"}"#
    }
    try write(lines.joined(separator: "\n"), to: "fill.jsonl")
    return try time { try run("popcue import fill.jsonl --app filler", within: .minutes(5)) }
  }

  func fillHistory(_ count: Int) throws {
    let due = SystemClock.now.unixSeconds - 60
    let lines = (0..<count).map {
      #"{"title": "Past reminder \#($0)", "body": "Some text", "at": "@\#(due)", "next": "@\#(due)"}"#
    }
    try write(lines.joined(separator: "\n"), to: "past.jsonl")
    try run("popcue apps quiet past; popcue import past.jsonl --app past", within: .minutes(5))
    try eventually("them to fire", within: .minutes(5)) {
      SystemClock.pause(.seconds(1))
      return try call(Interface.listApps, Query(app: "past")).items.first?.deliveredCount == count
    }
    // Until they have all been sorted into the list.
    SystemClock.pause(.seconds(30))
  }
}
