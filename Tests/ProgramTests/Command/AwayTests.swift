import PopcueBasics
import PopcueBus
import PopcueSystem
import PopcueTestSupport
import Testing

/// The marks for the phone and for waking, where there is no phone and no systemd. `PushTests` has a phone, and the
/// virtual machine has sleep.
struct AwayTests {
  @Test func aMarkWithNoPhoneIsKeptAndWarnedOf() throws {
    let box = try Session()
    for command in ["in 1h Tea --id t --phone", "apps set chat phone=on", "run --phone -- true"] {
      #expect(try box.run("popcue \(command)").errors.contains("no phone is paired"))
    }
    #expect(try box.column("phone", of: "list") == ["true"])
    #expect(try box.run("popcue list").output.contains("marked for the phone"))
    try box.run("popcue export >all; popcue edit t --no-phone")
    #expect(try box.column("phone", of: "list") == [""])
    try box.run("popcue import all")
    #expect(try box.column("phone", of: "list") == ["true"])
    #expect(try box.run("popcue phone").output.hasPrefix("no phone is paired"))
  }

  @Test(arguments: [
    ("phone test", 6, "no phone is paired"), ("phone set --after 1m", 6, "phone pair URL"),
    ("phone pair", 2, "no default"),
    ("phone ntfy.sh", 2, "put 'pair' before it"), ("phone off --after 1m", 2, "does not go with"),
    ("phone pair http://example.org --user me", 2, "without https"), ("ask Q --window --phone", 2, "--window"),
  ])
  func aMistakeIsNamed(command: String, status: Int32, words: String) throws {
    let outcome = try Session().attempt("popcue \(command)")
    #expect(outcome.status == status)
    #expect(outcome.errors.contains(words))
  }

  @Test func whereNothingCanWakeTheMachineWakeIsRefusedAndAnAlarmSaysSo() throws {
    let box = try Session()
    try box.run("popcue in 1h Plain --id p; echo 'Bins in 2h --wake' >lines")
    for command in ["in 1h Bins --wake", "edit p --wake", "sync lines"] {
      let outcome = try box.attempt("popcue \(command)")
      #expect(outcome.status != 0 && outcome.errors.contains("cannot be woken from sleep, since systemd does not run"))
    }
    #expect(try box.column("wake", of: "list") == [""])
    #expect(try box.attempt("popcue doctor").output.contains(/ok +wake +this computer cannot be woken/))
    #expect(try box.run("popcue in 1h Up --alarm").errors.contains("must be awake"))
    #expect(try box.attempt("popcue doctor").output.contains(/warning +wake +this computer cannot be woken/))
  }

  @Test func sleepAndTheLidAreHeldOffUntilAnAlarmIsStopped() throws {
    let box = try Session()
    let locks = Locked<[OpenFile]>([])
    let logind = try Peer(named: "org.freedesktop.login1", on: box.connect(to: "SYSTEM")) { call in
      guard call.member == "Inhibit", let pipe = try? OpenFile.pipe() else { return call.reply(.variant(.bool(false))) }
      locks.withLock { $0.append(pipe.reading) }
      return call.reply(.file(pipe.writing))
    }
    let released = { awaitReadiness(reading: locks.withLock { $0.map(\.descriptor) }, timeout: .zero).count }
    try box.run("popcue in 1s Up --alarm --id up")
    try box.server.popup("Up")
    try eventually("two locks") { logind.received("Inhibit").count == 2 }
    #expect(logind.received("Inhibit").map { $0.arguments.first?.string } == ["sleep", "handle-lid-switch"])
    #expect(released() == 0)
    try box.run("popcue done up")
    try eventually("both locks to end") { released() == 2 }
  }
}
