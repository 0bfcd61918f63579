import PopcueBasics
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWindowModel
import PopcueWire
import Testing

/// The share sheet's model, with real extensions and the real service.
@MainActor final class ShareSheetTests {
  let viewer: Viewer
  private var events: [ShareOrder.Event] = []
  private let desktop: ScriptedShareDesktop
  private let photo: SharedItem

  init() throws {
    viewer = try Viewer(at: .history, "echo picture >'a b.png'")
    desktop = ScriptedShareDesktop(home: viewer.box.home)
    photo = SharedItem(path: viewer.box.home + "/a b.png")
    try viewer.box.run("install -D -t \(viewer.box.dataFolder)/extensions $CHECKOUT/Sources/Examples/Compress/*")
    try viewer.box.installExtension(
      "words", at: .share, more: "MimeTypes=text/*", script: #"echo '{"cancel": "not now"}'"#)
  }

  private func open(_ items: SharedItem..., change: (inout ShareOrder) -> Void = { _ in }) -> ShareSheet {
    var order = ShareOrder(items: items)
    change(&order)
    let sheet = ShareSheet(
      order, extensions: ExtensionWatch(service: viewer.service), desktop: desktop, service: viewer.service)
    sheet.onEvent = { [weak self] in self?.events.append($0) }
    viewer.settle()
    return sheet
  }

  private func entries(of sheet: ShareSheet) -> [ShareSheet.Entry] {
    if case .choices(let shares, let actions) = sheet.page { shares + actions } else { [] }
  }

  private func choose(_ title: String, in sheet: ShareSheet) throws {
    try #require(entries(of: sheet).first { $0.title == title }).choose()
  }

  @Test func itOffersWhatFitsInItsOrder() throws {
    let builtIns = ["Copy", "Mail", "Open With…", "Save As…", "Print…", "Remind Me…"]
    #expect(entries(of: open(photo)).map(\.title) == ["Compress"] + builtIns)
    let sheet = open(SharedItem(text: "a"), SharedItem(text: "b")) { order in
      order.excluded = ["mail", "print"]
      order.activities = [.with { $0.title = "Own" }]
    }
    #expect(entries(of: sheet).map(\.title) == ["words", "Own", "Copy", "Open With…", "Save As…", "Remind Me…"])
    try choose("words", in: sheet)
    try viewer.wait(for: "the end") { !events.isEmpty }
    #expect(events.map(\.reason) == ["not now"])
    #expect(events.map(\.kind) == [.cancelled])
  }

  @Test(arguments: [false, true]) func whatIsHandedBackOutlivesItsExtension(isUnattended: Bool) throws {
    let sheet = open(photo) { $0.isUnattended = isUnattended }
    try choose("Compress", in: sheet)
    try viewer.wait(for: "the result") { !events.isEmpty || sheet.name == "a b.png.gz" }
    try eventually("its own folder to go") { Files.names(in: viewer.box.data.scratch).count == 1 }
    #expect(try viewer.box.run("zcat \(viewer.box.data.scratch)/*/0/'a b.png.gz'").output == "picture")
    #expect(events.flatMap(\.items).map(\.type) == (isUnattended ? [] : ["application/gzip"]))
  }

  @Test(arguments: [
    "exit 4": "status 4", #"echo '{"card": {"text": "Hi"}}'"#: "no 'complete' or 'cancel' came",
    #"echo '{"complete": {"items": [{"path": "none.png"}]}}'"#: "there is no file",
  ])
  func aFaultLeadsBackToTheChoices(script: String, words: String) throws {
    try viewer.box.installExtension("bad", at: .action, script: script)
    let sheet = open(photo)
    try choose("bad", in: sheet)
    try viewer.wait(for: "the fault") { !sheet.problem.isEmpty }
    #expect(sheet.problem.contains(words), "\(sheet.problem)")
    #expect(!entries(of: sheet).isEmpty)
    #expect(events == [])
  }

  @Test func aMailKeepsItsTextAndGetsItsItemsLate() throws {
    let sheet = open(SharedItem(text: "Placeholder")) { $0.hasPlaceholders = true }
    try choose("Mail", in: sheet)
    #expect(desktop.launches == [])
    sheet.provide([SharedItem(text: "C:\\new&cc=x\né"), SharedItem(path: "/a b.png")])
    #expect(desktop.launches == [["mailto:?body=C%3A%5Cnew%26cc%3Dx%0D%0A%C3%A9&attach=/a%20b.png"]])
    #expect(events.map(\.kind) == [.needsItems, .completed])
  }

  @Test(arguments: [true, false]) func aMailAppThatTakesNoFilesIsAskedAboutFirst(copies: Bool) throws {
    desktop.program = "/usr/bin/firefox"
    let sheet = open(SharedItem(text: "Look"), photo)
    try choose("Mail", in: sheet)
    guard case .question(let text, let answers) = sheet.page else { throw Unmet("the sheet asked nothing") }
    #expect(text.hasPrefix("Popcue cannot attach files to a mail in “A”."))
    #expect(desktop.launches == [])
    answers[copies ? 0 : 1].choose()
    #expect(desktop.copied == (copies ? [photo.content] : []))
    #expect(desktop.launches == [["mailto:?body=Look"]])
    #expect(events.map(\.activity) == ["mail"])
  }

  @Test func aMailWithNoFilesNeedsNoQuestion() throws {
    desktop.program = "firefox"
    try choose("Mail", in: open(SharedItem(text: "Look")))
    #expect(desktop.launches == [["mailto:?body=Look"]])
  }

  @Test func severalFilesAreSavedBesideThoseThatAreThere() throws {
    try choose("Save As…", in: open(photo, photo))
    try viewer.wait(for: "the copies") { !events.isEmpty }
    #expect(try viewer.box.run("cat 'a b.png' 'a b (2).png' 'a b (3).png'").lines == ["picture", "picture", "picture"])
  }

  @Test func aReminderOpensTheItem() throws {
    try choose("Remind Me…", in: open(photo, SharedItem(url: "https://example.org")))
    desktop.prompt?.submit("2h", at: viewer.center.actions.time)
    viewer.settle()
    let request = try #require(viewer.box.call(Interface.listPending, Query()).items.first).request
    #expect(request.link == nil)
    #expect(request.actions.map(\.target) == [photo.path, "https://example.org", "", ""])
    #expect(events.map(\.activity) == ["remind-me"])
  }

  @Test(arguments: [
    "": "nothing to share", "photo.png": "there is no file 'photo.png'", "- </dev/null": "standard input is empty",
    "/dev/zero": "not a regular file", "--text ''": "--text is empty",
    "https://example.org": "popcue-window is not installed",
  ])
  func theCommandNamesWhatIsWrong(arguments: String, words: String) throws {
    #expect(try viewer.box.attempt("popcue share " + arguments).errors.contains(words))
  }

  @Test func tryingAnActionRunsItToItsEnd() throws {
    let trial = try viewer.box.run("popcue extensions try popcue-example-compress 'a b.png'")
    #expect(trial.lines.first?.contains(#""type":"image/png""#) == true)
    #expect(trial.lines.last == "It would complete, and hand back 1 item.")
  }
}

@MainActor private final class ScriptedShareDesktop: ShareDesktop {
  private(set) var launches: [[String]] = []
  private(set) var copied: [String] = []
  var program = "evolution"
  private(set) var prompt: TimePrompt?
  private let home: String

  init(home: String) {
    self.home = home
  }

  func mediaType(ofFile path: String) -> String { FileType.mediaType(named: path) }
  func apps(opening type: String) -> [DesktopApp] { [DesktopApp(id: "a", name: "A", icon: "", program: program)] }
  func launch(_ app: DesktopApp, with addresses: [String]) { launches.append(addresses) }
  func copy(_ items: [SharedItem], then done: @escaping Done) {
    copied += items.map(\.content)
    done(.success(true))
  }
  func print(_ items: [SharedItem], titled: String, then: @escaping Done) { Issue.record("nothing is to be printed") }
  func chooseDestination(named name: String?, then done: @escaping @MainActor (String?) -> Void) {
    done(home)
  }
  func present(_ prompt: TimePrompt) { self.prompt = prompt }
}
