import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueWire

// What the commands that take an id share.
extension Context {
  private static let mostMatches = 9

  /// `--all` is about one app, which whoever named none may not have meant.
  func mentionOtherApps(_ sentence: (_ apps: String) -> String) throws {
    guard !options.has(.app) else { return }
    let others = try client.all(Interface.listApps, Query()).filter {
      $0.pendingCount > 0 && $0.app.id != app
    }
    guard !others.isEmpty else { return }
    say(sentence(others.map(\.app.id.text).joined(separator: ", ")))
  }

  /// Runs a command. If its id is unknown and the person chooses a title that matches, it runs again with that one's
  /// id.
  func run(_ command: Command) throws -> ExitStatus {
    do { return try command.run(self) } catch let failure as Failure
      where failure.code == .unknownID && command.takesOneID
    {
      guard let id = requestID, let chosen = chooseByTitle(id) else { throw failure }
      var corrected = self
      corrected.operands[0] = chosen.text
      return try command.run(corrected)
    }
  }

  /// Offers the person at the terminal the notifications whose titles have the words of an unknown id.
  func chooseByTitle(_ id: RequestID) -> RequestID? {
    guard !wantsJSON, Question.canBeAsked, case let matches = titleMatches(of: id), !matches.isEmpty else { return nil }
    var advice = Advice(tr("nothing has the id \(id.quoted), but these titles match"), try: [])
    advice.readings = matches.prefix(Self.mostMatches).map {
      Advice.Reading($0.key.id.text, meaning: Advice.Meaning($0.nameInReport))
    }
    return Question.ask(advice).map { RequestID($0) }
  }

  /// The app's notifications that have the words of `id` in their titles, unless one of them has that id. There is one
  /// more than can be named, if there are more.
  private func titleMatches(of id: RequestID) -> [Request] {
    guard id.text.contains(where: { !$0.isWhitespace }), requests(Query(app: app, id: id)).isEmpty else { return [] }
    var query = Query(app: app)
    query.search = id.text
    query.searchesTitles = true
    query.limit = Self.mostMatches + 1
    return requests(query)
  }

  /// What is delivered and then what is pending, with each id once.
  private func requests(_ query: Query) -> [Request] {
    let delivered = (try? client.all(Interface.listDelivered, query).map(\.request)) ?? []
    let pending = (try? client.all(Interface.listPending, query).map(\.request)) ?? []
    return (delivered + pending).distinct(by: \.key)
  }

  /// Says so if `--list` names a list that no reminder is in.
  func mentionUnknownList() {
    guard let name = options[.list]?.trimmed, let names = try? client.all(Interface.listLists, Query()).map(\.name),
      !names.contains(where: { $0.listKey == name.listKey })
    else { return }
    note(tr("no list is called \(name.quoted).") + name.suggestion(from: names))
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
    let matches = titleMatches(of: id).map(\.nameInReport)
    let named = (matches.prefix(Self.mostMatches) + (matches.count > Self.mostMatches ? ["…"] : [])).joined(
      separator: ", ")
    let byTitle = matches.isEmpty ? nil : " " + tr("These titles match: \(named)")
    let advice = elsewhere ?? byTitle ?? id.text.suggestion(from: keys.filter { $0.app == app }.map(\.id.text))
    return Failure(failure.code, failure.description + (advice.isEmpty ? "" : "." + advice))
  }

  /// The ids that are in use, soonest first and no more than a person would look through.
  func liveKeys(app: AppID?) -> [(key: Key, title: String)] {
    var query = Query(app: app)
    query.limit = 500
    return requests(query).map { ($0.key, $0.content.headline) }
  }
}
