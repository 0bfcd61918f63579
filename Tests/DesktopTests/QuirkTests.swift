import PopcueBasics
import PopcueTestSupport
import Testing

/// What only some real servers need checked.
@Suite(.serialized) struct QuirkTests {
  @Test(arguments: Servers.chosen.filter(["xfce", "lxqt"].contains))
  func aPlainPopupHasNoButtonButCanGiveTheDefaultToAWaiter(server: String) throws {
    let box = try Desktop(server)
    try box.run("popcue send Plain Body --id plain --expire never")
    #expect(try box.labels(on: "Plain") == [])
    try box.screenshot("plain-\(box.name)")
    let waiter = try box.start("popcue wait plain")
    if server == "xfce" {
      try eventually("the button") { try box.labels(on: "Plain") == ["Open"] }
      try box.click("Open", on: "Plain")
    } else {
      try box.run("desktop click body")
    }
    #expect(try waiter.finish().output == "default")
  }

  @Test(.enabled(if: Servers.includesHeavy)) func aTerminalProgramRunsInARealTerminal() throws {
    let box = try Desktop("dunst")
    try box.write(
      "[Desktop Entry]\nType=Application\nName=Top\nExec=sh -c 'tty >terminal'\nTerminal=true\n",
      to: ".local/share/applications/top.desktop")
    try box.run("popcue quick-action top new")
    try eventually("a terminal") { box.read("terminal")?.hasPrefix("/dev/pts/") == true }
  }

  @Test(arguments: Servers.chosen.filter { $0 == "plasma" }) func repeatsCloseNothing(server: String) throws {
    let box = try Desktop(server)
    let wiretap = try Peer(on: box.connect(), listeningTo: "member='NotificationClosed',eavesdrop='true'")
    try box.run("for n in $(seq 30); do popcue send Copying --id copy --progress 40; sleep 0.1; done")
    try box.popup("Copying")
    #expect(wiretap.received("NotificationClosed").isEmpty)
  }

  @Test(arguments: Servers.chosen.filter { $0 == "budgie" }) func aRenewedPopupStillAnswers(server: String) throws {
    let box = try Desktop(server)
    try box.run("popcue in 1s Older --id older; popcue in 2s Newer --id newer --action go=Go; sleep 25")
    try box.screenshot("renewed-\(box.name)")
    try box.click("Go", on: "Newer")
    #expect(try box.run("popcue wait newer").output == "go")
    try eventually("one popup") { try box.run("desktop list").lines == ["Older [Done] [Snooze 10m]"] }
    try box.run("desktop click close")
    #expect(try box.attempt("popcue wait older").output == "dismiss")
  }

  @Test(arguments: Servers.chosen.filter(["gnome", "cinnamon", "budgie"].contains))
  func subtitleProgressAndBodyKeepTheirLines(server: String) throws {
    let box = try Desktop(server)
    try box.run("popcue send Copying $'Photos\\nMusic' --subtitle Backup --progress 40 --urgency critical")
    try box.popup("Copying")
    try box.screenshot("lines-\(box.name)")
    let seen = try box.run("desktop text").output.replacing(" \u{2028}", with: "\n")
    #expect(seen.contains("Backup\n■■■■□□□□□□ 40%\nPhotos\nMusic"))
  }

  @Test(arguments: Servers.chosen.filter(["gnome", "cinnamon"].contains))
  func aNewReminderTakesTheBannerAndGivesItBack(server: String) throws {
    let box = try Desktop(server)
    box.jobs["person"] = try box.startPerson()
    try box.makeImage("old.png", colour: Desktop.magenta)
    try box.makeImage("new.png", colour: Desktop.green)
    try box.run("popcue in 1s Old --attach old.png; sleep 9; popcue in 1s New --id new --attach new.png; sleep 12")
    #expect(try box.shows(Desktop.green))
    try box.run("popcue respond new done; sleep 12")
    #expect(try box.shows(Desktop.magenta))
    // More than GNOME 43 keeps, all due at once.
    try box.run(
      "popcue cancel --all; at=@$(($(date +%s) + 3)); for n in 1 2 3 4 5; do popcue at $at R$n --id $n; done; sleep 12")
    for _ in 1...5 {
      let number = try box.popup("R").dropFirst().prefix(1)
      try box.run("popcue respond \(number) done; sleep 6")
    }
    #expect(try box.column("id", of: "list --delivered") == [])
  }

  @Test(arguments: Servers.chosen.filter { $0 == "gnome" }) func aSummaryKeepsItsTitlesApart(server: String) throws {
    let box = try Desktop(server)
    try box.run("popcue quiet 1h; popcue send 'Water the plants'; popcue send 'Call mum'; popcue quiet off")
    let seen = try eventually(
      "the summary", find: { try box.attempt("desktop text").output.nonEmpty.flatMap { $0.contains("mum") ? $0 : nil } }
    )
    try box.screenshot("quiet-summary-\(box.name)")
    #expect(["plants · Call", "plants \u{2028}Call"].contains(where: seen.contains), "\(seen)")
  }

  @Test(arguments: Servers.chosen.filter(["cinnamon", "budgie", "dunst", "mako", "swaync", "xfce", "lxqt"].contains))
  func doNotDisturbSilencesAllButCritical(server: String) throws {
    let box = try Desktop(server)
    try box.installPlayer()
    try box.run("echo heard >a.wav; popcue send A --sound a.wav")
    try box.expect(file: "played", toHold: "heard")
    try box.run(ReminderConformance.quietSwitch(on: server, true))
    try box.run("echo soft >b.wav; popcue send B --sound b.wav; sleep 2")
    try box.run("echo loud >c.wav; popcue send C --sound c.wav --urgency critical")
    try box.expect(file: "played", toHold: "heard\nloud")
  }
}
