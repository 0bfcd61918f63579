package import PopcueBasics
package import PopcueModel

extension Action {
  /// A button that shows the notification again after `span`.
  package init(id: String, snoozingFor span: Span) {
    self.init(id: id, title: "")
    setSnooze(span)
  }

  fileprivate mutating func setSnooze(_ span: Span) {
    title = "Snooze \(span.spelling())"
    snooze = span
  }
}

extension Request {
  package var hasStockSnooze: Bool { actions.contains { $0.isStock && $0.snooze != nil } }

  /// The stock Snooze button takes its length from the app's settings as they are now, not as they were when the
  /// reminder was added.
  package func following(_ settings: Settings) -> Request {
    var request = self
    for (index, action) in actions.enumerated() where action.isStock && action.snooze != nil {
      request.actions[index].setSnooze(settings.snooze ?? Settings.usualSnooze)
    }
    return request
  }
}
