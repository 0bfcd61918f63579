import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// Popups and windows in other languages. Screenshots show how they fit.
struct TranslationTests {
  /// Data for every page, with no word in Latin letters.
  private static let reminders = """
    popcue every 'last friday 16:00 except dec' α --before 1d --nag 5m --list β --id 1; popcue in 25m γ --alarm --id 2
    popcue every '2 weeks mon,thu 9:00' δ --times 3 --id 3; popcue every '30m 9:00-17:00 mon-fri' ε --id 4
    popcue pause 4 --until 2d; popcue cycle '25m ζ, 5m η x4' θ --id 5; popcue skip 1; popcue send ι --action 1=λ --id 6
    popcue at 2037-01-01 κ --id 7; popcue done 7; popcue quiet 'mon-fri 03:00-03:01'
    popcue pause --all --from 2037-01-01 --until 2037-01-09
    """

  /// Visits each page and window, and gives what a screen reader finds there.
  private func tour(
    in locale: String, language: String = "", visit: (_ place: String, _ names: [String]) throws -> Void
  ) throws {
    let variables = Sandbox.variables(ofLocale: locale, language: language)
    let open = try CenterTests.Open(after: "export \(variables); echo \(variables) >settings; \(Self.reminders)")
    func look(at place: String) throws {
      let window = #"desktop window "$(xdotool getactivewindow getwindowname)""#
      #expect(try open.run("\(window) resize 370 760").output.hasPrefix("360 "), "\(place)")
      try open.box.screenshot("\(locale)-\(place)")
      try visit(place, open.run("\(window) list").lines)
    }
    func leaveCenter(by script: String) throws {
      try open.run("center focus; \(script)")
      try eventually("another window") {
        try open.run("xdotool getactivewindow getwindowname || echo Popcue").output != "Popcue"
      }
    }
    for (page, key) in zip(["today", "delivered", "upcoming", "history", "settings"], 1...) {
      try open.run("keys ctrl+\(key)")
      try look(at: page)
    }
    for (place, script) in [
      ("editor", "keys ctrl+3; center click δ"), ("keys", "keys ctrl+question"),
      ("view", "keys ctrl+2; center click ι"),
    ] {
      try leaveCenter(by: script)
      try look(at: place)
      try open.run("keys Escape")
    }
  }

  @Test func everyWordOfTheWindowsCanBeTranslated() throws {
    // GTK names some of its own parts, and the keys.
    let names = ["Popcue", "popcue", "Chat", "Ctrl", "Shift", "Delete"]
    try tour(in: "el_GR", language: "qps:el") { place, lines in
      let words = lines.flatMap {
        ($0.splitOnce(at: ":")?.tail ?? "").matches(of: /[A-Za-z]{2,}/).map { String($0.output) }
      }
      #expect(lines.count > 3, "\(place)")
      #expect(words.filter { !names.contains($0) && $0.prefixMatch(of: /Gtk|Adw/) == nil } == [], "\(place)")
    }
  }

  @Test(arguments: ["de_DE", "fr_FR", "es_ES", "he_IL"]) func theWindowsFit(locale: String) throws {
    try tour(in: locale) { place, names in #expect(names.count > 3, "\(place)") }
  }

  @Test func everyWordOfAPopupCanBeTranslated() throws {
    let box = try Session(with: ["popcue-window"])
    try box.run(
      """
      export \(Sandbox.variables(ofLocale: "el_GR", language: "qps"))
      popcue in 1ms α --open https://1.2.3.4; popcue in 1ms β --alarm; popcue in 1s γ --before 900ms
      popcue cycle '1s δ, 9m ε' ζ
      popcue send η --thread 1; popcue send θ --thread 1; popcue in 1ms ι --id 1 --on done=false; sleep 1; popcue done 1
      """)
    try eventually("all the popups") { try box.server.shownCount >= 8 }
    for popup in try box.server.shown {
      let text = ([popup.summary, popup.body] + popup.buttons.map(\.label)).joined(separator: " ")
      #expect(text.replacing(/<[^>]*>/, with: "").firstMatch(of: /[A-Za-z]{2,}/) == nil, "\(text)")
    }
  }

  @Test func aServiceThatCronStartedSpeaksTheSessionsLanguage() throws {
    let box = try Desktop("xfce", locale: "de_DE")
    try box.run(
      "env -u LC_ALL -u LOCPATH -u DISPLAY LANG=C popcue in 61s Tee --before 1m"
    )
    try eventually("a German popup") { try box.attempt("desktop text").output.contains("Noch 1 Minute, um ") }
    try box.screenshot("de_DE-popup")
  }

  @Test func aCommandGetsTheSessionsLocaleEvenIfThatNamesNoLanguage() throws {
    let box = try Desktop("xfce", locale: "C")
    try box.run(#"env -u LC_ALL -u LANG popcue in 1ms Tea --on 'done=echo "locale=$LANG" >seen'"#)
    try box.click("Done", on: "Tea")
    let seen = try eventually("the command", find: { try box.attempt("cat seen").output.nonEmpty })
    #expect(seen == "locale=C.UTF-8")
  }

  @Test func theDayFieldTakesBackWhatItShows() throws {
    let open = try CenterTests.Open(after: "echo \(Sandbox.variables(ofLocale: "de_DE")) >settings")
    try open.run("keys ctrl+n; say 'Zahnarzt am 2.3.2037 um 15 Uhr'")
    try open.awaitText("Mo, 2. Mär 2037, 15:00")
    try open.run("keys Return; keys ctrl+3; center await Zahnarzt")
    try open.run(
      """
      editor() { desktop window Bearbeiten "$@"; }
      center click Zahnarzt; editor click Datum; say 'Do, 31. Dez 2037'; keys Return
      editor await 'Do, 31. Dez 2037'; editor click Speichern; editor gone
      """)
    try open.expect("next", of: "list", toBe: ["2037-12-31T15:00:00+00:00"])
  }
}
