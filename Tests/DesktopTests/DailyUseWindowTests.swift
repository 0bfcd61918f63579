import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// Alarms, timers, selections, holidays, logins and backups in the real windows.
@Suite(.serialized) struct DailyUseWindowTests {
  private typealias Open = CenterTests.Open

  private static let week = """
    popcue every 'day 8:00,20:00' Pills --from 2037-01-01 --list Health; popcue at '2037-01-02 10:00' Review --list Work
    popcue every 'mon-fri 9:30' Stand-up --from 2037-01-01 --list Work; popcue at '2037-01-03 12:00' Lunch
    """

  @Test(arguments: ["light", "dark"]) func rowsAreSelectedAndAHolidayIsPlannedByKeyboard(style: String) throws {
    let open = try Open(after: "gsettings set org.gnome.desktop.interface color-scheme prefer-\(style); " + Self.week)
    func look(at name: String, in window: String = "center") throws {
      #expect(try open.run("\(window) resize 370 780").output.hasPrefix("360 "), "\(name)")
      #expect(try open.run("\(window) unnamed").output == "", "\(name)")
      try open.box.screenshot("center-\(name)-\(style)")
    }
    try open.run("popcue add Focus 25m work, 5m rest x4; keys ctrl+3; center await 'All Lists'; center await Restart")
    try look(at: "lists")
    try open.run("center click 'Mark as Done: Lunch'; center lacks Lunch; keys ctrl+z")
    try open.run(
      """
      center await Lunch; keys F10; center choose 'Select Reminders'; center focused Focus
      keys Down Down Down space Down Down Return; center await '2 selected'
      """)
    try look(at: "selection")
    try open.run(
      """
      center click 'Move…'; desktop window 'Move 2 Reminders' focus; say 'jan 9 2037'; keys Return
      center await 'Friday, January 9, 2037'; center focus; keys F10; center choose 'Plan a Holiday…'
      """)
    let holiday = "desktop window Holiday"
    try open.run(
      """
      \(holiday) focus; keys Return; \(holiday) focused 'Type a day'; say 'jan 5 2037'; keys Return
      \(holiday) await Stand-up
      """)
    try look(at: "holiday", in: holiday)
    try open.run(
      "\(holiday) click Pause; \(holiday) gone; center focus; keys ctrl+1; center await 'Call Off: Mon, Jan 5, 2037'")
    #expect(try open.box.column("next", of: "list --search review") == ["2037-01-09T10:00:00+00:00"])
    #expect(
      try open.run("popcue list --search pills").output.contains(
        "pauses from Mon 5 Jan 2037 00:00 until Mon 5 Jan 2037 23:59"))
    try open.close()
  }

  @Test func eachClickOnACheckCompletesOneDate() throws {
    let open = try Open(after: "popcue every 'day 8:00' Pills --id pills --from 2037-01-01")
    try open.run(
      "keys ctrl+n; say 'Milk jan 1 2038'; keys Return; center await Milk")
    try open.run("xdotool mousemove --window $(xdotool getactivewindow) 101 169 click --repeat 6 --delay 60 1; sleep 1")
    try open.close()
    #expect(try open.box.column("next", of: "list pills") == ["2037-01-07T08:00:00+00:00"])
  }

  @Test func aCountdownTicksOnlyWhileItIsInSight() throws {
    let open = try Open(after: "popcue in 50m Bread; for n in $(seq 30); do popcue at 2037-01-01 R$n; done")
    func face() throws -> String? {
      try open.run("center list").output.firstMatch(of: /label: (\d\d:\d\d)\n.*More for Bread/.dotMatchesNewlines()).map
      { String($0.1) }
    }
    /// Counts over four seconds, in which a row that ticks wakes the window several times.
    func wakeUps() throws -> Int {
      let count = "awk '/^voluntary/ { print $2 }' /proc/$(xdotool getwindowpid $(cat window))/status"
      return try #require(Int(open.run("before=$(\(count)); sleep 4; echo $(($(\(count)) - before))").output))
    }
    /// Waits for a quiet spell, since no given one need be quiet: GTK's own timers run for some seconds after a key or
    /// a scroll, and the window wakes each minute for its clock.
    func awaitRest(after script: String) throws {
      try open.run(script)
      try eventually("the window to rest after \(script)", within: .seconds(60)) { try wakeUps() == 0 }
    }
    try open.run("keys ctrl+3; center await Restart; xdotool getactivewindow >window")
    let first = try #require(try face())
    try eventually("the row to tick") { try face() != first }
    #expect(try wakeUps() >= 4)
    try awaitRest(after: "xdotool mousemove --window $(cat window) 30 400 click --repeat 20 5 mousemove 0 0")
    try awaitRest(after: "keys ctrl+1; center await Restart; xdotool windowminimize $(cat window)")
    let hidden = try face()
    try open.run("xdotool windowactivate $(cat window)")
    try eventually("the row to tick again") { try face() != hidden }
    try open.run("center click Pause; center await Resume")
    try open.expect("paused", of: "list --search bread", toBe: ["true"])
    try open.close()
  }

  @Test func theEditorPlaysASoundOfOnesOwnAndMakesAnAlarm() throws {
    let open = try Open(after: "popcue at 2037-01-01 Wake; cp $CHECKOUT/Sources/Examples/Coffee/chime.wav .")
    try open.box.installPlayer()
    try open.run(
      """
      center click Wake; editor focus; xdotool mousemove --window $(xdotool getactivewindow) 20 400 click --repeat 30 5; sleep 1
      editor click Alarm; editor click 'Choose a Sound File'; desktop window 'Choose a Sound' focus
      say ~/chime.wav; sleep 1; keys Return; editor await chime.wav
      """)
    try eventually("the preview") { try open.box.attempt("cmp played chime.wav").status == 0 }
    try open.run("rm played; editor click 'Play the Sound'")
    try eventually("the preview again") { try open.box.attempt("cmp played chime.wav").status == 0 }
    try open.box.screenshot("center-editor-alarm")
    try open.run("editor click Save; editor gone")
    try open.expect("alarm", of: "list", toBe: ["true"])
    #expect(open.box.copies(of: "chime.wav").count == 1)
    try open.close()
  }

  @Test func aBackupIsMadeRestoredAndTakenBack() throws {
    let open = try Open(after: "popcue at 2037-01-01 One; echo text >notes")
    let scroll = "xdotool mousemove --window $(xdotool getactivewindow) 20 400 click --repeat 30 5; sleep 1"
    func restore(_ name: String) throws {
      try open.run(
        """
        center focus; center click 'Restore…'; desktop window 'Choose a Backup' focus; say ~/\(name); sleep 1; keys Return
        desktop window 'Restore “\(name)”?' click Restore
        """)
    }
    try open.run(
      """
      keys ctrl+5; center await 'Quiet Hours'; \(scroll); center click 'Back Up…'; desktop window 'Save As' focus
      keys ctrl+a; say ~/mine; sleep 1; keys Return; center await 'Backed up to “mine”, with 1 reminder.'
      popcue at 2037-01-02 Two
      """)
    try restore("notes")
    try open.awaitText("Nothing was restored: ")
    try restore("mine")
    try open.run("center await 'Restored, with 1 reminder.'")
    try open.expect("title", of: "list", toBe: ["One"])
    try open.run("center focus; \(scroll); center click 'Go Back'; center await 'Restored, with 2 reminders.'")
    try open.expect("title", of: "list", toBe: ["One", "Two"])
    try open.close()
  }

  @Test func aSubscriptionTakesALogin() throws {
    let open = try Open()
    try open.box.install(["popcue-push"])
    let server = try open.box.start("exec $CHECKOUT/Tests/Tools/push-server")
    let url = try eventually("the server", find: { server.output.pieces(separatedBy: "\n").first?.nonEmpty })
    let field = "center click 'Subscribe to a topic’s address'; keys ctrl+a"
    try open.run(
      """
      curl -sd "Basic $(printf ann:secret | base64)" \(url)/do/jobs/demand; keys ctrl+5; center await 'Quiet Hours'
      xdotool mousemove --window $(xdotool getactivewindow) 20 400 click --repeat 30 5; sleep 1
      \(field); say \(url.dropFirst("http://".count))/jobs; keys Return
      """)
    try open.awaitText("If it has no TLS, start its address with http://")
    try open.run(
      "\(field); say \(url)/jobs; keys Return; center await 'User Name'; sleep 1; center click 'User Name'; say ann; center click Password; say secret; keys Return"
    )
    try open.expect("state", of: "subscriptions", toBe: ["connected"])
    #expect(try open.run("center unnamed").output == "")
    try open.close()
  }
}
