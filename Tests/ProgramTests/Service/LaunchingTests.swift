import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueTestSupport
import PopcueWire
import Testing

/// Starting an app from its desktop entry, for a response that waits for it.
struct LaunchingTests {
  let box: Session

  init() throws {
    box = try Session()
    let app = "#!/bin/sh\necho \"$PWD $POPCUE_APP_ID $XDG_ACTIVATION_TOKEN $*\" >~/started"
    try box.write(app, to: box.bin + "/chat", isExecutable: true)
  }

  @Test(arguments: ["my-own-chat", "my/own-chat", "my-own/chat", "my/own/chat"])
  func anEntryIsFoundInSubfolders(file: String) throws {
    try install(file, "Exec=chat %U --name %c 100%%\nPath=/usr")
    try launch("my-own-chat")
    try box.expect(file: "started", toHold: "/usr my-own-chat token --name Chat 100%")
  }

  @Test(arguments: ["[Desktop Entry] \nType=Application \nExec=chat \n", "[Desktop Entry]\r\nExec=chat\r\n"])
  func anEntryWrittenByHandLaunches(text: String) throws {
    try box.write(text, to: ".local/share/applications/chat.desktop")
    try launch("chat")
    try box.expect(file: "started", toHold: "\(box.home) chat token")
  }

  @Test func anAppThatHasNeverAttachedIsStartedAndGetsItsResponse() throws {
    try install("chat", "Exec=chat")
    try box.run("popcue send Script --app chat")
    try box.server.click("default", on: box.server.popup("Script"))
    var request = Request()
    request.key.app = "chat"
    request.content.title = "Own"
    request.actions = [Action(id: "more", title: "More")]
    try box.call(Interface.add, request)
    try box.server.click("more", on: box.server.popup("Own"))
    try eventually("the app") { box.read("started") != nil }
    let app = try Peer(on: box.connect(), listeningTo: "member='Responded'")
    app.send(Interface.attach.message(.with { ($0.app, $0.isListening) = ("chat", true) }))
    let signal = try eventually("the response", find: { app.received("Responded").first })
    #expect(Interface.responded.payload(of: signal)?.answer == Answer(.action, id: "more"))
  }

  @Test func anIdLeadsNowhereOutsideTheFolder() throws {
    try install("../chat", "Exec=chat")
    #expect(try box.attempt("popcue quick-action ..-chat new").status != 0)
  }

  @Test func aTerminalProgramGetsATerminal() throws {
    // Each is the first choice of some version of GIO.
    for name in ["gnome-terminal", "xdg-terminal-exec"] {
      try box.write("#!/bin/sh\necho \"${*##-[-x]}\" >~/terminal", to: "\(box.bin)/\(name)", isExecutable: true)
    }
    try install("chat", "Exec=chat now\nTerminal=true")
    try launch("chat")
    try eventually("the terminal") { box.read("terminal")?.hasSuffix("chat now") == true }
    #expect(box.read("started") == nil)
  }

  @Test func anActivatableAppIsCalledOnTheBus() throws {
    let app = try Peer(named: "org.example.Chat", on: box.connect()) { $0.reply() }
    try install("org.example.Chat", "Exec=chat\nDBusActivatable=true\nStartupNotify=true")
    try launch("org.example.Chat")
    let call = try eventually("the call", find: { app.received("Activate").first })
    #expect(call.path == "/org/example/Chat")
    #expect(call.arguments.first?.dictionary?["desktop-startup-id"] == .string("token"))
    #expect(box.read("started") == nil)
  }

  @Test(arguments: [
    ("Exec=sh -c 'echo No luck >&2; exit 3'", "No luck"), ("Exec=absent", "its program is not installed"),
    ("Exec=chat\nPath=/absent", "/absent"), ("Exec=chat\nDBusActivatable=true", "org.example.Chat"),
  ])
  func aFailureIsToldWithItsCause(keys: String, cause: String) throws {
    try install("org.example.Chat", keys)
    try launch("org.example.Chat")
    #expect(try box.server.popup("“Chat” could not be started").body.contains(cause))
  }

  @Test func withoutTheHelperGioStartsIt() throws {
    try box.run("rm \(box.bin)/popcue-launch")
    try install("chat", "Exec=chat")
    try launch("chat")
    try box.expect(file: "started", toHold: "\(box.home) chat token")
  }

  private func install(_ name: String, _ keys: String) throws {
    try box.run("mkdir -p .local/share/applications")
    try box.write(
      "[Desktop Entry]\nType=Application\nName=Chat\n\(keys)\n", to: ".local/share/applications/\(name).desktop")
  }

  private func launch(_ app: String) throws {
    try box.run("XDG_ACTIVATION_TOKEN=token popcue quick-action \(app) new")
  }
}
