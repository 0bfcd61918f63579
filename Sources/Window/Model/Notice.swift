package import PopcueBasics
package import PopcueModel
internal import PopcueTime

/// A delivered notification with everything that can be done about it.
package struct Notice: Sendable {
  package struct Button: Equatable, Sendable {
    package let answer: Answer
    package let title: String
    package var action: Action?

    package var takesText: Bool { action?.takesText == true }
    package var isDestructive: Bool { action?.isDestructive == true }
  }

  package let key: Key
  package let serial: Int
  package let date: Instant
  package let request: Request
  package let content: Content
  package let choices: [Button]
  package let appName: String
  package let icon: String

  package init(_ showing: Showing, category: Category?, app: AppStatus?, time: LocalTime) {
    request = showing.request
    key = showing.key
    serial = showing.serial
    date = showing.date
    var content = request.withShownTitle.content
    if request.isWarning, let due = request.occurrence {
      // The popup's "In 30 minutes" would grow stale in a list.
      let warning = tr("Due \(time.readable(due, now: showing.date))")
      content.subtitle = [warning, content.subtitle].dotted
    }
    if let times = request.event?.times {
      content.subtitle = times.inWords(now: time.now, zone: time.zone, wording: time)
    }
    content.subtitle = [request.endedStepInWords, content.subtitle].dotted
    self.content = content
    appName = app?.displayName.nonEmpty ?? key.app.text
    icon = content.icon.nonEmpty ?? app?.displayIcon ?? ""
    let actions = request.offered(at: time.now).actions(with: category)
    var choices = actions.map(Button.init)
    if request.needsAuthorization, app?.app.authorization == .provisional {
      choices += Answer.verdicts.map { Button(answer: $0.answer, title: $0.title) }
    }
    if request.opensSomething(in: app) {
      choices.append(Button(answer: Answer(.default), title: request.defaultLabel(beside: actions)))
    }
    self.choices = choices
  }

  package func remoteAnswer(_ answer: Answer, text: String? = nil) -> RemoteAnswer {
    RemoteAnswer(answer, to: key, serial: serial, text: text)
  }

  /// Whether the entry says that this has been answered or withdrawn elsewhere.
  package func isEnded(by entry: HistoryEntry) -> Bool {
    entry.serial == serial && ![.queued, .shown, .suppressed].contains(entry.outcome) && entry.cause?.code != .rangOut
  }
}

extension Notice.Button {
  init(_ action: Action) {
    self.init(answer: Answer(.action, id: action.id), title: action.shownLabel, action: action)
  }
}

extension Request {
  /// Whether a click on its body leads anywhere.
  fileprivate func opensSomething(in status: AppStatus?) -> Bool {
    guard !isQuestion else { return false }
    let reachesApp = status.map { !isWarning && owesResponse(to: $0.app) && ($0.isRunning || $0.launcher != .none) }
    return reachesApp == true || link != nil || commands["default"] != nil || !content.defaultActionTitle.isEmpty
  }
}

extension RemoteAnswer {
  /// It names the showing, so that a newer one of the same id is not answered unseen.
  init(_ answer: Answer, to key: Key, serial: Int, text: String? = nil) {
    self.init()
    self.key = key
    self.serial = serial
    name = answer.name
    kind = answer.kind
    self.text = text
  }
}
