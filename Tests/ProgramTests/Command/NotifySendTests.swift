import Glibc
import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueTestSupport
import PopcueWire
import Testing

/// Popcue's `notify-send` beside libnotify's, with the same arguments and the same server.
struct NotifySendTests {
  /// All that a script and a server can see of one run.
  struct Sighting: Equatable {
    var status: Int32
    var output: String
    var errors: [String]
    var arguments: [BusValue]
    var hints: [String: BusValue]
  }

  static let programs = ["/usr/bin/notify-send", "notify-send"]
  let box: Session

  init() throws {
    box = try Session()
    try box.run("ln -s popcue \(box.bin)/notify-send")
  }

  private func compare(_ arguments: String, acting act: ((Job, ScriptedServer.Shown) throws -> Void)? = nil) throws {
    let sightings = try Self.programs.map { program in
      let server = try box.server
      server.forget()
      let job = try box.start("exec \(program) \(arguments)")
      if let act { try act(job, server.popup("T")) }
      let outcome = try job.finish()
      let popup = server.shown.last
      return Sighting(
        status: outcome.status, output: outcome.output,
        // GLib logs its own complaints, with a process id and a time.
        errors: outcome.errors.pieces(separatedBy: "\n").filter { !$0.isEmpty && !$0.hasPrefix("(") },
        arguments: popup.map { popup in [0, 2, 3, 4, 5, 7].map { popup.arguments[$0] } } ?? [],
        hints: popup?.hints.filter { $0.key != "sender-pid" } ?? [:])
    }
    #expect(sightings[1] == sightings[0], "\(arguments)")
  }

  @Test func textIsTheSame() throws {
    let lines = [
      "T", "T Body", "'<a&b>' '<b>bold</b> & <i'", #"'a\nb' 'a\nb\tc\\d\qe\101\7\303\251\r\b\f\v\"'"#,
      #"T 'cut\0here'"#,
      #"T 'end\'"#, "T ''", "' '", "-- -5 -x", "- -", "T -- --", "'会議 ☕' $'a\\n\\nb'", "T $(seq -s, 5000)",
    ]
    for line in lines { try compare(line) }
  }

  @Test func flagsAreTheSame() throws {
    let lines = [
      "T -u low", "-u CRITICAL T", "T --urgency=normal", "T --urgency critical -u low", "T -t 0", "T -t 1500",
      "T -t -1",
      "T -t -7", "T -t 0x10", "T -t 010", "T --expire-time=' 5'", "T -a 'My App'", "T -a ''", "T --app-name=x -a y",
      "T -i dialog-error", "T -i /no/such.png", "T -i rel.png", "T -i file:///a.png", "T -i ''", "T -c a,b -c im",
      "T -c ''",
      "T -e", "T --transient=1", "T -eu low", "T -ue low", "T -r 0", "T -r -4", "T -a -u", "T -A a=",
    ]
    for line in lines { try compare(line) }
    #expect(try box.run("notify-send -v").output.hasPrefix("notify-send 0.8."))
    #expect(try box.run("notify-send --help; popcue notify-send '-?'").lines.count { $0.contains("--action") } == 2)
  }

  @Test func hintsAreTheSame() throws {
    let hints = [
      "int:value:50", "INT:value:120", "int:v:12abc", "int:v:4294967297", "int:v:-1", "int:v:x", "int:v:",
      "double:v:1.5",
      "double:v:2x", "double:v:.5", "byte:v:7", "byte:v:256", "byte:v:-1", "byte:v:x", "boolean:v:TRUE", "boolean:v:2",
      "boolean:v:0", "boolean:v:yes", "string:v:a:b", "string:v:", "'variant:v:(1, [true])'", "foo:v:1", "int:v", "''",
      "byte:urgency:2 -u low", "string:category:a -c b", "int:v:1 -h string:v:x", "boolean:transient:false -e",
      "string:x-canonical-private-synchronous:volume", "string:sound-name:bell", "string:image-path:/no/such.png",
    ]
    for hint in hints { try compare("T -h " + hint) }
  }

  @Test func errorsAreTheSame() throws {
    let lines = [
      "", "a b c", "T -h", "T --icon", "T -x", "T --urg=low", "-5", "'- milk'", "T -u high", "T -t x",
      "T -t 5s", "T -t ''", "T -t 99999999999", "T -r x", "T -ui low x", "T -ucritical", "-u low", "T --json",
    ]
    for line in lines { try compare(line) }
  }

  @Test func answersAreTheSame() throws {
    let server = try box.server
    let clicks = [
      ("-A yes=Yes -A no=No", "no"), ("-A One -A ' Two '", "1"), ("-A default=Open", "default"),
      ("-A =x -A a= -A Third -A ' k = a=b '", "k"), ("--action 'a_b=<A&B_>' -t 90000", "a_b"),
    ]
    for (flags, key) in clicks { try compare("T " + flags) { server.click(key, on: $1) } }
    for reason: UInt32 in 1...4 {
      for flags in ["-w", "-A x"] { try compare("T " + flags) { server.close($1, reason: reason) } }
    }
  }

  @Test(arguments: [SIGINT, SIGTERM]) func signalsAreTheSame(number: Int32) throws {
    try compare("T -w") { job, _ in
      // The server has the popup a moment before the program is ready to be interrupted.
      try box.run("sleep 2")
      job.signal(number)
    }
    try eventually("closed to match") { try box.server.closed.count == (number == SIGINT ? 1 : 0) }
  }

  @Test func aServerWithoutActionsIsTheSame() throws {
    try box.startServer(capabilities: ["body"])
    try compare("T '<b>x</b>' -A yes=Yes")
  }

  @Test(arguments: programs) func aPrintedIDReplacesItsPopup(program: String) throws {
    let ids = try box.run("id=$(\(program) -p One -a a); echo $id; \(program) -p -r $id Two -h string:sound-name:bell")
      .lines
    #expect(ids.count == 2 && ids[0] == ids[1] && UInt32(ids[0]) ?? 0 > 0)
    let update = try box.server.popup("Two")
    #expect(try update.replaces == box.server.popup("One").id && update.hints["sound-name"] != nil)
  }

  // The rest of libnotify's behaviour is that of releases after 0.8.1, which the system may not have.

  @Test(arguments: ["-A yes=Yes", "-w"]) func aWaitEndsWithItsTimeoutThoughThePopupStays(flag: String) throws {
    let outcome = try box.run("notify-send \(flag) -t 300 Q")
    #expect(outcome.output == "")
    #expect(outcome.errors == "Wait timeout expired")
    #expect(try box.server.popup("Q").timeout == 300)
    #expect(try box.server.closed == [])
  }

  @Test(arguments: ["", "Body"]) func anEmptySummaryIsShown(body: String) throws {
    try box.run("notify-send '' '\(body)' -h int:value:40")
    #expect(try box.server.popup("").body == body)
  }

  @Test(arguments: [
    ("-n app", "app", nil), ("--app-icon=app -i picture", "app", "picture"), ("-n '' -i picture", "picture", nil),
    ("-n app -i picture -h string:image-path:other", "app", "other"),
  ])
  func theAppsIconMakesTheOtherAnImage(flags: String, icon: String, image: String?) throws {
    try box.run("notify-send T " + flags)
    #expect(try box.server.popup("T").icon == icon)
    #expect(try box.server.popup("T").hints["image-path"]?.string == image)
  }

  @Test func aByteMayBeInHex() throws {
    try box.run("notify-send T -h byte:v:0x1f")
    #expect(try box.server.popup("T").hints["v"]?.integer == 31)
    #expect(try box.attempt("notify-send T -h byte:v:0x100").status == 1)
  }

  @Test func aRepeatedActionTakesItsLastLabel() throws {
    try box.run("notify-send T -A a=One -A b=B -A a=Two -t 1")
    #expect(try box.server.popup("T").actions == ["a", "Two", "b", "B"])
  }

  @Test(arguments: ["token", ""]) func descriptorsGetTheIDTheActionAndTheToken(token: String) throws {
    let flags = "--id-fd=3 --selected-action-fd 4 --activation-token-fd=5"
    let job = try box.start("exec notify-send T -p -A yes=Yes \(flags) 3>id 4>action 5>token")
    let popup = try box.server.popup("T")
    let id = try eventually("the id", find: { box.read("id")?.nonEmpty })
    if !token.isEmpty { try box.server.signal("ActivationToken", popup, .string(token)) }
    try box.server.click("yes", on: popup)
    #expect(try job.finish().lines == [id, "yes"])
    #expect(try box.run("cat action token | tr '\\n' /").output == "yes/\(token)/")
  }

  @Test func aTokenThatNobodyAskedForIsNotKept() throws {
    let job = try box.start("exec notify-send T -A yes=Yes")
    let popup = try box.server.popup("T")
    try box.server.signal("ActivationToken", popup, .string("token"))
    try box.server.click("yes", on: popup)
    try job.finish()
    #expect(try box.call(Interface.history, Query()).items.map(\.activationToken) == [nil])
  }

  @Test func aClosedDescriptorIsNamedAndCostsNothing() throws {
    #expect(try box.run("notify-send T --id-fd=3 3>&-").errors == "--id-fd: descriptor 3 is not open")
    try box.server.popup("T")
  }

  @Test func itGainsHistoryQuietHoursAndDeliveryFromCron() throws {
    try box.run("popcue quiet 1h; notify-send Held; notify-send -u critical Fire; popcue quiet off")
    try box.server.popup("Fire")
    #expect(try box.server.shown.first?.summary == "Fire")
    #expect(try Set(box.column("title", of: "history --app notify-send")) == ["Held", "Fire"])
    try box.stopServer()
    try box.run("env -u DBUS_SESSION_BUS_ADDRESS -u XDG_RUNTIME_DIR notify-send Cron")
    try box.startServer()
    try box.server.popup("Cron")
  }
}
