import PopcueBasics
import PopcueModel
import PopcueTestSupport
import Testing

struct QuickActionTests {
  let box: Session
  let own = ".local/share/applications/probe.desktop"
  let installed = """
    [Desktop Entry]
    Type=Application
    Name=Probe
    Exec=probe take-actions
    Actions=new

    [Desktop Action new]
    Name=New
    Exec=popcue quick-action probe new

    """

  init() throws {
    box = try Session(with: ["probe"])
    box.environment["XDG_DATA_DIRS"] = box.home + "/system"
    try box.write(installed, to: "system/applications/probe.desktop")
  }

  /// Chooses an item as a launcher does, through GLib's own reading of the entry.
  func choose(_ name: String) throws {
    let script = """
      import sys
      from gi.repository import Gio
      app = Gio.DesktopAppInfo.new("probe.desktop")
      app.launch_action(next(a for a in app.list_actions() if app.get_action_name(a) == sys.argv[1]))
      """
    try box.run("/usr/bin/python3 -c \(script.shellQuoted) \(name.shellQuoted)")
  }

  @Test func choosingOneReachesTheAppRunningOrNot() throws {
    #expect(
      try box.run(#"probe set-actions 'a "b" 100% \c' d; desktop-file-validate \#(own)"#).output == #"true ["new"]"#)
    try choose("New")
    try box.expect(file: "chosen", toHold: "new [:]")
    try choose(#"a "b" 100% \c (Recent)"#)
    try box.expect(file: "chosen", toHold: #"open ["name": "a \"b\" 100% \\c"]"#)
  }

  @Test func anAppMayReplaceItsActionsBeforeItHearsWhichWasChosen() throws {
    try box.run("sed -i 's/take-actions/& clearing/' system/applications/probe.desktop; probe set-actions a")
    try choose("a (Recent)")
    try box.expect(file: "chosen", toHold: #"open ["name": "a"]"#)
    #expect(box.read(own) == nil)
  }

  @Test func anUneditedCopyFollowsUpgradesAndGoesWithItsLastAction() throws {
    try box.run("probe set-actions a; sed -i s/=Probe/=Better/ system/applications/probe.desktop; probe set-actions b")
    #expect(box.read(own)?.contains("Name=Better") == true)
    try box.run("probe set-actions")
    #expect(box.read(own) == nil)
  }

  @Test func theCopyIsHiddenWithTheAppsProgram() throws {
    try box.run("probe set-actions a")
    #expect(box.read(own)?.contains("\nTryExec=probe\n") == true)
  }

  @Test func theCopyIsNeverTakenForTheOriginal() throws {
    box.environment["XDG_DATA_DIRS"] = "\(box.home)/.local/share:\(box.home)/system"
    #expect(try box.run("probe set-actions a; probe set-actions b").lines.allSatisfy { $0.hasPrefix("true") })
  }

  @Test func theUsersEditsToACopyAreKept() throws {
    try box.run("probe set-actions a; sed -i s/=Probe/=Mine/ \(own); probe set-actions b; probe set-actions")
    #expect(box.read(own)?.contains("Name=Mine") == true)
    #expect(box.read(own)?.contains("popcue-dynamic") == false)
  }

  @Test(arguments: ["", "/^Actions/d", "s/^Actions=new/Actions = new;/", #"s/$/\r/"#])
  func theUsersOwnEntryComesBackByteForByte(edit: String) throws {
    try box.write("# Mine\n" + installed + "X-Mine=1\n", to: "dotfile")
    try box.run(
      "sed -i '\(edit)' dotfile; chmod 755 dotfile; cp -p dotfile before; mkdir -p $(dirname \(own)); ln -s ~/dotfile \(own)"
    )
    #expect(try box.run("probe set-actions a b").output.hasPrefix("true"))
    #expect(
      try box.run("probe set-actions >&2; cmp before dotfile; test -L \(own); stat -c %a dotfile").output == "755")
  }

  @Test func withNoEntryOrNoWindowProgramTheErrorSaysSo() throws {
    #expect(try box.attempt("POPCUE_APP_ID=other probe set-actions a").output.contains("'other.desktop'"))
    #expect(try box.attempt("probe sheet").output.contains("popcue-window is not installed"))
  }
}
