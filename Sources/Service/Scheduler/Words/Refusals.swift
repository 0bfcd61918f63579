internal import PopcueBasics
internal import PopcueModel

// What a caller is told when the scheduler refuses.
extension Failure {
  static let neverFires: Failure = Failure(.neverFires, tr("it would never fire: none of its dates is still to come"))

  static func unknown(_ key: Key) -> Failure {
    Failure(.unknownID, tr("no notification\(owner(of: key)) has the id \(key.id.quoted)"))
  }

  static func noLongerStored(_ key: Key) -> Failure {
    Failure(.storage, tr("\(key.id.quoted) is no longer stored: the data folder was replaced, or its history pruned"))
  }

  static func nothingPending(_ key: Key) -> Failure {
    Failure(.unknownID, tr("no notification\(owner(of: key)) that is still to come has the id \(key.id.quoted)"))
  }

  static func nothingToEdit(_ key: Key) -> Failure {
    Failure(
      .unknownID, tr("no notification\(owner(of: key)) that is to come or unanswered has the id \(key.id.quoted)"))
  }

  static func alreadySnoozed(_ key: Key) -> Failure {
    Failure(.invalid, tr("another date of \(key.id.quoted) is snoozed already, and only one can be"))
  }

  static func noLongerDue(_ key: Key, due: String) -> Failure {
    Failure(.invalid, tr("\(key.id.quoted) is no longer due \(due): that date has come, or was changed"))
  }

  static func snoozeEndsTooSoon(_ key: Key, due: String) -> Failure {
    Failure(
      .invalid,
      tr("\(key.id.quoted) is not due until \(due), and a snooze only puts off. Name the day too, or edit its time."))
  }

  static func idInUse(by holder: Request) -> Failure {
    let id = holder.key.id
    guard let file = holder.origin?.file else {
      let app = holder.key.app == Key.defaultApp ? "" : " --app \(holder.key.app.text.shellQuoted)"
      return Failure(
        .invalid,
        tr(
          "the id \(id.quoted) is that of a request from no file. Choose another, or: popcue cancel \(id.text.shellQuoted)\(app)"
        )
      )
    }
    return Failure(
      .invalid,
      tr("the id \(id.quoted) belongs to another file. Choose another, or: popcue sync --remove \(file.shellQuoted)"))
  }

  static func nothingToAnswer(_ key: Key, isPending: Bool) -> Failure {
    isPending
      ? Failure(.unknownID, tr("\(key.id.quoted) is scheduled, but nothing of it awaits an answer now"))
      : Failure(.unknownID, tr("no notification\(owner(of: key)) that awaits an answer has the id \(key.id.quoted)"))
  }

  static func unknownAction(_ name: String, of key: Key, among names: [String]) -> Failure {
    Failure(
      .invalid,
      "\(key.id.quoted) has no action \(name.quoted).\(name.suggestion(from: names)) "
        + "It takes: \(names.joined(separator: ", "))")
  }

  static func needsUnlock(_ name: String) -> Failure {
    Failure(.notAllowed, tr("\(name.quoted) needs the screen to be unlocked"))
  }

  static func hasNoDate(_ pending: Pending) -> Failure {
    let state = pending.pausedAt == nil ? "waits for a place, not a date" : "is paused: resume it first"
    return Failure(.invalid, "\(pending.key.id.quoted) \(state)")
  }

  static func notAdmitted(_ app: App, hasCommand: Bool) -> Failure {
    let state = app.authorization == .denied ? "are turned off" : "have not been allowed yet"
    let advice = hasCommand ? ". To allow them: popcue apps allow \(app.id.text.shellQuoted)" : ""
    return Failure(.notAllowed, tr("notifications from \(app.id.quoted) \(state)\(advice)"))
  }

  static func pushIsOff(_ id: AppID, hasCommand: Bool) -> Failure {
    let advice = hasCommand ? ". To turn it on: popcue apps set \(id.text.shellQuoted) push=on" : ""
    return Failure(.notAllowed, tr("push is turned off for \(id.quoted)\(advice)"))
  }

  static func noPushServer(_ id: AppID, hasCommand: Bool) -> Failure {
    let advice = hasCommand ? ", or: popcue apps set \(id.text.shellQuoted) push-server=URL" : "."
    return Failure(.invalid, tr("no server is named for \(id.quoted). Name one\(advice)"))
  }

  static func unknownApp(_ id: AppID) -> Failure {
    Failure(.unknownID, tr("no app has the id \(id.quoted)"))
  }

  static func cannotLaunch(_ id: AppID) -> Failure {
    Failure(.unknownID, tr("\(id.quoted) is not running, and has no desktop entry to start it by"))
  }

  static func unknownCategory(_ id: CategoryID, among ids: [CategoryID]) -> Failure {
    Failure(.unknownID, "no category has the id \(id.quoted).\(id.text.suggestion(from: ids.map(\.text)))")
  }

  private static func owner(of key: Key) -> String {
    key.app == Key.defaultApp ? "" : " of \(key.app.quoted)"
  }
}
