import Glibc
import PopcueBasics
import PopcueBus
import PopcueTestSupport
import Testing

/// Pipes, `run`, notify-send's flags and `--json`.
struct ScriptingTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  @Test(arguments: ["send FLAGS Volume", "FLAGS send Volume", "send Volume FLAGS"])
  func notifySendsFlagsAreTaken(line: String) throws {
    let flags = "-h int:value:50 -u low -t 1500 -a mixer -i audio-card -c device -e"
    try box.run("popcue " + line.replacing("FLAGS", with: flags))
    let popup = try box.server.popup("Volume")
    #expect((popup.appName, popup.icon, popup.timeout) == ("mixer", "audio-card", 1500))
    #expect(popup.hints["value"]?.integer == 50 && popup.hints["urgency"]?.integer == 0)
    #expect(popup.hints["category"]?.string == "device" && popup.hints["transient"] != nil)
  }

  @Test(arguments: ["send -h", "send T -h", "-h send", "-h at 14:00", "run -h"])
  func aBareHIsHelp(line: String) throws {
    #expect(try box.run("popcue \(line)").output.contains("Usage:"))
  }

  @Test(arguments: [
    ("send Alert --icon gone.png", "gone.png"), ("send Alert --progress 120", "shown as 100"),
    ("send Alert --progress -3", "shown as 0"), ("send Alert --attach gone.log --sound gone.oga", "gone.oga"),
    ("send Alert --icon /tmp", "not a regular file"), ("send Alert --body - </dev/zero", "only its end"),
    ("run --title Alert --icon gone.png --progress 120 true", "gone.png"),
    ("ask Alert --icon gone.png --timeout 4s --default yes", "gone.png"),
  ])
  func aFaultyDecorationDoesNotCostTheAlert(line: String, warning: String) throws {
    let errors = try box.run("popcue \(line)").errors
    #expect(errors.hasPrefix("warning: ") && errors.contains(warning), "\(errors)")
    try box.server.popup("Alert")
  }

  @Test(arguments: [
    "seq 100000; echo 'disk full'", #"seq 3000; printf '\e[31mdisk full\e[0m'"#,
    #"printf 'é%.0s' $(seq 40000); echo 'disk full'"#,
    #"head -c 30000 /dev/zero | tr '\0' '\377'; printf '\n\e[31mdisk full\e[0m\r\n'"#,
  ])
  func aLongPipeKeepsItsEnd(source: String) throws {
    try box.run("set -o pipefail; (\(source)) | popcue send Backup --body -")
    let body = try box.server.popup("Backup").body
    #expect(body.hasPrefix("[…]\n") && body.hasSuffix("disk full") && !body.contains("\u{FFFD}"))
    #expect(try box.column("body", of: "history").first?.suffix(20).contains("disk full") == true)
  }

  @Test func ifAnyIsSilentForAnEmptyBody() throws {
    let outcome = try box.run("echo | popcue send Empty --body - --if-any")
    #expect(outcome.output + outcome.errors == "")
    try box.run("echo x | popcue send Full --body - --if-any")
    try box.server.expect(shown: ["Full"])
  }

  @Test func progressFollowsAPipeInOnePopup() throws {
    let outcome = try box.run(#"printf 'start\n10\n10.4\n 1,024 55%% 1MB/s\r120' | popcue send Copy --progress -"#)
    #expect(outcome.lines.count == 1)
    try box.server.popup("Copy", number: 3)
    let popups = try box.server.shown
    #expect(popups.map { $0.body.split(separator: " ").last } == ["10%", "55%", "100%"])
    #expect(Set(popups.map(\.id)).count == 1)
  }

  @Test func runPutsTheEndOfAFailureInTheBody() throws {
    try box.write(#"echo one; printf '5%%\r\e[1;31m<two>\e[m\n\e]0;title\athree\n\n'; exit $1"#, to: "job")
    let outcome = try box.attempt("popcue run --tail 2 --title Bad --json -- bash job 7")
    #expect(outcome.status == 7 && outcome.lines.first == "one")
    #expect(try Value(json: (outcome.lines.last ?? "").utf8)["exit-status"]?.number == 7)
    try box.run("popcue run --tail 2 --title Good -- bash job 0")
    let (bad, good) = (try box.server.popup("Bad"), try box.server.popup("Good"))
    #expect(bad.body.pieces(separatedBy: "\n").dropFirst() == ["&lt;two&gt;", "three"])
    #expect(!good.body.contains("three") && good.icon != bad.icon)
    #expect(good.hints["frcolor"] == nil && bad.hints["frcolor"] != nil)
  }

  @Test func aShortRunIsSilent() throws {
    let outcome = try box.attempt("popcue run --min-time 1h --json false")
    #expect(try outcome.status == 1 && outcome.json["status"] == .text("suppressed"))
    try box.run("popcue run --min-time 100ms sleep 0.2")
    try box.server.expect(shown: ["sleep 0.2"])
  }

  /// Runs a bash line on a terminal of its own, presses Ctrl+C once it has printed `ready`, and prints its output.
  private func interrupt(_ line: String) throws -> String {
    let script = """
      import os, pty, sys
      child, terminal = pty.fork()
      if child == 0: os.execlp("bash", "bash", "-c", sys.argv[1])
      seen = b""
      while b"ready\\r" not in seen: seen += os.read(terminal, 4096)
      os.write(terminal, b"\\x03")
      try:
          while chunk := os.read(terminal, 4096): seen += chunk
      except OSError: pass
      print(seen.decode(), os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
      """
    return try box.run("python3 -c \(script.shellQuoted) \(line.shellQuoted)").output
  }

  @Test func controlCEndsARunAndItsLoopWithNoPopup() throws {
    let output = try interrupt("for n in 1 2; do popcue run --json -- sh -c 'echo ready; exec sleep 30'; done")
    #expect(output.contains(#""exit-status":130"#))
    #expect(output.contains("it was interrupted"))
    #expect(output.hasSuffix("-2"))
    #expect(try box.column("title", of: "history") == [])
  }

  @Test(arguments: [("exit 20", 0), ("sleep 6; exit 20", 1)])
  func aCommandThatCatchesControlCIsAnnouncedOnlyIfItGoesOn(handler: String, count: Int) throws {
    let command = "trap '\(handler)' INT; echo ready; while :; do sleep 0.1; done"
    #expect(try interrupt("exec popcue run -- sh -c " + command.shellQuoted).hasSuffix("20"))
    #expect(try box.column("title", of: "history").count == count)
  }

  @Test(arguments: [
    "'true; false'": "sh -c 'true; false'", "'make -j8'": "sh -c 'make -j8'", "cd /tmp": "sh -c 'cd /tmp'",
    "'A=1 make'": "sh -c 'A=1 make'", "A='b c' make": "env 'A=b c' make", "nonesuch": "no such program",
  ])
  func whatOnlyAShellCouldRunGetsAdvice(command: String, ending: String) throws {
    let outcome = try box.attempt("popcue run -q -- " + command)
    #expect(outcome.status == 127)
    #expect(outcome.errors.hasSuffix(ending), "\(outcome)")
  }

  @Test func runWatchesAnotherProcess() throws {
    let other = try box.start("exec sleep 600")
    try eventually("it to start") { box.read("/proc/\(other.id)/comm") == "sleep" }
    let job = try box.start("exec popcue run --pid \(other.id) --json")
    try eventually("the watch") { try box.attempt("ls -l /proc/\(job.id)/fd").output.contains("pidfd") }
    other.signal(SIGTERM)
    #expect(try job.finish().json["exit-status"] == .null)
    #expect(try box.server.popup("sleep 600").body.hasPrefix("Ended after"))
    #expect(try box.attempt("popcue run --pid 2147483647").errors.contains("No such process"))
  }

  @Test(arguments: [
    ("ask Q --timeout 200ms", 4), ("send T --timeout 200ms", 4), ("wait later --timeout 200ms", 4),
    ("ask Q --timeout 200ms --default no", 1),
  ])
  func aTimeoutPrintsAnObject(line: String, status: Int32) throws {
    let outcome = try box.attempt("popcue in 1h T --id later >/dev/null; popcue \(line) --json")
    #expect(try outcome.status == status && outcome.json["timed-out"] == .bool(true), "\(outcome)")
  }

  @Test(arguments: [
    "respond t dismiss", "badge 1", "apps deny x", "apps forget x", "category set c", "category remove c", "quiet 1h",
    "edit t --title U", "pause --all", "run true",
  ])
  func whatIsOtherwiseSilentPrintsAnObject(line: String) throws {
    try box.run("popcue send T --id t; popcue category set c; popcue apps allow x")
    #expect(try box.run("popcue \(line) --json").json.fields?.isEmpty == false)
  }
}
