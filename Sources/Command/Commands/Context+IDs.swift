import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueWire

// What the commands that take an id share.
extension Context {
  /// `--all` is about one app, which whoever named none may not have meant.
  func mentionOtherApps(_ sentence: (_ apps: String) -> String) throws {
    guard !options.has(.app) else { return }
    let others = try client.all(Interface.listApps, Query()).filter {
      $0.pendingCount > 0 && $0.app.id != app
    }
    guard !others.isEmpty else { return }
    say(sentence(others.map(\.app.id.text).joined(separator: ", ")))
  }

  /// Runs a call about an id. If the id is unknown, the failure says which one may have been meant.
  @discardableResult
  func about<T>(_ id: RequestID, _ call: (Key) throws -> T) throws -> T {
    do { return try call(Key(app: app, id: id)) } catch let failure as Failure where failure.code == .unknownID {
      throw explained(failure, id: id)
    }
  }

  func explained(_ failure: Failure, id: RequestID) -> Failure {
    let keys = liveKeys(app: nil).map(\.key)
    guard !keys.contains(Key(app: app, id: id)) else { return failure }
    let elsewhere = keys.first { $0.id == id }.map { " " + tr("Add --app \($0.app.text.shellQuoted), which has one.") }
    let advice = elsewhere ?? id.text.suggestion(from: keys.filter { $0.app == app }.map(\.id.text))
    return Failure(failure.code, failure.description + (advice.isEmpty ? "" : "." + advice))
  }

  /// The ids that are in use, soonest first and no more than a person would look through.
  func liveKeys(app: AppID?) -> [(key: Key, title: String)] {
    var query = Query(app: app)
    query.limit = 500
    let delivered = (try? client.all(Interface.listDelivered, query).map(\.request)) ?? []
    let pending = (try? client.all(Interface.listPending, query).map(\.request)) ?? []
    var seen: Set<Key> = []
    return (delivered + pending).filter { seen.insert($0.key).inserted }.map { ($0.key, $0.content.headline) }
  }
}
