import Glibc
import PopcueBasics
import PopcueFiles
import PopcueSystem
import PopcueTestSupport
import Testing

struct CrashTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  @Test func killsUnderLoadLoseNothingAndRunNothingTwice() throws {
    let load = try [
      "popcue in 1d T --id $n >/dev/null && echo $n >>stored",
      "popcue send T --id c$n --on default=\"echo $n >>ran\" >/dev/null && popcue respond c$n default",
    ].map { try box.start("for ((n = 0; ; n++)); do [ ! -e stop ] || exit 0; \($0); done 2>/dev/null") }
    var random = SeededGenerator()
    let kills = rounds(20, soak: 1000)
    try eventually("the load") { box.read("ran") != nil }
    for _ in 0..<kills {
      try eventually("a service") { box.serviceID != nil }
      SystemClock.pause(.milliseconds(random.number(0..<80)))
      try box.killService()
    }
    try box.write("", to: "stop")
    for job in load { try job.finish() }
    let stored = try box.run("cat stored").lines
    let ran = try box.run("cat ran").lines
    #expect(try Set(stored).subtracting(box.column("id", of: "list")).isEmpty)
    #expect(!stored.isEmpty)
    #expect(Set(ran).count == ran.count)
    report("kills", "\(kills) kills, \(stored.count) acknowledged requests kept, \(ran.count) commands run once each")
  }

  @Test func anImportThatIsCutOffIsWholeOrAbsent() throws {
    var random = SeededGenerator()
    try box.write(String(repeating: #"{"title": "T", "in": "1d"}"# + "\n", count: 3500), to: "many")
    for round in 0..<rounds(3, soak: 30) {
      try box.run("popcue list --limit 1")
      let job = try box.start("popcue import many --app a\(round)")
      if round.isMultiple(of: 2) {
        try eventually("the journal") { !job.isRunning || !Files.names(in: box.dataFolder + "/inbox").isEmpty }
      }
      SystemClock.pause(.milliseconds(random.number(0..<30)))
      try box.killService()
      let wasAcknowledged = try job.finish().status == 0
      try box.run("popcue list --limit 1")
      try eventually("the journal to be taken in") { box.data.inboxFiles.isEmpty }
      let count = try box.run("popcue apps show a\(round) --json").json["pending"]?.number
      #expect(count == 3500 || (count == 0 && !wasAcknowledged))
    }
  }

  @Test func aSyncThatIsCutOffIsWholeOrAbsent() throws {
    var random = SeededGenerator()
    for round in 1...rounds(4, soak: 30) {
      // Each round removes a third of the lines, changes the rest, and adds as many as it removed.
      let lines = (0..<1500).map { "Round\(round) every day 8:00 --id r\($0 + 500 * round)" }
      try box.write(lines.joined(separator: "\n"), to: "lines")
      let job = try box.start("popcue list --limit 1; popcue sync lines")
      try eventually("the journal") { !job.isRunning || !Files.names(in: box.dataFolder + "/inbox").isEmpty }
      SystemClock.pause(.milliseconds(random.number(0..<100)))
      try box.killService()
      // Repeating a sync does no harm, so the command does that itself.
      #expect(try job.finish().status == 0)
      #expect(try box.column("title", of: "list") == Array(repeating: "Round\(round)", count: 1500))
    }
    try box.write("# None", to: "lines")
    // Only this sync's finished journal commits it, so neither an earlier one nor a draft may end the wait.
    try eventually("earlier journals to go") { box.data.inboxFiles.isEmpty }
    let job = try box.start("exec popcue sync lines")
    try eventually("the journal") { !job.isRunning || !box.data.inboxFiles.isEmpty }
    job.signal(SIGKILL)
    try box.killService()
    try eventually("the removal to be finished") { try box.column("id", of: "list").isEmpty }
  }

  @Test func theSyncPrecedesTheReplyAndTheCommand() throws {
    let calls = "pwrite64,fdatasync,sendmsg,execve"
    box.jobs["service"] = try box.start(
      "ASAN_OPTIONS=detect_leaks=0 exec strace -fy -s 5000 -e \(calls) -o trace popcued")
    try eventually("the service") { box.serviceID != nil }
    try box.run("popcue in 1h Needle; popcue send T --id t --on default='touch ran'; popcue respond t default")
    try box.expect(file: "ran", toHold: "")
    let lines = try box.run("cat trace").lines
    for (written, acted) in [("Needle", "scheduled"), ("answered", "execve(\"/bin/sh\"")] {
      let write = try #require(
        lines.firstIndex { $0.contains("pwrite64(") && $0.contains("-wal>") && $0.contains(written) })
      let act = try #require(
        lines.firstIndex { $0.contains(acted) && !$0.contains("pwrite64(") && !$0.contains("Rescheduled") })
      let start = try #require(lines[write...].firstIndex { $0.contains("fdatasync(") && $0.contains("-wal>") })
      let end = try #require(lines[start...].firstIndex { $0.contains("fdatasync") && $0.hasSuffix("= 0") })
      #expect(end < act)
    }
  }

  @Test func twentyClientsStartOneService() throws {
    try box.run(
      "for n in $(seq 20); do popcue in 1h T --id $n & pids+=($!); done; for p in ${pids[@]}; do wait $p; done")
    #expect(try box.column("id", of: "list").count == 20)
  }

  @Test func aRequestThatArrivesAsTheServiceLeavesIsKept() throws {
    try box.run("mv \(box.bin)/popcued \(box.bin)/real")
    try box.write(
      "#!/bin/sh\necho >>~/starts; exec real --linger 20ms \"$@\"", to: box.bin + "/popcued", isExecutable: true)
    let count = rounds(30, soak: 1000)
    try box.run(
      "for n in $(seq \(count)); do popcue in 1h T --id t; popcue cancel t; sleep 0.$((n % 8 ? 0 : 3))$((10 + n % 25)); done",
      within: .minutes(5))
    let starts = try #require(Int(box.run("wc -l <starts").output))
    #expect(starts > 2)
    report("idle exits", "\(count) requests kept across \(starts) starts")
  }

  @Test func whenTheBusGoesTheServiceLeavesAndTheNextOneGoesOn() throws {
    let service = try box.start("exec popcued")
    try eventually("the service") { box.serviceID != nil }
    try box.run("popcue send T --action ok=OK; popcue in 2s Later")
    box.jobs["session"] = nil
    #expect(try service.finish().status == 0)
    try box.startBus("session")
    try box.startServer()
    try box.run("popcue list")
    for title in ["T", "Later"] { try box.server.popup(title) }
  }
}
