import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire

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
  let imports = try (0..<5).map { _ in try Session().fill(0..<count) }
  row("Durable adds by `popcue import`", "\(Int(Double(count) / imports.median.seconds)) a second")
  let adds = try (0..<3).map { _ in
    let box = try Session(with: ["probe"])
    let output = try box.run("popcue apps allow probe; probe add-concurrently \(count)", within: .minutes(5)).output
    guard let span = Double(output).flatMap(Span.init(seconds:)) else { throw Unmet(String(output.prefix(200))) }
    return span
  }
  row("Durable adds, concurrent from Swift", "\(Int(Double(count) / adds.median.seconds)) a second")
}

/// A service with 100,000 pending: what it costs while it waits, and how late it fires.
func measureWaiting() throws {
  let box = try Session()
  try box.fill(0..<100_000)
  row("The service waiting, 100,000 pending, just imported", box.costOfWaiting())
  try box.stopService()
  try box.run("popcue list --limit 1")
  row("The service waiting, 100,000 pending, after a start", box.costOfWaiting())
  let delays = try (0..<10).flatMap { round in
    // Each round has new apps, since those of the last one have spent their bursts.
    let delays = try box.lateness(of: 200, apps: "round\(round)-")
    try box.run("for n in $(seq 0 7); do popcue apps forget round\(round)-$n; done")
    try box.server.forget()
    return delays
  }
  row("Due time to `Notify`", delays.spread)
}

func measureScale() throws {
  let sizes = [1000, 10_000, 100_000]
  let boxes = try sizes.map { size in
    let box = try Session()
    try box.fill(0..<size)
    return box
  }
  let buses = try boxes.map { try $0.connect() }
  func compare(_ name: String, rounds: Int, _ body: (_ size: Int, _ round: Int) throws -> Span) throws {
    let medians = try inTurn(sizes.indices, rounds: rounds, body).map(\.median)
    row(
      "\(name) at 1,000, 10,000 and 100,000 pending",
      medians.map(\.inMilliseconds).joined(separator: ", ")
        + ": \(medians.percentile(100).ratio(to: medians.percentile(0)))")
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
  try compare("Service start", rounds: 30) { size, _ in
    try boxes[size].stopService()
    return try boxes[size].timeToPopup([boxes[size].bin + "/popcue", "send", "T"])
  }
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
