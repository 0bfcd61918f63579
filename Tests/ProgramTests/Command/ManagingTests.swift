import PopcueBasics
import PopcueTestSupport
import Testing

struct ManagingTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  @Test func dryRunPrintsFiveDatesAndStoresNothing() throws {
    let dates = try box.run("popcue every 'mon-fri 9:30' T --from 2037-03-27 --tz Europe/Berlin --dry-run --json").json
    #expect(dates["next"]?.list?.prefix(2) == [.text("2037-03-27T09:30:00+01:00"), .text("2037-03-30T09:30:00+02:00")])
    #expect(dates["next"]?.list?.count == 5)
    #expect(box.serviceID == nil)
  }

  @Test func untilIsReadAfterFrom() throws {
    #expect(try box.run("popcue every 1h T --from '2037-01-01 9:00' --until 11:00 --dry-run").lines.count == 3)
  }

  @Test func aCallersZonePinsTheRule() throws {
    try box.run("TZ=Asia/Tokyo popcue every 'day 9:00' T")
    #expect(try box.column("tz", of: "list") == ["Asia/Tokyo"])
    #expect(try box.run("TZ=UTC popcue list --json").output.contains("T00:00:00+00:00"))
  }

  @Test func snoozeSkipPauseResumeAndCancel() throws {
    box.environment["TZ"] = "UTC"
    try box.run("popcue every 'day 9:00' T --id t --from 2037-01-01; popcue skip t")
    #expect(try box.column("next", of: "list") == ["2037-01-02T09:00:00+00:00"])
    try box.run("popcue pause t")
    #expect(try box.column("next", of: "list") == ["null"])
    try box.run("popcue resume t; popcue snooze t 1h")
    #expect(try box.column("next", of: "list") == ["2037-01-02T10:00:00+00:00", "2037-01-03T09:00:00+00:00"])
    try box.run("popcue cancel --all")
    #expect(try box.column("id", of: "list").isEmpty)
  }

  @Test func tablesAreAlignedFittedAndHarmless() throws {
    try box.run(
      #"popcue every 1h 会議です --id a; popcue every 2h $'\e[2J12' --id b; popcue every 3h "$(seq -s ' ' 99)" --id c"#)
    let lines = try box.run("COLUMNS=70 popcue list").lines
    let starts = lines.dropFirst().map {
      $0.split(separator: "every")[0].reduce(0) { $0 + ($1.utf8.count == 3 && $1 != "…" ? 2 : 1) }
    }
    #expect(Set(starts).count == 1, "\(lines)")
    #expect(lines.allSatisfy { $0.count <= 70 }, "\(lines)")
    #expect(lines.allSatisfy { !$0.contains("\u{1B}") }, "\(lines)")
  }

  @Test func aLongListComesInPages() throws {
    try box.run(#"for n in $(seq 600); do echo "{\"title\": \"$n\", \"in\": \"${n}h\"}"; done | popcue import -"#)
    #expect(try box.column("title", of: "list") == (1...600).map(String.init))
  }

  @Test func appsCanBeDeniedQuietedAndForgotten() throws {
    try box.run("popcue apps deny chat")
    #expect(try box.attempt("popcue send T --app chat").status == 5)
    #expect(try box.run("popcue apps quiet chat; popcue send T --app chat").errors.contains("delivered quietly"))
    try box.run("popcue apps set chat previews=never")
    #expect(try box.run("popcue apps show chat --json").json["settings"]?["previews"] == .text("never"))
    try box.run("popcue apps forget chat")
    #expect(try box.column("id", of: "list --delivered").isEmpty)
    #expect(try box.server.shown.isEmpty)
  }

  @Test func doctorNamesEachFaultWithItsFix() throws {
    #expect(try box.run("popcue doctor").output.contains("Scripted 1.0"))
    try box.stopServer()
    let outcome = try box.attempt("popcue doctor --json")
    let faults = try outcome.json.list?.filter { $0["state"] == .text("fault") && $0["fix"] != nil }
    #expect(outcome.status == 5)
    #expect(faults?.map { $0["check"] } == [.text("server")])
  }

  @Test(arguments: [
    #"source <(popcue completions bash); COMP_WORDS=(popcue cancel pi); COMP_CWORD=2; _popcue; echo "${COMPREPLY[@]}""#,
    #"fish -c 'popcue completions fish | source; complete -C "popcue cancel pi"' | cut -f1"#,
    #"zsh -c 'compdef() {}; _describe() { print ${lines%%:*} }; source <(popcue completions zsh); "#
      + #"words=(popcue cancel pi); CURRENT=3; _popcue'"#,
  ])
  func completionsIncludeLiveIDs(script: String) throws {
    try box.run("popcue in 1h Pills --id pills; popcue in 1h Tea --id tea")
    #expect(try box.run(script).output == "pills")
  }
}
