import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTestSupport
import PopcueTime
import PopcueWindowModel

/// Stands in for the centre's window, in front of the real service.
@MainActor final class Viewer: CenterDisplay {
  let box: Session
  let service: ScriptedLoop
  lazy var center = Center(service: service) {
    LocalTime(TimeContext(now: SystemClock.now, zone: .utc), cycle: .twentyFour)
  }
  private(set) var offer: String?
  private(set) var messages: [String] = []
  private(set) var form: ReminderForm?
  private(set) var prompt: TimePrompt?

  /// `script` runs first.
  init(at page: Place.Page, _ script: String) throws {
    box = try Session(with: ["popcue-calendar"])
    box.environment["TZ"] = "UTC"
    service = ScriptedLoop(box)
    // A suite's test may start long after its initializer, and nothing here would start the service again.
    box.jobs["service"] = try box.start("exec popcued --linger 1h")
    try eventually("the service") { [box] in box.serviceID != nil }
    try box.run(script)
    center.display = self
    center.go(to: Place(page))
    settle()
  }

  var calls: [String] { service.calls }

  /// Headings start with `#`.
  var titles: [String] { looks.map { ($0.kind == .heading ? "# " : $0.kind == .subheading ? "## " : "") + $0.title } }
  var looks: [RowLook] { center.rows.map(center.look) }

  func look(_ title: String) throws -> RowLook {
    try looks.first { $0.title == title }.required("'\(title)' is not among \(titles)")
  }

  /// Runs a row's button or menu item.
  func choose(_ name: String, on title: String) throws {
    let look = try look(title)
    let commands =
      look.buttons + (look.menu?().joined() ?? [].joined())
      + [look.open, look.remove, look.accessory].compactMap { $0 }
    try commands.first { $0.title == name }.required("'\(name)' is not among \(commands.map(\.title))").run()
    settle()
  }

  /// Runs a shell line, and tells the centre as the service's signal would.
  func run(_ script: String) throws {
    try box.run(script)
    center.serviceChanged()
    settle()
  }

  func letOfferPass() {
    center.undo.commitAll()
    settle()
  }

  /// Does all that is due within `span`.
  func settle(within span: Span = .seconds(4)) {
    service.run(within: span)
  }

  /// Lets extensions run until `holds`. Only the shortest pauses pass meanwhile.
  func wait(for what: @autoclosure () -> String, _ holds: () throws -> Bool) throws {
    try eventually(what()) {
      settle(within: .seconds(1))
      return try holds()
    }
  }

  func open(_ target: String) { messages.append("open " + target) }
  func update() {}
  func present(_ form: ReminderForm) { self.form = form }
  func present(_ notice: Notice) { messages.append("view \(notice.key.id)") }
  func present(_ prompt: TimePrompt) { self.prompt = prompt }
  func tell(_ message: String) { messages.append(message) }
  func offerUndo(_ message: String?) { offer = message }
}
