import Glibc
import PopcueBasics
import PopcueBus
import PopcueTestSupport
import PopcueWire
import Testing

/// Commands give up on a service that is stopped or hung, and only on such a one.
struct SilentServiceTests {
  @Test func everyCommandNamesAStoppedServiceAndHowToContinueIt() throws {
    let box = try Session()
    try box.write(#"{"title": "T", "in": "1h"}"#, to: "in")
    try box.write(#"{"aps": {"alert": "T"}}"#, to: "payload")
    try box.run("popcue send T --id t")
    let service = try #require(box.serviceID)
    kill(service, SIGSTOP)
    defer { kill(service, SIGCONT) }
    let commands = [
      "send T", "send T --category c", "ask Q --id q", "wait t", "list", "cancel --all --app other", "export",
      "import in",
      "push payload", "apps", "watch", "doctor",
    ]
    for (command, job) in try commands.map({ ($0, try box.start("popcue \($0)")) }) {
      let outcome = try job.finish()
      #expect(outcome.status == 5, "\(command): \(outcome)")
      #expect(
        (outcome.errors + outcome.output).contains("is stopped. Continue it with 'kill -CONT \(service)'"),
        "\(command): \(outcome)")
    }
    kill(service, SIGCONT)
    try eventually("the question to be withdrawn") { try box.column("outcome", of: "history q") == ["cancelled"] }
  }

  @Test func runKeepsItsCommandsStatusAndNamesAHungService() throws {
    let box = try Sandbox()
    let hung = try Peer(named: Interface.endpoint.name, on: box.connect())
    let outcome = try box.attempt("popcue run -- sh -c 'exit 7'")
    #expect(outcome.status == 7)
    #expect(outcome.errors.contains("process \(getpid())) does not answer"), "\(outcome)")
    #expect(hung.received("Ping").count == 1)
  }

  @Test func aSlowCallLastsAsLongAsPingsAreAnswered() throws {
    let box = try Sandbox()
    let slow = try Peer(named: Interface.endpoint.name, on: box.connect()) { $0.member == "Ping" ? $0.reply() : nil }
    let job = try box.start("popcue cancel --all --app a --json")
    try eventually("more pings than silence is allowed") { slow.received("Ping").count > 6 }
    slow.send(try #require(slow.received("Cancel").first).reply(Tally.with { $0.count = 3 }.busValue()))
    #expect(try job.finish().json["cancelled"] == .integer(3))
  }

  @Test func aWaitForAPersonSleepsThroughAStop() throws {
    let box = try Session()
    let question = try box.start("exec popcue ask Q")
    let popup = try box.server.popup("Q")
    // Replies to writes come in order, so the question has had its receipt once this has.
    try box.run("popcue in 1h Later")
    let service = try #require(box.serviceID)
    kill(service, SIGSTOP)
    defer { kill(service, SIGCONT) }
    func sleeps() -> Int? {
      let lines = box.read("/proc/\(question.id)/status")?.pieces(separatedBy: "\n") ?? []
      return lines.compactMap { $0.removingPrefix("voluntary_ctxt_switches:") }.first.flatMap { Int($0.trimmed) }
    }
    let before = try #require(sleeps())
    // The stop lasts long enough for another command to give up.
    #expect(try box.attempt("popcue list").status == 5)
    #expect(question.isRunning)
    #expect(try #require(sleeps()) - before < 3)
    kill(service, SIGCONT)
    try box.server.click("yes", on: popup)
    #expect(try question.finish().output == "yes")
  }
}
