import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import PopcueTime

func measureCalendars() throws {
  try measureReading()
  try measureRefreshing()
  try measureSaving()
}

/// A feed in the manner of a work calendar: ten years of meetings with descriptions and alarms, of which one in fifty
/// repeats for a few months. Each event is about 500 bytes.
private func feed(events count: Int, title: String = "Meeting") -> String {
  var random = SeededGenerator()
  let today = Zone.utc.wallTime(at: SystemClock.now).day
  let events = (0..<count).map { number in
    let start = WallTime(day: today + random.number(-3500..<150), time: random.number(16..<36) * 1800)
    let times = [("DTSTART", 0), ("DTEND", 1800)].map {
      "\($0);TZID=Europe/Berlin:\(ICS.spelling(WallTime(seconds: start.seconds + $1)))"
    }
    let text = [
      "UID:\(number)@example.org", "DTSTAMP:20260101T000000Z", "SUMMARY:\(title) \(number)",
      "LOCATION:Room \(number % 40)",
      "DESCRIPTION:We go over last week\\, and plan the next.\\nJoin: https://meet.jit.si/\r\n room-\(number)",
      "ATTENDEE;CN=A colleague;PARTSTAT=ACCEPTED:mailto:colleague@example.org", "STATUS:CONFIRMED",
    ]
    let rule = number.isMultiple(of: 50) ? ["RRULE:FREQ=WEEKLY;BYDAY=MO,TH;COUNT=30"] : []
    return ICS.component("VEVENT", times + text + rule + [ICS.alarm(":-PT15M")])
  }
  return ICS.calendar(events)
}

private func measureReading() throws {
  let box = try Session(with: ["popcue-calendar"])
  let (from, until) = (SystemClock.now.unixSeconds + 3600, SystemClock.now.unixSeconds + 35 * secondsPerDay)
  let sizes = ["small": 2200, "large": 22_000]
  for (name, count) in sizes { try box.write(feed(events: count), to: name + ".ics") }
  let ours = { (name: String) in "popcue agenda \(name).ics --from @\(from) --until @\(until) --json" }
  let commands = [
    ours("small"), ours("large"), "\(Checkout.calendarOracle) --no-alarms UTC \(from) \(until) large.ics",
  ]
  var outputs: [String: Value] = [:]
  let times = try inTurn(commands, rounds: 3) { command, _ in
    try time { outputs[command] = try box.run(command, within: .minutes(5)).json }
  }.map(\.median)
  let counts = [outputs[commands[1]]?.list?.count, outputs[commands[2]]?["events"]?.list?.count]
  guard let found = counts[0], counts[0] == counts[1] else { throw Unmet("the two found \(counts) occurrences") }
  let size = (Double(try OpenFile(reading: box.home + "/large.ics").size) / 1e6).twoPlaces
  row(
    "Reading five weeks (\(found) occurrences) of a feed of \(size) MB",
    "\(times[1].inMilliseconds), against \(times[2].inMilliseconds) for recurring-ical-events: \(times[2].ratio(to: times[1]))"
  )
  row(
    "The same for a tenth of the events",
    "\(times[0].inMilliseconds); ten times as many cost \(times[1].ratio(to: times[0]))")
  let memory = try box.run("/usr/bin/time -f %M \(commands[1]) 2>&1 >/dev/null").output
  row("Its peak memory", Int(memory)?.kilobytesInMegabytes ?? memory)
}

private func measureRefreshing() throws {
  // Each daily event has 36 or 37 occurrences in the window.
  let series = { (count: Int, title: String) in
    ICS.calendar((0..<count).map { ICS.event("\($0)", in: .hours(3) + .seconds($0), "RRULE:FREQ=DAILY") })
      .replacing("SUMMARY:", with: "SUMMARY:\(title) ")
  }
  let cases: KeyValuePairs<String, (String) -> String> = [
    "a feed of 10 MB": { feed(events: 22_000, title: $0) }, "1,900 occurrences": { series(52, $0) },
    "19,000 occurrences": { series(520, $0) },
  ]
  for (name, text) in cases {
    let box = try Session(with: ["popcue-calendar"])
    let server = try FeedServer(in: box)
    try server.serve(text("Old"))
    try box.write(text("New"), to: "renamed")
    try box.run("popcue list")
    let (delay, duration) = try box.worstDelay {
      try box.run(
        """
        popcue calendar add \(server.url) --name feed --app feed; cp renamed feed.body; popcue calendar refresh
        popcue calendar remove feed
        """, within: .minutes(5))
    }
    row(
      "Worst delay while \(name) is added, renamed throughout and removed",
      "\(delay.inMilliseconds); it takes \(duration.seconds.twoPlaces) s")
  }
  try measureUnchangedFeed()
}

/// Triggers count the writes, since a row that is written again as it was would look untouched.
private func measureUnchangedFeed() throws {
  let box = try Session(with: ["popcue-calendar"])
  let server = try FeedServer(in: box)
  let text = feed(events: 22_000)
  try server.serve(text)
  let triggers = ["INSERT", "UPDATE", "DELETE"].map {
    "CREATE TRIGGER on_\($0) AFTER \($0) ON pending BEGIN INSERT INTO writes VALUES (1); END;"
  }
  let sqlite = "sqlite3 -cmd '.timeout 5000' \(box.dataFolder)/store.sqlite"
  try box.run("popcue list; \(sqlite) 'CREATE TABLE writes (one); \(triggers.joined())'")
  let bodies = [text, text, text.replacing("DTSTAMP:2026", with: "DTSTAMP:2027")]
  let results = try bodies.enumerated().map { index, body in
    try server.serve(body)
    let duration = try time {
      try box.run(index == 0 ? "popcue calendar add \(server.url)" : "popcue calendar refresh")
    }
    return
      "\(try box.run("\(sqlite) 'SELECT count(*) FROM writes; DELETE FROM writes'").output) in \(duration.inMilliseconds)"
  }
  row(
    "Requests written when the 10 MB feed is added, unchanged, and rewritten with new stamps",
    results.joined(separator: ", "))
}

private func measureSaving() throws {
  for count in [200, 22_000] {
    let box = try Session(with: ["popcue-calendar"])
    let usual = feed(events: count)
    try box.write(usual, to: "work.ics")
    try box.run("popcue calendar add work.ics")
    let delays = try (0..<9).map { number in
      try box.write(usual + ICS.calendar(ICS.event("Saved \(number)", in: .minutes(10))), to: "draft")
      let start = SystemClock.now
      try Files.move(box.home + "/draft", to: box.home + "/work.ics")
      let delay = try box.server.popup("Saved \(number)").date - start
      SystemClock.pause(.seconds(1))
      return delay
    }
    row("From saving a file of \(count) events to the popup of a new one", delays.medianAndWorst)
    guard count == 200 else { continue }
    try box.write(ICS.calendar(ICS.event("Distant", in: .days(3))), to: "work.ics")
    try box.run("popcue calendar refresh")
    row("The service waiting, with a file", box.costOfWaiting())
    row("Its next wake-up, by its timers", try "in " + box.untilNextTimer().approximate)
  }
}

extension Sandbox {
  /// The kernel says how long each of the service's timers has left.
  fileprivate func untilNextTimer() throws -> Span {
    let seconds = try run("sed -n 's/^it_value: (\\([0-9]*\\),.*/\\1/p' /proc/\(serviceID ?? 0)/fdinfo/*").lines
    return .seconds(try seconds.compactMap { Int($0) }.min().required("the service has no timer"))
  }
}
