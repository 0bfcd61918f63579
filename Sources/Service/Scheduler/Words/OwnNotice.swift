package import PopcueBasics
package import PopcueModel
internal import PopcueTime

/// Something that Popcue itself has to tell the user.
package enum OwnNotice: Sendable {
  case commandFailed(HistoryEntry, Cause)
  case launchFailed(app: AppID, name: String, Cause)
  /// The work of a button has failed, such as its web request.
  case buttonFailed(HistoryEntry, Cause)
  case accessRefused(to: String, app: AppID, Cause)
  case phoneRefused(by: String, Cause)
  case phoneTest
  case calendarFailing(CalendarSource)
  case openFailed(target: String, app: AppID, Cause)
  case locationRefused(String)
  case inboxFileRefused(keptAs: String, Failure)
  case storeRecovered(pendingCount: Int, keptFolder: String)
  case storeReplaced(pendingCount: Int)
  case rowsSetAside(count: Int)
  case cannotStore(Failure)

  /// The key of ``cannotStore(_:)``, by which that notice is withdrawn.
  static let cannotStoreKey: Key = Key(app: Key.defaultApp, id: "cannot-store")
  static let locationRefusedKey: Key = Key(app: Key.defaultApp, id: "location")
  static let phoneRefusedKey: Key = Key(app: Key.defaultApp, id: "phone-refused")

  static func key(ofFailing source: CalendarSource) -> Key { Key(app: Key.defaultApp, id: "calendar:\(source.id)") }

  package var title: String { text.title }
  package var body: String { [text.body, advice].compactMap { $0 }.joined(separator: " ") }

  func request(hasCommand: Bool) -> Request {
    var request = Request()
    request.key.id = text.id
    request.content.title = title
    request.content.body = hasCommand ? body : text.body
    request.content.icon = "dialog-warning"
    if case .cannotStore = self { request.content.level = .critical }
    guard case .phoneTest = self else { return request }
    request.content.icon = "phone"
    request.actions = [Action(id: "ok", title: tr("It works"))]
    request.actions[0].isStock = true
    request.goesToPhone = true
    request.isQuestion = true
    return request
  }

  /// The app whose text the notice repeats, and whose settings say whether that text may be seen.
  var quotedApp: AppID? {
    switch self {
    case .commandFailed(let entry, _), .buttonFailed(let entry, _): entry.key.app
    case .accessRefused(_, let app, _), .openFailed(_, let app, _): app
    default: nil
    }
  }

  /// A command to try, which the popup names only if `popcue` is installed.
  private var advice: String? {
    switch self {
    case .accessRefused: tr("See 'popcue subscriptions'.")
    case .phoneRefused: tr("See 'popcue phone'.")
    case .calendarFailing: tr("See 'popcue calendar list'.")
    case .storeRecovered, .storeReplaced: tr("Check with 'popcue list'.")
    case .rowsSetAside: tr("See 'popcue doctor'.")
    default: nil
    }
  }

  private var text: (id: RequestID, title: String, body: String) {
    switch self {
    case .commandFailed(let entry, let cause):
      (
        "failure:\(entry.serial)", tr("The command for “\(entry.title.shortened(toBytes: 80))” failed"),
        cause.saying(about: tr("It"))
      )
    case .buttonFailed(let entry, let cause):
      (
        "failure:\(entry.serial)", tr("“\(entry.shownLabel)” failed"),
        tr("For “\(entry.title.shortened(toBytes: 80))”: \(cause.inWords)")
      )
    case .accessRefused(let url, _, let cause):
      (
        "refused:\(url.digest)", tr("No messages can come from \(url)"),
        tr("The cause: \(cause.inWords).")
      )
    case .phoneRefused(let server, let cause):
      (Self.phoneRefusedKey.id, tr("Nothing can go to your phone"), tr("At \(server): \(cause.inWords)."))
    case .phoneTest:
      (
        PhoneStatus.testID, tr("A test from Popcue"),
        tr("Tap the button on your phone, and the popup on your desktop goes.")
      )
    case .calendarFailing(let source):
      (
        Self.key(ofFailing: source).id, tr("The calendar “\(source.name)” has been unreadable for a day"),
        tr("The cause: \(tr(recorded: source.health.failure)).") + "\n" + tr("Its reminders go on as it was last read.")
      )
    case .launchFailed(let app, let name, let cause):
      (
        "launch:\(app)", tr("“\(name)” could not be started"),
        cause.saying(about: tr("It")) + "\n" + tr("It gets your answer when it next runs.")
      )
    case .openFailed(let target, _, let cause):
      ("open", tr("\(target.quoted) could not be opened"), cause.saying(about: tr("Its opener")))
    case .locationRefused(let reason):
      (Self.locationRefusedKey.id, tr("Location reminders cannot fire"), tr("GeoClue gives no position: \(reason)"))
    case .inboxFileRefused(let path, let failure):
      (
        "inbox:\(path.lastPathPiece)", tr("A queued request could not be taken in"),
        tr("\(failure).\nIt is kept in \(path).")
      )
    case .storeRecovered(let count, let folder):
      (
        "store-damaged", tr("Popcue's store was damaged"),
        tr(
          count, one: "\(count) pending notification could be recovered.",
          other: "\(count) pending notifications could be recovered.") + " "
          + tr("The damaged file is kept in \(folder).")
      )
    case .storeReplaced(let count):
      (
        "store-replaced", tr("Popcue's data was changed from outside"),
        tr(
          count, one: "It goes on with what is there now: \(count) pending notification.",
          other: "It goes on with what is there now: \(count) pending notifications.")
      )
    case .rowsSetAside(let count):
      (
        "set-aside", tr("Popcue could not read all of its store"),
        tr(
          count, one: "It has set \(count) record aside, and the rest goes on.",
          other: "It has set \(count) records aside, and the rest goes on.")
      )
    case .cannotStore(let failure):
      (
        Self.cannotStoreKey.id, tr("Popcue cannot write to the disk"),
        tr("The disk may be full. Reminders still show, but none can be added or changed until that is fixed.")
          + "\n" + tr("The cause: \(failure)")
      )
    }
  }
}
