import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire

/// Printing everything, against `sqlite3` printing the same five fields from a plain table.
func measureLists() throws {
  let small = try Session()
  let large = try Session()
  try small.fill(0..<1000)
  try large.fill(0..<100_000)
  let columns = ["app", "body", "id", "next", "title"].map { "value ->> '\($0)' AS \($0)" }.joined(separator: ", ")
  try large.run(
    """
    popcue list --json >list.json
    sqlite3 rows.db "CREATE TABLE t AS SELECT \(columns) FROM json_each(CAST(readfile('list.json') AS TEXT))"
    test "$(sqlite3 rows.db 'SELECT count(*) FROM t')" = 100000
    """)
  let dated = try Session()
  try dated.run(#"seq 100000 | sed 's/.*/{"title": "Reminder &", "at": "2077-01-01"}/' | popcue import -"#)
  let commands = ["popcue list --json", "popcue export"]
  let rivals = (["sqlite3 -json rows.db 'SELECT * FROM t'"] + commands).map { (large, $0) } + [(dated, commands[0])]
  let medians = try inTurn(rivals, rounds: 9) { rival, _ in try rival.0.timeToEnd(of: rival.1) }.map(\.median)
  row("`sqlite3 -json` of 100,000 rows", medians[0].inMilliseconds)
  for (command, median) in zip(commands, medians.dropFirst()) {
    row("`\(command)` of 100,000", "\(median.inMilliseconds): \(median.ratio(to: medians[0]))")
    let peaks = try [small, large].map { try $0.peakMemory(of: command) }
    row("Its peak memory at 1,000 and 100,000", peaks.joined(separator: ", "))
  }
  row("`\(commands[0])` of 100,000 with one date", "\(medians[3].inMilliseconds): \(medians[3].ratio(to: medians[0]))")
}

/// The first page of each list, with that many pending and as many in history as it keeps.
func measurePages() throws {
  let boxes = try [1000, 100_000].map { size in
    let box = try Session()
    try box.fill(0..<size)
    try box.fillHistory(min(size, Limits.historyEntries))
    return (session: box, bus: try box.connect())
  }
  func report(_ name: String, _ samples: [[Span]]) {
    let medians = samples.map(\.median)
    let times = medians.map(\.inMilliseconds).joined(separator: ", ")
    row("\(name) at 1,000 and 100,000", "\(times): \(medians[1].ratio(to: medians[0]))")
  }
  // The app `past` has nothing pending, and `filler` no history.
  for arguments in ["list", "list --app past", "list --delivered", "history", "history --app filler"] {
    let command = "popcue \(arguments) --limit 1"
    report("`\(command)`", try inTurn(boxes, rounds: 100) { box, _ in try box.session.timeToEnd(of: command) })
  }
  for arguments in [
    "list --search dentist", "list --search 'reminder zz'", "list --search 999", "history --search dentist",
  ] {
    let command = "popcue \(arguments)"
    report("`\(command)`", try inTurn(boxes, rounds: 20) { box, _ in try box.session.timeToEnd(of: command) })
  }
  for (kind, words) in [("", ""), (", for a word that all have", "reminder"), (", for one that none has", "dentist")] {
    let query = Query.with { $0.search = words }
    for (name, call) in [
      ("history", Interface.history.message(query)), ("pending", Interface.listPending.message(query)),
    ] {
      report(
        "A page of \(name)\(kind)", try inTurn(boxes, rounds: 100) { box, _ in try time { try box.bus.call(call) } })
    }
  }
}

extension Sandbox {
  fileprivate func timeToEnd(of command: String) throws -> Span {
    var launch = Launch(["/bin/sh", "-c", "cd; exec \(command) >/dev/null 2>&1"])
    launch.environment = environment
    launch.isDetached = false
    return try time { try require(launch.start().wait() == .exited(0), "\(command) failed") }
  }

  fileprivate func peakMemory(of command: String) throws -> String {
    let output = try run("/usr/bin/time --format %M --output peak \(command) >/dev/null; cat peak").output
    return try Int(output).required(output).kilobytesInMegabytes
  }
}
