import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// The player of an alarm, which is a script here.
struct RingingTests {
  let box: Session

  init() throws {
    box = try Session()
    try box.write("tone", to: "tone.wav")
  }

  /// The player notes its process and its file, and then does as `rest` says.
  private func installPlayer(then rest: String) throws {
    try box.write("#!/bin/bash\necho $$ \"${@: -1}\" >>~/rounds\n\(rest)", to: box.bin + "/pw-play", isExecutable: true)
  }

  private var rounds: [String] { box.read("rounds")?.pieces(separatedBy: "\n") ?? [] }

  private func awaitEnd(ofRound index: Int) throws {
    try eventually("the player to end") { !Files.exists("/proc/" + rounds[index].pieces(separatedBy: " ")[0]) }
  }

  @Test func theSoundRepeatsDuringDoNotDisturbUntilStop() throws {
    try installPlayer(then: "true")
    try box.server.setInhibited(true)
    try box.run("popcue in 1s Wake --alarm --sound tone.wav --id wake")
    try eventually("three rounds") { rounds.count >= 3 }
    #expect(try box.column("ringing", of: "list --delivered") == ["true"])
    try box.server.click("done", on: box.server.popup("Wake"))
    try box.run("popcue wait wake; sleep 1")
    let count = rounds.count
    SystemClock.pause(.seconds(2))
    #expect(rounds.count == count)
  }

  @Test func aLongSoundIsCutOffByACrashAndByStop() throws {
    try installPlayer(then: "exec sleep 100")
    try box.run("popcue in 1s Wake --alarm --sound tone.wav --id wake")
    try eventually("the ringing") { rounds.count == 1 }
    try box.killService()
    try awaitEnd(ofRound: 0)
    try box.run("popcue list")
    try eventually("the ringing to go on") { rounds.count == 2 }
    try box.run("popcue done wake")
    try awaitEnd(ofRound: 1)
  }

  @Test func aFileThatCannotBePlayedGivesWayToTheAlarmClock() throws {
    try installPlayer(then: "[[ ${@: -1} != *.wav ]]")
    for other in ["paplay", "ffplay", "play", "aplay"] {
      try box.write("#!/bin/sh\nexit 1", to: "\(box.bin)/\(other)", isExecutable: true)
    }
    try box.write("clock", to: ".local/share/sounds/freedesktop/alarm-clock-elapsed.oga")
    try box.run("popcue in 1s Wake --alarm --sound tone.wav")
    try eventually("the alarm clock") { rounds.contains { $0.hasSuffix("alarm-clock-elapsed.oga") } }
  }
}
