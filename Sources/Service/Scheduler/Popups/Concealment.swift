internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

// What is shown in place of a notification's own words while previews are hidden, on the desk and on the phone.
extension Action {
  /// The action as it may be shown, or `nil` if it has to be left out.
  ///
  /// A label may say as much as the text does, as "Copy 123456" would. So a button has Popcue's own word for what it
  /// does, if there is such a word. A category's labels are safe, since they are the same for every notification,
  /// unless an extension has made them from this notification.
  func concealed(in request: Request) -> Action? {
    let isFromSender = request.actions.contains { $0.id == id } || request.pushOptions?.isMutable == true
    guard isFromSender, !isStock else { return self }
    var plain = self
    plain.textPlaceholder = ""
    plain.textButtonTitle = ""
    let word = snooze.map { Action(id: "snooze", snoozingFor: $0).shownLabel } ?? (isDone ? tr("Done") : nil)
    guard let title = word ?? (takesText ? tr("Reply") : nil) else { return nil }
    plain.title = title
    return plain
  }
}

extension Category {
  /// What stands in for the body of this many notifications.
  func placeholder(count: Int) -> String {
    // The count is filled in below, as in a category's own format, since the singular does not name it.
    let fallback = tr(count, one: "Notification", other: "%u notifications")
    return (hiddenPlaceholder.nonEmpty ?? fallback).filling(count: count, names: "")
  }
}

extension String {
  /// Fills in one of a category's formats.
  func filling(count: Int, names: String) -> String {
    fillingPlaceholders { $0.letter == "@" ? names : "\(count)" }
  }
}
