import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// On each real server, an alarm is heard during Do Not Disturb and has a Stop button in sight.
@Suite(.serialized) struct AlarmConformanceTests {
  @Test(arguments: Servers.chosen.filter { $0 != "notification-daemon" }) func anAlarmCanBeStoppedDuringDoNotDisturb(
    server: String
  ) throws {
    let run = try ReminderConformance(server)
    let box = run.box

    try box.write("tone\n", to: "tone.wav")
    try run.setQuiet(true)
    try box.run("popcue in 1s Wake --id wake --alarm --sound tone.wav")
    try eventually("two rounds of the sound") { box.read("played")?.hasPrefix("tone\ntone") == true }
    try box.screenshot("alarm-\(box.name)")
    if ["gnome", "plasma"].contains(where: server.hasPrefix) {
      try box.click("Stop", on: "Wake")
    } else {
      try box.window("Wake", "click Stop")
    }
    #expect(try box.run("popcue wait wake --timeout 20s").output == "done")
    #expect(try box.column("ringing", of: "list --delivered").isEmpty)
  }
}
