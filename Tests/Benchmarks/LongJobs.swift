import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueStore
import PopcueSystem
import PopcueTestSupport
import PopcueWire

/// The worst delay to other apps' reminders during each job that grows with the store, and how long the job takes.
func measureLongJobs() throws {
  try measure("`cancel --all`") { box, size in
    try box.fill(0..<size)
    return { try box.run("popcue cancel --all --app filler", within: .minutes(5)) }
  }
  try measure("`pause --all`") { box, size in
    try box.fill(0..<size)
    return { try box.run("popcue pause --all --until 2077-01-01 --app filler", within: .minutes(5)) }
  }
  try measure("a file of that many lines is synced, changed throughout and synced again") { box, size in
    for (name, nag) in [("old", 5), ("new", 10)] {
      let lines = (0..<size).map { "Pills every day 8:00 --from 2077-01-01 --id p\($0) --nag \(nag)m --before 1h" }
      try box.write(lines.joined(separator: "\n"), to: name)
    }
    return { try box.run("for name in old new; do cp $name r; popcue sync r --app filler; done", within: .minutes(5)) }
  }
  try measure("that many apps send, 1,000 at once") { box, size in
    let buses = try (0..<10).map { _ in try box.connect() }
    return { try box.sendFromApps(size, over: buses) }
  }
  try measure("a restart with that many unanswered popups") { box, size in
    try box.sendFromApps(size, over: (0..<10).map { _ in try box.connect() })
    return {
      let before = try box.server.shownCount
      try box.killService()
      try box.run("popcue list --limit 1")
      try box.awaitPopups(size, after: before)
    }
  }
  try measure("an inbox of that many files") { box, size in
    try box.writeInbox(size, in: box.home + "/inbox")
    return {
      try Files.move(box.home + "/inbox", to: box.dataFolder + "/inbox")
      try box.awaitPending(size)
    }
  }
  try measure("that many reminders come due together") { box, size in
    let due = SystemClock.now + .seconds(2) + .milliseconds(size / 8)
    let line = #"{"title": "T", "at": "@\#(due.unixSeconds)"}"#
    try box.write(Array(repeating: line, count: size).joined(separator: "\n"), to: "due.jsonl")
    try box.run("popcue import due.jsonl --app filler", within: .minutes(5))
    SystemClock.pause(Instant(unixSeconds: due.unixSeconds) - .milliseconds(700) - SystemClock.now)
    return { try box.awaitPending(0) }
  }
  try measureSettingTheClock()
}

private let sizes: [Int] = [1000, 10_000, 100_000]

private func measure(_ name: String, prepare: (Session, _ size: Int) throws -> () throws -> Void) throws {
  let results = try sizes.map { size in
    let box = try Session()
    try box.run("popcue list")
    return try box.worstDelay(during: prepare(box, size))
  }
  row(
    "Worst delay at 1,000, 10,000 and 100,000: \(name)",
    results.map(\.delay.inMilliseconds).joined(separator: ", ") + "; it takes "
      + results.map { $0.duration.seconds.twoPlaces + " s" }.joined(separator: ", "))
}

/// Only root can set the clock, so this times the one write that the loop then waits for.
private func measureSettingTheClock() throws {
  let durations = try sizes.map { size in
    let box = try Session()
    try box.fill(0..<size)
    try box.stopService()
    let folder = box.data
    let store = try Store(path: folder.store, filesFolder: folder.files)
    return try time { try store.shiftCountdownsAndDeadlines(by: .hours(1), saving: BootSnapshot()) }
  }
  row("Setting the clock with that many countdowns", durations.map(\.inMilliseconds).joined(separator: ", "))
}

extension Session {
  /// Fifty apps each have a reminder every second, so that one is due every 20 ms for as long as the job takes.
  /// Every other one is critical.
  func worstDelay(during job: () throws -> Void) throws -> (delay: Span, duration: Span) {
    let bus = try connect()
    let start = SystemClock.now + .milliseconds(500)
    let firstDates = (0..<50).map { start + .milliseconds(20 * $0) }
    for (number, date) in firstDates.enumerated() {
      var request = Request()
      request.key = Key(app: "timer\(number)", id: "tick")
      request.content.title = "Tick \(number)"
      request.content.level = number.isMultiple(of: 2) ? .critical : .active
      request.schedule.trigger = .interval(.seconds(1))
      request.schedule.repeats = true
      request.schedule.from = date
      try bus.call(Interface.add.message(request))
    }
    SystemClock.pause(start + .milliseconds(100) - SystemClock.now)
    let duration = try time(job)
    // What a job leaves behind, such as pruning, counts too.
    let end = SystemClock.now + .seconds(1)
    SystemClock.pause(.seconds(2))
    let arrivals = try Dictionary(grouping: server.shown.filter { $0.summary.hasPrefix("Tick") }, by: \.summary)
    var worst = Span.zero
    for (number, first) in firstDates.enumerated() {
      var due = first
      while due < end {
        let arrival = arrivals["Tick \(number)"]?.first { $0.date >= due }?.date ?? SystemClock.now
        worst = max(worst, arrival - due)
        due = due + .seconds(1)
      }
    }
    return (worst, duration)
  }

  /// Each app sends one popup with a button. Every connection keeps 100 calls in flight.
  fileprivate func sendFromApps(_ count: Int, over buses: [Connection]) throws {
    let before = try server.shownCount
    var sent = 0
    var answered = 0
    var failure: BusError?
    func send(on bus: Connection) {
      guard sent < count else { return }
      var request = Request()
      request.key = Key(app: "app\(sent)", id: "x")
      request.content.title = "T"
      request.actions = [Action(id: "ok", title: "OK")]
      sent += 1
      bus.call(Interface.add.message(request)) { reply in
        if case .failure(let error) = reply { failure = error }
        answered += 1
        send(on: bus)
      }
    }
    for bus in buses { for _ in 0..<100 { send(on: bus) } }
    while answered < count {
      awaitReadiness(reading: buses.map(\.descriptor), timeout: .milliseconds(10))
      for bus in buses { bus.pump() }
    }
    if let failure { throw failure }
    try awaitPopups(count, after: before)
  }

  /// Not counting the ticks.
  fileprivate func awaitPopups(_ count: Int, after before: Int) throws {
    try eventually("\(count) popups", within: .minutes(5)) {
      try server.shownCount >= before + count && server.shown[before...].count { $0.summary == "T" } >= count
    }
  }

  fileprivate func awaitPending(_ count: Int) throws {
    try eventually("\(count) pending", within: .minutes(5)) {
      try call(Interface.listApps, Query(app: "filler")).items.first?.pendingCount == count
    }
  }

  fileprivate func writeInbox(_ count: Int, in folder: String) throws {
    for number in 0..<count {
      var item = ImportItem()
      item.pending = Pending()
      item.pending?.request.key = Key(app: "filler", id: "r\(number)")
      item.pending?.request.content.title = "T"
      item.pending?.request.schedule.trigger = .interval(.days(1))
      try write(bytes: item.cbor, to: "\(folder)/\(1_000_000 + number).cbor")
    }
    // Or the service's first sync would have to write all of these.
    try run("sync -f .")
  }
}
