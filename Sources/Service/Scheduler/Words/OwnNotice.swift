package import PopcueBasics
package import PopcueModel
internal import PopcueTime

/// Something that Popcue itself has to tell the user.
package enum OwnNotice: Sendable {
  case commandFailed(HistoryEntry, Cause)
  case launchFailed(app: AppID, name: String, Cause)
  /// A button's request or copy.
  case buttonFailed(HistoryEntry, Cause)
  case accessRefused(to: String, app: AppID, Cause)
  case openFailed(target: String, app: AppID, Cause)
  case locationRefused(String)
  case inboxFileRefused(keptAs: String, Failure)
  case storeRecovered(pendingCount: Int, keptFolder: String)
  case storeReplaced(pendingCount: Int)
  case rowsSetAside(count: Int)
  case cannotStore(Failure)

  /// The id of ``cannotStore(_:)``, by which it is withdrawn.
  static let cannotStoreKey: Key = Key(app: Key.defaultApp, id: "cannot-store")
  static let locationRefusedKey: Key = Key(app: Key.defaultApp, id: "location")

  package var title: String { text.title }
  package var body: String { [text.body, advice].compactMap { $0 }.joined(separator: " ") }

  func request(hasCommand: Bool) -> Request {
    var request = Request()
    request.key.id = text.id
    request.content.title = title
    request.content.body = hasCommand ? body : text.body
    request.content.icon = "dialog-warning"
    if case .cannotStore = self { request.content.level = .critical }
    return request
  }

  /// The app whose settings say whether its text may be seen.
  var quotedApp: AppID? {
    switch self {
    case .commandFailed(let entry, _), .buttonFailed(let entry, _): entry.key.app
    case .accessRefused(_, let app, _), .openFailed(_, let app, _): app
    default: nil
    }
  }

  private var advice: String? {
    switch self {
    case .accessRefused: "See 'popcue subscriptions'."
    case .storeRecovered, .storeReplaced: "Check with 'popcue list'."
    case .rowsSetAside: "See 'popcue doctor'."
    default: nil
    }
  }

  private var text: (id: RequestID, title: String, body: String) {
    switch self {
    case .commandFailed(let entry, let cause):
      (
        "failure:\(entry.serial)", "The command for “\(entry.title.shortened(toBytes: 80))” failed",
        cause.saying(about: "It")
      )
    case .buttonFailed(let entry, let cause):
      (
        "failure:\(entry.serial)", "“\(entry.label)” failed",
        "For “\(entry.title.shortened(toBytes: 80))”: \(cause.inWords)"
      )
    case .accessRefused(let url, _, let cause):
      (
        "refused:\(url.digest)", "No messages can come from \(url)",
        "The cause: \(cause.inWords)."
      )
    case .launchFailed(let app, let name, let cause):
      (
        "launch:\(app)", "“\(name)” could not be started",
        cause.saying(about: "It") + "\nIt gets your answer when it next runs."
      )
    case .openFailed(let target, _, let cause):
      ("open", "\(target.quoted) could not be opened", cause.saying(about: "Its opener"))
    case .locationRefused(let reason):
      (Self.locationRefusedKey.id, "Location reminders cannot fire", "GeoClue gives no position: \(reason)")
    case .inboxFileRefused(let path, let failure):
      ("inbox:\(path.lastPathPiece)", "A queued request could not be taken in", "\(failure).\nIt is kept in \(path).")
    case .storeRecovered(let count, let folder):
      (
        "store-damaged", "Popcue's store was damaged",
        "\(count.counting("pending notification")) could be recovered. "
          + "The damaged file is kept in \(folder)."
      )
    case .storeReplaced(let count):
      (
        "store-replaced", "Popcue's data was changed from outside",
        "It goes on with what is there now: \(count.counting("pending notification"))."
      )
    case .rowsSetAside(let count):
      (
        "set-aside", "Popcue could not read all of its store",
        "It has set \(count.counting("record")) aside, and the rest goes on."
      )
    case .cannotStore(let failure):
      (
        Self.cannotStoreKey.id, "Popcue cannot write to the disk",
        "The disk may be full. Reminders still show, but none can be added or changed until that is fixed.\n"
          + "The cause: \(failure)"
      )
    }
  }
}
