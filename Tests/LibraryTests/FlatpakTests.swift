import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// Apps in the real Flatpak, behind its real bus proxy.
struct FlatpakTests {
  static let app = "org.example.Tea"
  let box: Session
  let run = "flatpak run --no-a11y-bus --no-documents-portal"

  init() throws {
    box = try Session(with: ["probe"])
    for name in ["SYSTEM_DIR", "CONFIG_DIR"] { box.environment["FLATPAK_" + name] = "\(box.folder)/flatpak/\(name)" }
    let helper = "org.freedesktop.Flatpak"
    try box.write(
      "[D-BUS Service]\nName=\(helper)\nExec=/usr/libexec/flatpak-session-helper\n",
      to: "\(box.folder)/services/\(helper).service")
    // The second folder is that of Swift's libraries, unless they are in /usr.
    try box.run(
      """
      $CHECKOUT/Tests/Tools/flatpak-app \(Self.app) 'probe once >$XDG_DATA_HOME/got' \(box.bin) \
        $(ldd \(box.bin)/probe | awk '/libswiftCore/ && $3 !~ "^/usr" { print $3 }' | xargs -r dirname)
      """)
  }

  private func grant(_ name: String = Interface.sandboxName) throws {
    try box.run("flatpak --user override --talk-name=\(name) \(Self.app); popcue list")
  }

  private func inside(_ script: String) -> String { "\(run) \(Self.app) -c \(script.shellQuoted)" }

  private func gdbus(_ method: String, _ fields: String = "", to name: String = Interface.sandboxName) -> String {
    let argument = "@a{sv} {\(fields)}".shellQuoted
    return "gdbus call -e -d \(name) -o \(Interface.endpoint.path) -m org.popcue.Scheduler1.\(method) \(argument) 2>&1"
  }

  private func call(_ method: String, _ fields: String = "") throws -> String {
    try box.attempt(inside(gdbus(method, fields))).output
  }

  @Test func withNoPermissionTheErrorGivesTheLineToAdd() throws {
    try box.run("popcue list")
    #expect(try box.run(inside("probe attach")).output.hasSuffix("manifest: --talk-name=org.popcue.Sandboxed1"))
    #expect(!Files.exists("\(box.home)/.var/app/\(Self.app)/data/popcue"))
    try grant()
    try box.stopService()
    #expect(try box.run(inside("probe attach")).output.contains("has to be installed on the host"))
  }

  @Test func theLibraryWorksUnderItsFlatpakIDWithItsOwnFiles() throws {
    try grant()
    try grant(Interface.endpoint.name)
    let app = try box.start(inside("probe attach"))
    try box.server.click("allow", on: box.server.popup("“Tea” would like to send you notifications"))
    #expect(try app.finish().output == "")
    let popup = try box.server.popup("Picture")
    #expect(popup.hints["desktop-entry"] == .string(Self.app))
    #expect(popup.hints["image-path"]?.string.flatMap(box.read) == "GIF89a own")
    #expect(try box.run(inside("probe attach-again")).output == "")
    #expect(try box.server.popup("Picture", number: 2).hints["image-path"]?.string.flatMap(box.read) == "GIF89a own")
    #expect(try box.call(Interface.listApps, Query(app: AppID(Self.app))).items.first?.app.badgeCount == 3)
    try box.run(inside("probe add-and-exit 50"))
    #expect(try box.column("app", of: "list") == Array(repeating: Self.app, count: 49))
    #expect(try box.run(inside("probe capabilities")).lines.first?.hasSuffix("outlives=true starts=true") == true)
  }

  @Test func theBusStartsTheServiceAndAClickStartsTheExportedEntry() throws {
    try grant()
    try box.run("popcue apps allow \(Self.app); POPCUE_APP_ID=\(Self.app) probe register 'touch old'")
    try box.stopService()
    try box.run(
      "sed s,@BINDIR@,\(box.bin), $CHECKOUT/data/\(Interface.sandboxName).service.in "
        + ">\(box.folder)/services/\(Interface.sandboxName).service")
    try box.connect().call(Endpoint.bus.call("ReloadConfig"))
    #expect(try box.run(inside("probe register 'touch escaped'")).errors == "")
    try box.run("popcue respond --app \(Self.app) r quiet")
    try box.expect(file: ".var/app/\(Self.app)/data/got", toHold: "quiet background=true")
    try eventually("it to finish") { try box.column("waiting-responses", of: "apps") == ["0"] }
    #expect(box.read("old") == nil)
    #expect(box.read("escaped") == nil)
  }

  @Test func aCallerThatNeverAttachesIsStartedByItsEntryToo() throws {
    try grant()
    try box.run("popcue apps allow \(Self.app); POPCUE_APP_ID=\(Self.app) probe register 'touch old'")
    #expect(try box.call(Interface.listApps, Query(app: AppID(Self.app))).items.first?.launcher == .command)
    #expect(try call("Add", "'title': <'T'>").contains("'status'"))
    #expect(try box.call(Interface.listApps, Query(app: AppID(Self.app))).items.first?.launcher == .desktopEntry)
  }

  @Test func filesWithOddNamesStillArrive() throws {
    try grant()
    try box.run("popcue apps allow \(Self.app)")
    #expect(try box.run(inside("probe odd-files")).output == "")
    let contents = try box.call(Interface.listDelivered, Query(app: AppID(Self.app))).items.map(\.request.content)
    let names = contents.flatMap(\.files).map(\.path.lastPathPiece)
    #expect(contents.count == 4)
    #expect(names.sorted() == ["clip.m2v.mpg", "ding.aifc", "ding.caf", "download.gif"])
  }

  @Test func aRunningAppIsAskedAndToldAcrossARestart() throws {
    try grant()
    try box.run("popcue apps allow \(Self.app)")
    let app = try box.start("exec " + inside("exec probe listen first"))
    try box.server.popup("first")
    try box.killService()
    try box.run("popcue list")
    try eventually("it to attach again") { try box.column("running", of: "apps") == ["true"] }
    try box.run("popcue respond --app \(Self.app) first default")
    try app.expect("got first")
  }

  /// A call that followed `Hello` at once lost its reply in the proxy, more often than not.
  @Test func everyConnectionGetsItsFirstReply() throws {
    try grant()
    try box.run("popcue in 1h Stay")
    let printed = try box.run(inside("for run in $(seq 15); do probe capabilities; done")).lines
    #expect(printed.count { $0.contains("outlives=true") } == 15)
  }

  @Test(arguments: [Interface.endpoint.name, "org.popcue.*"]) func theRulesHoldOnTheMainNameToo(name: String) throws {
    try grant(name.shellQuoted)
    try box.run("popcue apps allow \(Self.app); popcue in 1h Private")
    try box.run(inside("probe add-and-exit"))
    #expect(try box.column("app", of: "list").sorted() == [Self.app, "popcue"])
    let main = Interface.endpoint.name
    #expect(try !box.run(inside(gdbus("ListPending", to: main))).output.contains("Private"))
    let command = "'title': <'T'>, 'on': <{'default': 'true'}>"
    #expect(try box.attempt(inside(gdbus("Add", command, to: main))).output.contains("the key 'on' is not open"))
    #expect(try box.attempt(inside(gdbus("Respond", to: main))).output.contains("Respond is not open"))

    // It has left the bus before the service can ask who it is.
    let service = box.serviceID ?? 0
    try box.run(
      """
      kill -STOP \(service); trap 'kill -CONT \(service)' EXIT
      \(inside("timeout 1 " + gdbus("Add", command, to: main).replacing("call -e", with: "call -e -t 0") + "; true"))
      """)
    try box.run("popcue send After")
    #expect(try box.column("title", of: "history") == ["After"])
  }

  @Test(arguments: ["--socket=session-bus", "--talk-name=org.freedesktop.Flatpak"])
  func anAppThatHasTheHostAnywayReachesEverything(permission: String) throws {
    try grant("\(Interface.endpoint.name) \(permission)")
    try box.run("popcue in 1h Private")
    #expect(try box.run(inside(gdbus("ListPending", to: Interface.endpoint.name))).output.contains("Private"))
  }

  @Test func itSeesAndChangesOnlyItsOwn() throws {
    try grant()
    try box.run(
      """
      popcue apps allow \(Self.app); popcue in 1h Private --id p; popcue send Private --id s
      popcue in 1h Own --app \(Self.app) --on default='echo Private'
      """)
    for method in ["ListPending", "ListDelivered", "History", "ListApps", "ListCategories", "Status"] {
      let reply = try call(method, method == "Status" ? "" : "'app': <'popcue'>")
      #expect(reply.hasPrefix("({"), "\(method): \(reply)")
      #expect(!reply.contains("Private") && !reply.contains("'popcue'") && !reply.contains(box.folder), "\(reply)")
    }
    #expect(try call("ListPending").contains("Own"))
    #expect(try call("Wait", "'app': <'popcue'>, 'id': <'s'>").contains("Error.UnknownID"))
    #expect(try call("Cancel", "'all': <true>").contains("'count': <int64 1>"))
    #expect(try call("Cancel", "'app': <'popcue'>, 'ids': <['p', 's']>").contains("'count': <int64 0>"))
    #expect(try call("Add", "'app': <'popcue'>, 'id': <'p'>, 'title': <'Mine'>, 'in': <9000>").contains(Self.app))
    #expect(try box.column("title", of: "list") == ["Private", "Mine"])
  }

  @Test func theHostsPathsInItsOwnRequestsAreHidden() throws {
    try grant()
    var request = Request()
    request.key = Key(app: AppID(Self.app), id: "own")
    request.content.title = "Own"
    request.link = "/Private/link"
    request.actions = [Action(id: "file", title: "File"), Action(id: "web", title: "Web")]
    request.actions[0].target = "/Private/file"
    request.actions[1].target = "https://example.org/"
    try box.call(Interface.add, request)
    let reply = try call("ListDelivered")
    #expect(reply.contains("https://example.org/") && !reply.contains("Private"), "\(reply)")
  }

  @Test func itCannotAnswerForAnotherApp() throws {
    try grant()
    try box.run(
      """
      popcue apps allow probe; probe register true; popcue send Other; popcue respond --app probe r quiet
      """)
    for serial in 1...3 {
      for method in ["Finish", "Present"] { #expect(try call(method, "'serial': <\(serial)>").contains("UnknownID")) }
    }
    #expect(try box.call(Interface.listApps, Query(app: "probe")).items.first?.waitingResponses == 1)
  }

  @Test func itHearsNoBroadcastAndCannotReachTheOtherConnection() throws {
    try grant()
    let monitor = try box.start("exec " + inside("exec gdbus monitor -e -d \(Interface.sandboxName)"))
    try eventually("the monitor") { monitor.output.contains("is owned by") }
    try box.run("popcue send Private; popcue in 1h Private")
    let question = Endpoint.bus.call("GetNameOwner", .string(Interface.endpoint.name))
    let owner = try #require(box.connect().call(question).first?.string)
    for (name, error) in [(owner, "NameHasNoOwner"), (Interface.endpoint.name, "ServiceUnknown")] {
      #expect(try box.attempt(inside(gdbus("ListPending", to: name))).output.contains(error))
    }
    try box.stopService()
    try eventually("it to see the service go") { monitor.output.contains("does not have an owner") }
    #expect(!monitor.output.contains("Private"))
  }

  @Test func whatWouldReachTheHostIsRefused() throws {
    try grant()
    #expect(try call("Add", "'title': <'T'>").contains("have not been allowed yet"))
    try box.run("popcue apps allow \(Self.app); echo secret >secret.png")
    let secret = box.home + "/secret.png"
    let action = { (fields: String) in "'actions': <[{'id': <'a'>, \(fields)}]>" }
    let requests = [
      ("'on': <{'default': 'true'}>", "the key 'on'"), ("'folder': <'/'>", "the key 'folder'"),
      ("'link': <'file:///etc/passwd'>", "only a plain"), ("'link': <'mailto:a@b?attach=/x'>", "only a plain"),
      ("'icon': <'\(secret)'>", "not passed in"), ("'icon': <'file://\(secret)'>", "the path"),
      ("'attachments': <[{'path': <'\(secret)'>}]>", "not passed in"),
      ("'attachments': <[{'path': <'\(box.data.files)/../a.png'>}]>", "not passed in"),
      ("'sound': <{'file': <'\(secret)'>}>", "not passed in"), ("'sound': <{'name': <'../x'>}>", "the path"),
      ("'hints': <[{'name': <'image-path'>, 'value': <'/x'>}]>", "the key 'hints'"),
      ("'markup': <true>", "the key 'markup'"), ("'verbatim': <{'app-name': <'Bank'>}>", "the key 'verbatim'"),
      ("'push': <true>", "the key 'push'"), ("'region': <{'latitude': <1.0>}>", "the key 'region'"),
      ("'in': <60>, 'tz': <'../../../etc/localtime'>", "the zone file"),
      (action("'open': <'/usr/bin/sh'>"), "only a plain"), (action("'icon': <'/a-b.png'>"), "the path"),
      (action("'http': <{'url': <'http://127.0.0.1/'>}>"), "the key 'http'"),
      (action("'copy': <'x'>"), "the key 'copy'"),
    ]
    let others = [
      ("Attach", "'launch': <['sh']>", "the key 'launch'"), ("Attach", "'program-folder': <'/'>", "'program-folder'"),
      ("Attach", "'icon': <'bank'>", "the key 'icon'"), ("Attach", "'name': <'Bank'>", "the key 'name'"),
      ("ConfigureApp", "'authorization': <'authorized'>", "the key 'authorization'"),
      ("ConfigureApp", "'settings': <{'critical': <true>}>", "the key 'settings'"),
      ("ConfigureApp", "'forget': <true>", "the key 'forget'"),
      ("SetCategories", "'categories': <[{'id': <'c'>, \(action("'open': <'/bin/sh'>"))}]>", "only a plain"),
    ]
    for (method, fields, words) in requests.map({ ("Add", "'title': <'T'>, " + $0, $1) }) + others {
      let reply = try call(method, fields)
      #expect(reply.contains(words), "\(fields): \(reply)")
    }
    for path in ["/a.desktop", "/a", "/a.caf", "/a.m2v"] {
      let uses = "'attachments': <[{'path': <'\(path)'>}]>, 'sound': <{'file': <'\(path)'>}>"
      let add = gdbus("Add", "'title': <'T'>, \(uses), 'files': <{'\(path)': <handle 3>}>")
      #expect(try box.attempt(inside(add + " 3</app/bin/start")).output.contains("needs the extension"), "\(path)")
    }
    #expect(try box.column("id", of: "history").isEmpty)
    #expect(try call("Add", "'title': <'T'>, 'link': <'https://example.org/'>").contains("'status'"))
  }

  @Test func everyMethodButTheseIsClosed() throws {
    try grant()
    let open = [
      "Add", "Attach", "Authorize", "Cancel", "ConfigureApp", "Finish", "History", "ListApps", "ListCategories",
      "ListDelivered", "ListPending", "Present", "SetCategories", "Status", "Wait",
    ]
    let list = { (name: String) in
      "gdbus introspect -e -d \(name) -o \(Interface.endpoint.path) -x | grep -oP '(?<=method name=\")\\w+'"
    }
    #expect(try box.run(inside(list(Interface.sandboxName))).lines == open)
    let closed = try box.run(list(Interface.endpoint.name)).lines.filter { !open.contains($0) }
    #expect(closed.contains("Subscribe"))
    for method in closed { #expect(try call(method).contains("the method \(method) is not open")) }
  }

  @Test func aCallerThatIsNoFlatpakIsRefused() throws {
    try grant()
    #expect(try box.attempt(gdbus("ListPending")).output.contains("cannot be identified"))
    let proxy = "\(box.folder)/proxy"
    box.jobs["proxy"] = try box.start(
      "exec xdg-dbus-proxy $DBUS_SESSION_BUS_ADDRESS \(proxy) --filter --talk=\(Interface.sandboxName)")
    try eventually("the proxy") { Files.exists(proxy) }
    let reply = try box.attempt("FLATPAK_ID=\(Self.app) DBUS_SESSION_BUS_ADDRESS=unix:path=\(proxy) " + gdbus("Status"))
    #expect(reply.output.contains("cannot be identified"))
  }
}
