package import PopcueBasics
internal import PopcueModel

// What a caller is told when the scheduler refuses.
extension Failure {
  package static var noPhone: Failure { Failure(.unknownID, tr("no phone is paired")) }

  static let neverFires: Failure = Failure(
    .neverFires, untranslated { tr("it would never fire: none of its dates is still to come") })

  static func unknown(_ key: Key) -> Failure {
    Failure(
      .unknownID,
      key.app == Key.defaultApp
        ? tr("no notification has the id \(key.id.quoted)")
        : tr("no notification of \(key.app.quoted) has the id \(key.id.quoted)"))
  }

  static func noLongerStored(_ key: Key) -> Failure {
    Failure(.storage, tr("\(key.id.quoted) is no longer stored: the data folder was replaced, or its history pruned"))
  }

  static func nothingPending(_ key: Key) -> Failure {
    Failure(
      .unknownID,
      key.app == Key.defaultApp
        ? tr("no notification that is still to come has the id \(key.id.quoted)")
        : tr("no notification of \(key.app.quoted) that is still to come has the id \(key.id.quoted)"))
  }

  static func nothingToEdit(_ key: Key) -> Failure {
    Failure(
      .unknownID,
      key.app == Key.defaultApp
        ? tr("no notification that is to come or unanswered has the id \(key.id.quoted)")
        : tr("no notification of \(key.app.quoted) that is to come or unanswered has the id \(key.id.quoted)"))
  }

  static func cannotBeDone(_ key: Key) -> Failure {
    Failure(.invalid, tr("\(key.id.quoted) is no reminder and has no Done button. Give it one of its own answers."))
  }

  static func notTimer(_ key: Key) -> Failure {
    Failure(.invalid, tr("\(key.id.quoted) is no countdown or cycle. Snooze it, or edit its time."))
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
      let command = "popcue cancel \(id.text.shellQuoted)\(app)"
      return Failure(
        .invalid, tr("the id \(id.quoted) is that of a request from no file. Choose another, or: \(command)"))
    }
    return Failure(
      .invalid,
      tr("the id \(id.quoted) belongs to another file. Choose another, or: popcue sync --remove \(file.shellQuoted)"))
  }

  static func nothingToAnswer(_ key: Key, isPending: Bool) -> Failure {
    guard !isPending else {
      return Failure(.unknownID, tr("\(key.id.quoted) is scheduled, but nothing of it awaits an answer now"))
    }
    return Failure(
      .unknownID,
      key.app == Key.defaultApp
        ? tr("no notification that awaits an answer has the id \(key.id.quoted)")
        : tr("no notification of \(key.app.quoted) that awaits an answer has the id \(key.id.quoted)"))
  }

  static func unknownAction(_ name: String, of key: Key, among names: [String]) -> Failure {
    Failure(
      .invalid,
      tr("\(key.id.quoted) has no action \(name.quoted).") + name.suggestion(from: names) + " "
        + tr("It takes: \(names.joined(separator: ", "))"))
  }

  static func needsUnlock(_ name: String) -> Failure {
    Failure(.notAllowed, tr("\(name.quoted) needs the screen to be unlocked"))
  }

  static func hasNoDate(_ pending: Pending) -> Failure {
    let id = pending.key.id.quoted
    return Failure(
      .invalid,
      pending.pausedAt == nil ? tr("\(id) waits for a place, not a date") : tr("\(id) is paused: resume it first"))
  }

  static func notAdmitted(_ app: App, hasCommand: Bool) -> Failure {
    let id = app.id.quoted
    let command = "popcue apps allow \(app.id.text.shellQuoted)"
    let message =
      switch (app.authorization == .denied, hasCommand) {
      case (true, true): tr("notifications from \(id) are turned off. To allow them: \(command)")
      case (true, false): tr("notifications from \(id) are turned off")
      case (false, true): tr("notifications from \(id) have not been allowed yet. To allow them: \(command)")
      case (false, false): tr("notifications from \(id) have not been allowed yet")
      }
    return Failure(.notAllowed, message)
  }

  static func pushIsOff(_ id: AppID, hasCommand: Bool) -> Failure {
    guard hasCommand else { return Failure(.notAllowed, tr("push is turned off for \(id.quoted)")) }
    let command = "popcue apps set \(id.text.shellQuoted) push=on"
    return Failure(.notAllowed, tr("push is turned off for \(id.quoted). To turn it on: \(command)"))
  }

  static func noPushServer(_ id: AppID, hasCommand: Bool) -> Failure {
    guard hasCommand else { return Failure(.invalid, tr("no server is named for \(id.quoted). Name one.")) }
    let command = "popcue apps set \(id.text.shellQuoted) push-server=URL"
    return Failure(.invalid, tr("no server is named for \(id.quoted). Name one, or: \(command)"))
  }

  static func unknownApp(_ id: AppID) -> Failure {
    Failure(.unknownID, tr("no app has the id \(id.quoted)"))
  }

  static func cannotLaunch(_ id: AppID) -> Failure {
    Failure(.unknownID, tr("\(id.quoted) is not running, and has no desktop entry to start it by"))
  }

  static func unknownCategory(_ id: CategoryID, among ids: [CategoryID]) -> Failure {
    Failure(.unknownID, tr("no category has the id \(id.quoted).") + id.text.suggestion(from: ids.map(\.text)))
  }
}
