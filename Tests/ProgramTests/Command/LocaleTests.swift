import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

struct LocaleTests {
  private let german = "export " + Sandbox.variables(ofLocale: "de_DE") + "; "

  @Test func peopleGetTheirLanguage() throws {
    let box = try Session()
    let added = try box.run(german + "popcue add Zahnarzt am 2. März 2037 um 17 Uhr --id z")
    #expect(added.output == "z")
    #expect(added.errors.contains("fällig Mo 2. Mär 2037 17:00"))
    #expect(try box.run(german + "popcue list").lines[0].contains("TITEL"))
    #expect(try box.run(german + "popcue help").output.contains("Erinnerung"))
    let american = try box.run(Sandbox.variables(ofLocale: "en_US") + " popcue list")
    #expect(american.output.contains("Mon Mar 2 2037 5:00 PM"))
  }

  @Test func aLanguageIsReadEvenIfItsLocaleIsNotInstalled() throws {
    let outcome = try Session().run("LC_ALL= LANG=fr_BE.UTF-8 popcue add thé le 2 mars 2037 à 17h --dry-run")
    #expect(outcome.output.hasPrefix("Mon 2 Mar 2037 17:00"))
  }

  @Test(arguments: [
    ("de_DE", "Müll jeden Montag um 7 Uhr"), ("fr_FR", "Müll tous les lundis à 7h"),
    ("es_ES", "Müll los lunes a las 7"),
    ("en_US", "Müll every monday 7am"),
  ])
  func programsGetTheSameInEveryLocale(locale: String, sentence: String) throws {
    let outputs = try [("C", "Müll every monday 7:00"), (locale, sentence)].map { locale, sentence in
      let box = try Session()
      return try box.run(
        """
        export \(Sandbox.variables(ofLocale: locale))
        popcue add \(sentence) https://x.example --id m --from 2037-03-01 --before 1d
        popcue at 2037-03-02 Up --alarm --id a
        popcue list --json; popcue list --format '{every} {in}'
        popcue export | jq -c 'del(.["planned-after", "last-wall-time"])'
        popcue skip m --json
        popcue apps deny popcue; popcue send Hi --id s --json || echo $?; popcue history --json | jq -c 'map(.reason)'
        echo 'Tea 2037-03-02 9:00' >file; popcue sync file --json | jq -c '.added[].title'
        popcue at nonsense X || echo $?; popcue cancel nothing || echo $?
        """
      ).output
    }
    #expect(outputs[0].contains(#""label":"Snooze 10m""#))
    #expect(outputs[1].pieces(separatedBy: "\n") == outputs[0].pieces(separatedBy: "\n"))
  }

  @Test func stockLabelsAreTranslatedAndTheCallersAreNot() throws {
    let box = try Session()
    try box.run(german + "popcue in 1ms Tee --open Open=https://x.example --action stop=Stop")
    #expect(try box.server.popup("Tee").buttons.map(\.label).contains("Stop"))
    try box.run("popcue in 1ms Brot")
    let question = try box.start(german + "popcue ask Fertig --json")
    #expect(try Set(box.server.popup("Fertig").buttons.map(\.label)).isSuperset(of: ["Ja", "Nein"]))
    try box.server.click("yes", untilEndOf: question)
    #expect(question.output.contains(#""label":"Yes""#))
    try box.run(german + "popcue run --json --title Bau -- true")
    #expect(try box.server.popup("Bau").body.hasPrefix("Erfolgreich"))
    #expect(try Set(box.server.popup("Brot").buttons.map(\.label)).isSuperset(of: ["Erledigt", "10 Min. später"]))
  }

  @Test func aStockTitleIsTranslatedOnlyWhereItIsShown() throws {
    let box = try Session()
    #expect(try box.run(german + "popcue cycle '1s Arbeit, 9m Pause'").output.hasPrefix("arbeit-and"))
    #expect(try box.server.popup("Arbeit und Pause").body.contains("9 Minuten"))
    #expect(try box.column("title", of: "list") == ["Arbeit and Pause"])
  }

  @Test func popupsAndTheCommandFollowGNOMEsClock() throws {
    let box = try Session()
    box.environment.merge(["XDG_CURRENT_DESKTOP": "ubuntu:GNOME", "GSETTINGS_BACKEND": "keyfile"]) { $1 }
    let british = "export " + Sandbox.variables(ofLocale: "en_GB") + "; "
    #expect(try box.run(british + "popcue at '2037-03-02 17:05' One").errors.contains("17:05"))
    try box.run("gsettings set org.gnome.desktop.interface clock-format 12h")
    #expect(try box.run(british + "popcue list").output.contains("5:05 pm"))
    try box.run(british + "popcue in 61s Two --before 1m")
    #expect(try box.server.popup("Two").body.contains(/at \d+:\d\d [ap]m|on .* [ap]m/))
  }
}
