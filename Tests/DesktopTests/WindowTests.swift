import PopcueBasics
import PopcueTestSupport
import Testing

/// The real windows, with real clicks and typing.
@Suite(.serialized) struct WindowTests {
  static let message = """
    popcue send 'Book club' 'Shall we meet at the <usual> place & walk from there? I can be there by seven.' --id chat \
      --app Chat --subtitle 'Dinner on Friday' --icon avatar-default --attach $CHECKOUT/Sources/Examples/Coffee/cup.png \
      --reply reply=Reply --action later=Later --action mute=Mute --action delete=Delete --destructive delete \
      --expire never
    """

  func desktop(_ server: String = "xfce") throws -> Desktop { try Desktop(server, with: ["popcue-window", "probe"]) }

  @Test func onDunstThePopupOpensTheViewWhereAButtonCanBeChosen() throws {
    let box = try desktop("dunst")
    try box.run("\(Self.message); desktop click body; desktop window 'Book club' focus")
    try box.screenshot("view")
    try box.run("xdotool key Escape; desktop window 'Book club' gone")
    #expect(try box.column("outcome", of: "history") == ["shown"])
    try box.run("desktop click body; desktop window 'Book club' click Mute")
    #expect(try box.run("popcue wait chat --app Chat").output == "mute")
  }

  @Test(arguments: ["xfce"] + Servers.chosen.filter(["gnome", "swaync"].contains))
  func aReplyIsTypedInTheView(server: String) throws {
    let box = try desktop(server)
    try box.run(Self.message)
    try box.click("Reply", on: "Book club")
    try box.type("On my way", into: "Book club")
    try box.screenshot("view-\(server)")
    try box.run("xdotool key Return")
    #expect(try box.run("popcue wait chat --app Chat").lines == ["reply", "On my way"])
  }

  @Test(arguments: Servers.chosen.filter { $0 == "gnome" }) func moreLeadsToTheActionsThatDoNotFit(server: String)
    throws
  {
    let box = try desktop(server)
    try box.run(Self.message)
    try box.click("More…", on: "Book club")
    try box.run("desktop window 'Book club' click Delete")
    #expect(try box.run("popcue wait chat --app Chat").output == "delete")
  }

  @Test(arguments: Servers.chosen.filter { $0 == "plasma" }) func aReplyIsTypedInThePopup(server: String) throws {
    let box = try desktop(server)
    // With no other action, Plasma would show the field at once and no Reply button.
    try box.run("popcue send Chat Hello --id chat --action later=Later --reply reply=Reply --expire never")
    try box.click("Reply", on: "Chat")
    // Plasma gives no sign that its reply field has taken the focus.
    try box.run(#"sleep 1; xdotool type --delay 80 $'On my way\r'"#)
    #expect(try box.run("popcue wait chat").lines == ["reply", "On my way"])
  }

  @Test func theViewPlaysSoundsAndClosesWhenAnsweredElsewhere() throws {
    let box = try desktop()
    try box.run("popcue send Memo --id memo --attach $CHECKOUT/Sources/Examples/Coffee/chime.wav")
    let view = try box.start("exec popcue-window view popcue memo")
    #expect(try box.run("desktop window Memo list").output.contains("slider"))
    try box.screenshot("view-audio")
    try box.run("popcue respond memo default")
    #expect(try view.finish().status == 0)
  }

  @Test func anAlertEnablesItsActionAsTheUserTypes() throws {
    let box = try desktop()
    let app = try box.start("exec probe sign-in")
    try box.type("4x2\thun\n", into: "Unlock the vault")
    try box.screenshot("alert")
    #expect(app.isRunning)
    try box.run(#"xdotool type --delay 0 $'ter2\r'"#)
    #expect(try app.finish().lines == ["handler", "Unlock 42 hunter2"])
    #expect(try box.attempt("grep -rls hunter2 $HOME $XDG_RUNTIME_DIR").lines == [])
    #expect(box.serviceID == nil)
  }

  @Test func anAlertCanBeEscapedOrDismissedFromCode() throws {
    let box = try desktop()
    let escaped = try box.start("exec probe sign-in")
    try box.run("desktop window 'Unlock the vault' focus; xdotool key Escape")
    #expect(try escaped.finish().output == "Cancel")
    let dismissed = try box.start("exec probe dismiss")
    try box.type("7", into: "Unlock the vault")
    #expect(try dismissed.finish().output == "nothing 7")
    try box.run("desktop window 'Unlock the vault' gone")
  }

  @Test func anActionSheetInTheDarkStyle() throws {
    let box = try desktop()
    try box.run("gsettings set org.gnome.desktop.interface color-scheme prefer-dark")
    let app = try box.start("exec probe sheet")
    let buttons = try box.run("desktop window 'Close the draft?' list").lines.compactMap {
      $0.removingPrefix("push button: ")
    }
    #expect(buttons == ["Save Draft", "Delete Draft", "Cancel"])
    try box.screenshot("sheet-dark")
    try box.run("desktop window 'Close the draft?' click 'Delete Draft'")
    #expect(try app.finish().output == "Delete Draft")
  }

  @Test func askInAWindow() throws {
    let box = try desktop()
    let question = try box.start("popcue ask Deploy? --window")
    try box.run("desktop window Deploy? click No")
    #expect(try question.finish().status == 1)
    let secret = try box.start("popcue ask Passphrase --window --secure")
    try box.type("sesame\n", into: "Passphrase")
    #expect(try secret.finish().lines == ["reply", "sesame"])
  }
}
