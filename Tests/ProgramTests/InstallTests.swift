import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

struct InstallTests {
  let box: Session
  let prefix = "my prefix"

  init() throws {
    box = try Session()
    try box.run("rm \(box.bin)/*")
    box.environment["PATH"] = "\(box.home)/\(prefix)/bin:/usr/bin:/bin"
    box.environment["PREFIX"] = "~/\(prefix)"
    box.environment["BIN"] = Checkout.programs
    try box.run("$CHECKOUT/packaging/install add")
  }

  @Test func everyFilePassesItsValidator() throws {
    let outcome = try box.run(
      """
      cd '\(prefix)/share'
      desktop-file-validate applications/* ~/.config/autostart/*
      appstreamcli validate --no-net metainfo/* >&2
      MANPATH=$PWD/man systemd-analyze --user verify systemd/user/popcue.service >~/verified 2>&1
      grep popcue ~/verified || true
      xmllint --noout dbus-1/interfaces/* icons/*/*/*/*
      for page in man/man1/*; do man --warnings -l $page 2>&1 >/dev/null; done
      bash -n bash-completion/*/*; zsh -n zsh/*/*; fish -n fish/*/*
      """)
    #expect(outcome.output.isEmpty, "\(outcome)")
  }

  @Test func theNotifySendLinkWorksAndDisplacesNothing() throws {
    #expect(try box.run("command -v notify-send").output == "/usr/bin/notify-send")
    try box.run("PATH=\"$HOME/\(prefix)/libexec/popcue:$PATH\" notify-send Linked")
    #expect(try box.column("title", of: "history") == ["Linked"])
  }

  @Test func theShippedFilesAreWhatTheProgramsSay() throws {
    let shipped = [
      "man/popcue.1": "popcue help --manual", "completions/popcue.bash": "popcue completions bash",
      "completions/popcue.zsh": "popcue completions zsh", "completions/popcue.fish": "popcue completions fish",
    ]
    for (file, command) in shipped {
      #expect(try box.attempt("\(command) | cmp - $CHECKOUT/data/\(file)").status == 0, "\(file)")
    }
    try box.run("popcue list")
    let document = try box.introspection(of: Interface.endpoint.name)
    #expect(document.trimmed == box.read(Checkout.root + "/data/org.popcue.Scheduler1.xml"))
    #expect(box.read(Checkout.root + "/data/org.popcue.Popcue.metainfo.xml")?.contains("\"\(popcueVersion)\"") == true)
  }

  @Test func theBusAndTheLoginEntryBothStartTheService() throws {
    try box.run("cp '\(prefix)'/share/dbus-1/services/* \(box.folder)/services")
    try box.run(
      "gdbus call -e -d org.popcue.Scheduler1 -o /org/popcue/Scheduler1 -m org.popcue.Scheduler1.Add \"{'title': <'T'>, 'in': <2>}\""
    )
    try box.killService()
    try box.run("gio launch ~/.config/autostart/*")
    try box.server.popup("T")
    #expect(try box.run("popcue doctor").output.contains("ok       login start"))
  }

  /// GNOME and Plasma keep a history only for an entry that they can load.
  @Test func withoutTheWindowsTheEntryStaysAndSaysWhatIsMissing() throws {
    try box.run("$CHECKOUT/packaging/install remove popcue-window")
    try box.run("DESKTOP_STARTUP_ID=token gio launch '\(prefix)'/share/applications/org.*")
    let popup = try box.server.popup("The notification centre cannot open")
    #expect(popup.body.hasPrefix("popcue-window is not installed"))
    #expect(popup.hints["desktop-entry"] == .string(popcueDesktopID))
  }

  @Test func aCalendarFileCanBeOpenedWithPopcue() throws {
    try box.run("DESTDIR=$HOME/stage PREFIX=/usr $CHECKOUT/packaging/install add")
    let entry = try #require(box.read("stage/usr/share/applications/zzz-popcue-calendar.desktop"))
    #expect(entry.contains("MimeType=text/calendar;"))
    #expect(entry.contains("popcue-window\" calendar %u"))
  }

  @Test func anUpgradeTakesOverAndLosesNothing() throws {
    try box.run("popcue in 1h Kept; popcue send T --id t --action ok=OK")
    let waiter = try box.start("popcue wait t")
    try box.run("$CHECKOUT/packaging/install add")
    try box.server.click("ok", on: box.server.popup("T", number: 2))
    #expect(try box.attempt("test /proc/\(box.serviceID ?? 0)/exe -ef '\(prefix)/bin/popcued'").status == 0)
    #expect(try waiter.finish().output == "ok")
    #expect(try box.column("title", of: "list") == ["Kept"])
  }

  @Test func uninstallingLeavesOnlyTheUsersData() throws {
    try box.run("popcue in 1h Kept; $CHECKOUT/packaging/install remove")
    #expect(try box.run("find '\(prefix)' .config -type f").output.isEmpty)
    #expect(Files.exists(box.dataFolder + "/store.sqlite"))
  }

  @Test func aStagedInstallNamesTheFinalPlace() throws {
    try box.run("DESTDIR=$HOME/stage PREFIX=/opt/p $CHECKOUT/packaging/install add")
    #expect(
      box.read("stage/etc/xdg/autostart/org.popcue.Popcue.Service.desktop")?.contains("\"/opt/p/bin/popcued\"") == true)
  }
}
