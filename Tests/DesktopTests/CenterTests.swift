import PopcueBasics
import PopcueModel
import PopcueTestSupport
import Testing

/// The centre's main journeys, with real clicks and keys, on X11 and on sway.
@Suite(.serialized) struct CenterTests {
  static let servers = ["xfce", "mako"]

  /// The centre on a desktop of its own.
  struct Open {
    let box: Desktop
    let job: Job

    /// `script` runs first. The apps are quiet, so that no popup covers the window.
    init(on server: String = "xfce", after script: String = "true") throws {
      box = try Desktop(server, with: ["popcue-window"])
      box.environment["TZ"] = "UTC"
      try box.run("popcue apps quiet popcue Chat; " + script)
      job = try box.start("exec env $(cat settings 2>/dev/null) popcue center")
      try run("center focus")
    }

    /// In the script, `center` and `editor` stand for `desktop window` and their titles.
    @discardableResult func run(_ script: String) throws -> Outcome {
      try box.run(
        """
        center() { desktop window Popcue "$@"; }; editor() { desktop window 'Edit Reminder' "$@"; }
        keys() { xdotool key --delay 120 "$@"; }; say() { xdotool type --delay 40 "$1"; }
        \(script)
        """, within: .seconds(120))
    }

    func expect(_ key: String, of list: String, toBe values: [String]) throws {
      var found: [String] = []
      try eventually("\(key) of \(list) to be \(values), not \(found)") {
        found = try box.column(key, of: list)
        return found == values
      }
    }

    /// Keys that have been sent may not have arrived.
    func awaitText(_ text: String, in window: String = "center") throws {
      try eventually("the \(window) to show \(text)") { try run("\(window) list").output.contains(text) }
    }

    func close() throws {
      try run("center focus; keys ctrl+w")
      #expect(try job.finish().status == 0, "\(job.errors)")
      #expect(!job.errors.contains("CRITICAL"), "\(job.errors)")
    }
  }

  @Test(arguments: servers) func addEditUndoAnswerAndSearch(server: String) throws {
    let open = try Open(on: server)
    try open.run("center await 'Nothing to Remember'; center click 'Add a reminder'; say 'Evening walk tomorrow'")
    try open.awaitText("could belong to the title or to the time. Choose one:")
    try open.run("keys ctrl+a; say '<b>Dentist & co 2037-03-02 9am'")
    try open.awaitText("label: Mon, Mar 2, 2037, 09:00 (in ")
    try open.run("center click Add")
    try open.expect("title", of: "list", toBe: ["<b>Dentist & co"])

    try open.run(
      """
      center click Upcoming; center click '<b>Dentist & co'; editor click Time; keys ctrl+a; say 4:30pm
      editor click Date; editor focused 'Type a day'; say 'mar 3 2037'; keys Return
      editor await 'Tue, Mar 3, 2037'; editor click Repeat; editor focused Never; keys Down Down Return; editor await 'Every day'
      """)
    #expect(try open.run("editor unnamed").output == "")
    try open.box.screenshot("center-editor-\(server)")
    try open.run("editor click Save; editor gone")
    try open.expect("next", of: "list", toBe: ["2037-03-03T16:30:00+00:00"])
    #expect(try open.box.run("popcue list").output.contains("every day 16:30"))

    try open.run(
      """
      center click 'More for <b>Dentist & co'; center choose Delete; center await 'Deleted “<b>Dentist & co”'
      center click Undo; center click 'More for <b>Dentist & co'; center choose 'Skip This Time'
      center await 'Wednesday, March 4, 2037'; keys ctrl+z; center await 'Tuesday, March 3, 2037'
      """)

    try open.run("popcue send Pills --id pills --done Taken; popcue send Plain; center click Today; center click Taken")
    #expect(try open.run("popcue wait pills").output == "done")

    try open.run("say pill; center await 'More for Pills'")
    try open.run("center lacks '<b>Dentist & co'; keys ctrl+a; say zzz; center await 'No Results'")
    try open.run("keys Escape; center await '<b>Dentist & co'")
    try open.run("say pill; center await 'More for Pills'")
    try open.close()
    try open.expect("title", of: "history", toBe: ["Plain", "Pills"])
  }

  @Test func aTimeWithTwoReadingsIsAChoiceUnderItsField() throws {
    let open = try Open()
    func choose(_ words: String, in window: String, shot: String) throws {
      try open.awaitText(words, in: window)
      try open.box.screenshot("center-question-" + shot)
      let buttons = try open.run("\(window) list").lines.compactMap { $0.firstMatch(of: /button: (.*)/)?.1 }
      let name = try #require(buttons.first { $0.contains(words) })
      try open.run("\(window) click \(String(name).shellQuoted)")
    }
    try open.run("center click 'Add a reminder'; say \"Ana's call 2037-03-02 at 4\"")
    try choose("2037, 04:00", in: "center", shot: "add")
    try open.run("center click Add")
    try open.expect("next", of: "list", toBe: ["2037-03-02T04:00:00+00:00"])

    try open.run("center click Upcoming; center click \"Ana's call\"; editor click Time; keys ctrl+a; say 5:30")
    try choose("17:30", in: "editor", shot: "editor")
    try open.run("editor click Date; editor focused 'Type a day'; say 03/04/2037")
    try open.awaitText("Friday, April 3, 2037", in: "editor")
    try open.run("keys Return Tab Return; editor await 'Fri, Apr 3, 2037'; editor click Save; editor gone")
    try open.expect("next", of: "list", toBe: ["2037-04-03T17:30:00+00:00"])

    // Enter goes to the likeliest answer, takes it, and then adds the reminder.
    try open.run("center focus; keys ctrl+n; say 'Vet 2037-05-01 at 3'")
    try open.awaitText("2037, 15:00")
    try open.run("keys Return; center focused 'Fri, May 1, 2037, 15:00'; keys Return")
    try open.run("center focused 'Add a reminder'; keys Return")
    try open.expect("next", of: "list", toBe: ["2037-04-03T17:30:00+00:00", "2037-05-01T15:00:00+00:00"])

    let snooze = "desktop window 'Snooze “Vet”'"
    try open.run("center click 'More for Vet'; center choose 'Snooze Until…'; \(snooze) focus; say '2037-05-02 at 2'")
    try choose("2037, 14:00", in: snooze, shot: "snooze")
    try open.run("keys Return; \(snooze) gone; center await 'Saturday, May 2, 2037'; center focus")

    try open.run(
      "center click Settings; center click 'Regular Hours'; center click Hours; keys ctrl+a; say 1-3; keys Return")
    try choose("13:00-15:00", in: "center", shot: "quiet")
    try eventually("the quiet hours") { try open.run("popcue quiet --json").json["daily"] == .text("13:00-15:00") }
    try open.close()
  }

  @Test func theKeyboardAloneWillDoAndClosingDoesWhatWasAsked() throws {
    let open = try Open(
      after: "popcue at 2037-01-01 One; popcue at 2037-01-02 Two; popcue send Note --app Chat --id note")
    try open.run(
      """
      keys ctrl+3; center focused One; keys shift+F10; center choose 'Snooze Until…'
      desktop window 'Snooze “One”' focus; say '2037-01-03 7pm'; keys Return; center await 'Saturday, January 3, 2037'
      center focus; keys ctrl+5; center await 'Quiet Hours'; keys ctrl+2; center focused Note; keys Delete
      center await 'No Notifications'; keys ctrl+3; center focused Two; keys Delete; center await 'Deleted “Two”'
      """)
    #expect(try open.box.column("title", of: "list") == ["Two", "One"])
    try open.close()
    #expect(try open.box.column("title", of: "list") == ["One"])
    #expect(try open.box.attempt("popcue wait note --app Chat").output == "dismiss")
  }

  @Test func typingGoesOnWithASearchFromItsResults() throws {
    let open = try Open(
      after: "popcue at 2037-01-01 'Tea for one'; popcue at 2037-01-02 'Tea for two'; popcue in 9h Bus")
    try open.run(
      """
      center await Bus; say te; center lacks Bus; keys Down; center focused 'Tea for one'; say 'a two'
      center lacks 'Tea for one'; center await 'Tea for two'; keys Return Delete
      center await 'Deleted “Tea for two”'; keys Escape; center await Bus
      """)
    try open.close()
  }

  @Test func aClickArrivesThoughTheWindowManagerIsSlow() throws {
    let open = try Open()
    try open.run(
      """
      manager=$(cat $DESKTOP_DIR/pid/wm); kill -STOP $manager; (sleep 3; kill -CONT $manager) &
      center click Settings; center await 'Quiet Hours'
      """)
    try open.close()
  }

  @Test func aToastThatPassesDoesWhatWasAsked() throws {
    let open = try Open(after: "popcue at 2037-01-01 One")
    try open.run("center click 'More for One'; center choose Delete; center await Undo")
    #expect(try open.box.column("title", of: "list") == ["One"])
    try open.run("center lacks Undo")
    try open.expect("title", of: "list", toBe: [])
  }

  @Test func whatIsBeingTypedOutlivesTheService() throws {
    let open = try Open(after: "popcue at 2037-01-01 One")
    try open.run("keys ctrl+n; say 'Tea 2037-02-01'; center click One; editor focus; say Uno")
    try open.box.killService()
    try open.run(
      "popcue at 2037-03-01 Later; center await Later; editor focus; keys Return; editor gone; center click Add")
    try open.expect("title", of: "list", toBe: ["Uno", "Tea", "Later"])
    try open.close()
  }

  @Test func settingsChangeAppsAndQuietHours() throws {
    let open = try Open(after: "popcue send Hi --app '<i>R&D'")
    try open.run("popcue-window center settings; center click '<i>R&D'; center click 'Allow Notifications'")
    try open.expect("status", of: "apps", toBe: ["denied", "quiet", "quiet"])
    try open.run("center click 'Regular Hours'; center await Hours")
    #expect(try open.run("popcue quiet --json").json["daily"] == .text("22:00-07:00"))
    try open.close()
  }

  @Test func datesFollowTheLocaleAndTheClockSetting() throws {
    let open = try Open(
      after: """
        echo \(Sandbox.variables(ofLocale: "de_DE", language: "en")) >settings
        popcue at '2037-03-02 17:05' One
        """)
    try open.run("keys ctrl+3; center await 'Montag, 2. März 2037'; center await 17:05")
    try open.run("center click One; editor focus")
    try open.run("gsettings set org.gnome.desktop.interface clock-format 12h; center await '5:05 PM'")
    try open.awaitText("5:05 PM (in ", in: "editor")
  }

  @Test func everyPageFitsANarrowWindowAndNamesItsControls() throws {
    let open = try Open(
      after: """
        gsettings set org.gnome.desktop.interface color-scheme prefer-dark; \(WindowTests.message) --thread Dinner
        popcue every 'mon-fri 9:30' Stand-up --before 5m; mkdir -p .config/gtk-4.0
        printf '[Settings]\\ngtk-font-name=Sans 14\\n' >.config/gtk-4.0/settings.ini
        """)
    for (page, key) in zip(["today", "delivered", "upcoming", "history", "settings"], 1...) {
      let width = try open.run("keys ctrl+\(key); center resize 370 700").output.splitOnce(at: " ")?.head
      #expect(width == "360", "\(page)")
      #expect(try open.run("center unnamed").output == "", "\(page)")
      try open.box.screenshot("center-\(page)-narrow")
    }
    let keyList = "desktop window 'Keyboard Shortcuts'"
    #expect(try open.run("keys ctrl+question; \(keyList) resize 370 700").output.hasPrefix("360 "))
    try open.box.screenshot("center-keys-narrow")
    try open.run("keys Escape; \(keyList) gone; center focus")
    let title = "Call the insurance company about the claim"
    try open.run(
      """
      keys ctrl+3; say '\(title) in 9m'; center await 'No Results'; keys Return; center await Details; keys Return
      center click 'More for \(title)'; center choose Delete; center click Undo; center await '\(title)'
      """)
    try open.close()
  }
}
