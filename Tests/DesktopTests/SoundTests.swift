import PopcueBasics
import PopcueTestSupport
import Testing

/// What comes out of a real PipeWire, where decimals have a comma.
@Suite(.enabled(if: Servers.includesHeavy), .serialized) struct SoundTests {
  let box: Session

  init() throws {
    box = try Session()
    try box.run(
      """
      mkdir -p locales .local/share/sounds; localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
      sox -n -r 48000 -b 16 .local/share/sounds/tone.wav synth 1 sine 440 vol 0.8
      """)
    box.jobs["pipewire"] = try box.start("exec pipewire")
    try eventually("PipeWire") { try box.attempt("pw-cli info 0").status == 0 }
    box.jobs["wireplumber"] = try box.start("exec wireplumber")
    try box.run(
      """
      pw-cli create-node adapter '{ factory.name=support.null-audio-sink node.name=speaker media.class=Audio/Sink
        object.linger=true audio.position=[MONO] }'
      LOCPATH=~/locales LC_ALL=de_DE.UTF-8 popcue list
      """)
    try eventually("the speaker") { try box.attempt("timeout 5 pw-play .local/share/sounds/tone.wav").status == 0 }
  }

  @Test func halfTheVolumeIsHalfAsLoud() throws {
    try box.write(#"{"aps": {"alert": "T", "sound": {"name": "tone", "volume": 0.5}}}"#, to: "push.json")
    #expect(try abs(peak(of: "popcue push push.json") - 0.4) < 0.02)
  }

  @Test func aReminderIsHeardUnlessItIsSilenced() throws {
    #expect(try peak(of: "popcue in 1s T") > 0.05)
    #expect(try peak(of: "popcue in 1s T --no-sound") == 0)
    #expect(try peak(of: "popcue apps set popcue sound=off; popcue in 1s T") == 0)
  }

  @Test func anAlarmIsHeardAgainAndAgainUntilItIsStopped() throws {
    try box.run("popcue apps set popcue sound=off; popcue in 1s Wake --id wake --alarm --sound tone; sleep 5")
    #expect(try peak(of: "true") > 0.7)
    try box.run("popcue done wake; sleep 0.5")
    #expect(try peak(of: "true") == 0)
  }

  @Test func everyFormatPlays() throws {
    for (type, encoding) in [("wav", "-pcm24")] + ["aiff", "caf", "flac", "ogg", "opus", "mp3"].map({ ($0, "") }) {
      try box.run("sndfile-convert \(encoding) .local/share/sounds/tone.wav tone.\(type)")
      #expect(try peak(of: "popcue send T --sound tone.\(type)") > 0.7, "\(type)")
    }
  }

  private func peak(of command: String) throws -> Double {
    let statistics = try box.run(
      """
      timeout -s INT 4 pw-record -P stream.capture.sink=true --target speaker --channels 1 heard.wav &
      sleep 1; \(command) >&2; wait; sox heard.wav -n stat 2>&1 | sed -n 's/^Maximum amplitude: *//p'
      """)
    return try #require(Double(statistics.output))
  }
}
