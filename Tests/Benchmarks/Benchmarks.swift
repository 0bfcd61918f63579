import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire

func measureSending() throws {
  let box = try Session()
  let popcue = box.bin + "/popcue"
  try box.run("popcue list")
  var ours = [Span]()
  var theirs = [Span]()
  for number in 0..<500 {
    ours.append(try box.timeToPopup([popcue, "send", "T", "Body", "--app", "app\(number / 25)"]))
    theirs.append(try box.timeToPopup(["notify-send", "T", "Body", "--app-name", "app\(number / 25)"]))
  }
  let ratio = (ours.median.seconds / theirs.median.seconds).twoPlaces
  row(
    "`popcue send`, start to `Notify`",
    "\(ours.median.inMilliseconds): \(ratio) of `notify-send`'s \(theirs.median.inMilliseconds)")
  let cold = try (0..<50).map { _ in
    try box.stopService()
    return try box.timeToPopup([popcue, "send", "T", "Body"])
  }
  row("The same when the service must be started", cold.spread)
}

func measureClicks() throws {
  let box = try Session(with: ["probe"])
  var delays: [Span] = []
  for name in (0..<20).map({ "app\($0)" }) {
    try box.run("popcue apps allow \(name)")
    let app = try box.start("POPCUE_APP_ID=\(name) exec probe time")
    try eventually("the app") { app.errors == "ready" }
    for number in 0..<25 {
      try box.server.forget()
      try box.run("popcue send T --app \(name)")
      let popup = try box.server.popup("T")
      let start = SystemClock.now
      try box.server.click("default", on: popup)
      SystemClock.pause(.milliseconds(10))
      let line = try eventually("the delegate", find: { app.output.split(separator: "\n").dropFirst(number).first })
      delays.append(try Instant(.real(Double(line) ?? 0), strict: true) - start)
    }
  }
  row("`ActionInvoked` to the Swift delegate", delays.spread)
}

func measureAdds() throws {
  let count = 100_000
  let imports = try (0..<3).map { _ in try Session().fill(0..<count) }
  row("Durable adds by `popcue import`", "\(Int(Double(count) / imports.median.seconds)) a second")
  let adds = try (0..<3).map { _ in
    let box = try Session(with: ["probe"])
    let output = try box.run("popcue apps allow probe; probe add-concurrently \(count)", within: .minutes(5)).output
    guard let span = Double(output).flatMap(Span.init(seconds:)) else { throw Unmet(String(output.prefix(200))) }
    return span
  }
  row("Durable adds, concurrent from Swift", "\(Int(Double(count) / adds.median.seconds)) a second")
}

func measureScale() throws {
  let sizes = [1000, 10_000, 100_000]
  let boxes = try sizes.map { size in
    let box = try Session()
    try box.fill(0..<size)
    return box
  }
  let large = boxes[2]
  let buses = try boxes.map { try $0.connect() }
  SystemClock.pause(.seconds(2))
  let switches = large.serviceStatistic("voluntary_ctxt_switches", overThreads: true)
  SystemClock.pause(.seconds(30))
  let wakeUps = large.serviceStatistic("voluntary_ctxt_switches", overThreads: true) - switches
  let megabytes = (Double(large.serviceStatistic("VmRSS")) / 1024).twoPlaces
  row("Service waiting, 100,000 pending just imported", "\(wakeUps) wake-ups in 30 s, \(megabytes) MB resident")
  row("Due time to `Notify`, 100,000 pending", try large.lateness(of: 500).spread)

  /// The sizes take turns, so that the machine's moods fall on all alike.
  func compare(_ name: String, rounds: Int, _ body: (_ size: Int, _ round: Int) throws -> Span) throws {
    let samples = try (0..<rounds).map { round in try sizes.indices.map { try body($0, round) } }
    let medians = sizes.indices.map { size in samples.map { $0[size] }.median }
    let ratio = (medians.percentile(100).seconds / medians.percentile(0).seconds).twoPlaces
    row(
      "\(name) at 1,000, 10,000 and 100,000 pending",
      medians.map(\.inMilliseconds).joined(separator: ", ") + ": \(ratio)×")
  }
  try compare("Add", rounds: 300) { size, round in
    let request = Request.with {
      $0.key.id = "\(round)"
      $0.content.title = "T"
      $0.schedule.trigger = .interval(.hours(round + 1))
    }
    return try time { try buses[size].call(Interface.add.message(request)) }
  }
  try compare("Cancel", rounds: 300) { size, round in
    try time {
      try buses[size].call(
        Interface.cancel.message(
          .with {
            $0.app = "filler"
            $0.ids = ["r\(round * 3)"]
          }))
    }
  }
  try large.run("for n in $(seq 0 19); do popcue apps forget timer$n; done")
  try compare("Service start", rounds: 30) { size, _ in
    try boxes[size].stopService()
    return try boxes[size].timeToPopup([boxes[size].bin + "/popcue", "send", "T"])
  }
  row(
    "Service waiting, 100,000 pending, after a start",
    "\((Double(large.serviceStatistic("VmRSS")) / 1024).twoPlaces) MB resident")
}

/// The worst delay to a series of another app's reminders while each fault is under way.
func measureFaults() throws {
  func measure(_ name: String, fault: (Session) throws -> Void) throws {
    let box = try Session(with: ["probe"])
    try box.run("popcue apps allow probe; probe register 'exec probe die'")
    row(
      "Worst delay of a reminder: \(name)", try box.lateness(of: 100) { try fault(box) }.percentile(100).inMilliseconds)
  }
  let manners: KeyValuePairs<String, ScriptedServer.Manner> = [
    "hangs": .hangs, "fails": .fails, "answers wrongly": .wrongTypes,
  ]
  for (name, manner) in manners {
    try measure("the server \(name) for another app") { box in
      try box.server.behave(manner, towards: "Bad")
      try box.run("for n in $(seq 20); do popcue send Bad --app bad & done; wait")
    }
  }
  try measure("a client never reads") { box in
    let deaf = try box.connect()
    for _ in 0..<100 { deaf.call(Interface.listPending.message(Query())) { _ in } }
    SystemClock.pause(.seconds(2))
    withExtendedLifetime(deaf) {}
  }
  try measure("an app dies in its handler") { try $0.run("popcue respond --app probe r quiet") }
  try measure("twenty clients start at once") { try $0.run("for n in $(seq 20); do popcue in 1h T & done; wait") }
  try measure("30,000 requests are imported") { try $0.fill(0..<30_000) }
}
