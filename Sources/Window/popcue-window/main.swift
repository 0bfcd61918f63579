import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueWindowModel

func usage() -> String {
  let synopsis = "popcue-window center [PAGE] | calendar FILE|URL | view APP ID [SERIAL] | alert | share [FILE|URL...]"
  return """
    \(tr("Usage: \(synopsis)"))

    \(tr("Popcue's windows. They are normally opened for you."))

      center   \(tr("The notification centre, at today, delivered, upcoming, history or settings"))
      calendar \(tr("The centre, with an offer to remind of the events in a calendar"))
      view     \(tr("One delivered notification in full"))
      alert    \(tr("An alert that another program describes on standard input"))
      share    \(tr("The share sheet, for these or for what another program describes on standard input"))
    """
}

@MainActor func showCenter(page: String) throws {
  let pages = Place.Page.allCases.map(\.rawValue)
  try require(
    page.isEmpty || pages.contains(page), tr("there is no page \(page.quoted).") + page.suggestion(from: pages))
  try showCenter(request: page)
}

/// A request is the name of a page, or else the address of a calendar to offer.
@MainActor func showCenter(request: String) throws {
  var center: CenterWindow?
  try Application.run(style: PackageResources.style_css, request: request) {
    center = try CenterWindow()
  } requested: { request in
    let page = Place.Page(rawValue: request)
    if page == nil, !request.isEmpty { center?.offerCalendar(at: request) } else { center?.show(page) }
  }
}

@MainActor func showAlone(_ start: @escaping () throws -> Void) throws {
  try Application.run(style: PackageResources.style_css, start: start, requested: { _ in })
}

@MainActor func show(_ arguments: [String]) throws {
  switch (arguments.first ?? "center", arguments.count) {
  case ("center", 0...2): try showCenter(page: arguments.dropFirst().first ?? "")
  case ("calendar", 2): try showCenter(request: CalendarSource.address(typed: arguments[1]))
  case ("view", 3...4):
    let key = Key(app: AppID(arguments[1]), id: RequestID(arguments[2]))
    let serial = arguments.dropFirst(3).first.flatMap { Int($0) }
    var view: NoticeWindow?
    try showAlone {
      view = try NoticeWindow.load(key, serial: serial)
      view?.present()
    }
    withExtendedLifetime(view) {}
  case ("alert", 1): try showAlone { try AlertPanel(OpenFile.standardInput()).window.present() }
  case ("share", 1): try showAlone { _ = try SharePanel(OpenFile.standardInput()) }
  case ("share", 2...):
    var order = ShareOrder(items: try arguments.dropFirst().map(SharedItem.init(operand:)))
    order.isUnattended = true
    try showAlone { _ = try SharePanel(order) { _ in } }
  case ("--version", 1): print("popcue-window \(popcueVersion)")
  case ("--help", 1), ("-h", 1): print(usage())
  default: throw Failure(.invalid, tr("unknown arguments. Try 'popcue-window --help'."))
  }
}

ThisProcess.fillClosedStreams()
ThisProcess.speakUsersLanguage()
do {
  try show(Array(ThisProcess.arguments.dropFirst()))
  Conversation.finishAll()
} catch {
  printError("popcue-window: \(error)")
  ThisProcess.exit(Failure(error).code == .invalid ? 2 : 5)
}
