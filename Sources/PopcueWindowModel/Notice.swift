package import PopcueModel
internal import PopcueTime

/// A delivered notification with everything that can be done about it.
///
/// It is a class so that ten thousand of them are cheap to sort, group and compare.
package final class Notice: Equatable, Sendable {
  package struct Choice: Equatable, Sendable {
    package let answer: Answer
    package let title: String
    package var action: Action?

    package var takesText: Bool { action?.takesText == true }
    package var isDestructive: Bool { action?.isDestructive == true }
  }

  package let key: Key
  package let serial: Int
  package let date: Instant
  package let content: Content
  package let choices: [Choice]

  package init(_ showing: Showing, category: Category?, app: App?) {
    let request = showing.request
    key = showing.key
    serial = showing.serial
    date = showing.date
    var content = request.content
    if request.isWarning, let due = request.occurrence {
      // The popup's "In 30 minutes" would grow stale in a list.
      let warning = "Due \(Zone.local.readable(due, now: showing.date))"
      content.subtitle = [warning, content.subtitle].filter { !$0.isEmpty }.joined(separator: " · ")
    }
    self.content = content
    var choices = request.actions(with: category).map {
      Choice(answer: Answer(.action, id: $0.id), title: $0.title.nonEmpty ?? $0.id, action: $0)
    }
    if request.needsAuthorization, app?.authorization == .provisional {
      choices += [Choice(answer: Answer(.keep), title: "Keep"), Choice(answer: Answer(.turnOff), title: "Turn Off")]
    }
    if !request.isQuestion {
      choices.append(Choice(answer: Answer(.default), title: content.defaultActionTitle.nonEmpty ?? "Open"))
    }
    self.choices = choices
  }

  package static func == (a: Notice, b: Notice) -> Bool {
    a === b || (a.serial == b.serial && a.content == b.content && a.choices == b.choices)
  }

  /// It names this showing, so that a newer one of the same id is not answered unseen.
  package func remoteAnswer(_ answer: Answer, text: String? = nil) -> RemoteAnswer {
    .with {
      $0.key = key
      $0.serial = serial
      $0.name = answer.name
      $0.kind = answer.kind
      $0.text = text
    }
  }

  /// Whether the entry says that this has been answered or withdrawn elsewhere.
  package func isEnded(by entry: HistoryEntry) -> Bool {
    entry.serial == serial && ![.queued, .shown, .suppressed].contains(entry.outcome)
  }
}
