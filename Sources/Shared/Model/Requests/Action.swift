package import PopcueBasics

/// A button.
package struct Action: Record {
  package var id: String = ""
  package var title: String = ""
  package var requiresUnlock: Bool = false
  package var isDestructive: Bool = false
  package var isForeground: Bool = false
  /// The button goes first on a server that draws only a few buttons.
  package var isPreferred: Bool = false
  /// This is the Done button. If a request has one, its other buttons, snoozes aside, leave its nag running.
  package var isDone: Bool = false
  /// The button is the Done or the Snooze that a reminder has by default, and not one that the caller asked for.
  package var isStock: Bool = false
  package var icon: String = ""
  /// The icon names one of the app's own images, not one of the system's.
  package var hasTemplateIcon: Bool = false
  package var takesText: Bool = false
  package var textButtonTitle: String = ""
  package var textPlaceholder: String = ""
  /// Shows the notification again after this long.
  package var snooze: Span?
  /// Shows the notification again at this date. The button is offered only until then.
  package var snoozeEnd: Instant?
  /// A URL or an absolute path to open.
  package var target: String = ""
  package var webRequest: WebRequest?
  /// Text to put on the clipboard.
  package var copiedText: String?
  /// The button completes the request's task in its calendar.
  package var completesTask: Bool = false
  /// The notification stays in the delivered list after the button has been pressed.
  package var keepsNotification: Bool = false
  /// The button has a web request, which was left out on the way to a caller because it may hold secrets.
  package var isRequestWithheld: Bool = false

  package init() {}

  package init(id: String, title: String) {
    self.id = id
    self.title = title
  }

  package init(id: String, doneTitle: String) {
    self.init(id: id, title: doneTitle)
    isDone = true
    isPreferred = true
  }

  /// The text on the button.
  package var label: String { title.nonEmpty ?? id }

  package var isLink: Bool { !target.isEmpty }

  /// The button makes a web request, copies text or completes a task, and the outcome of that is known only later.
  package var mayFail: Bool { webRequest != nil || copiedText != nil || completesTask }

  /// The same button without anything that Popcue would do when it is pressed, such as opening a link.
  package var inert: Action {
    var action = self
    action.snooze = nil
    action.snoozeEnd = nil
    action.completesTask = false
    action.target = ""
    action.webRequest = nil
    action.copiedText = nil
    action.keepsNotification = false
    return action
  }

  package mutating func map(_ field: inout FieldMap) {
    field.openToSandboxes { field in
      field("id", &id)
      field("label", &title)
      field("authentication-required", &requiresUnlock)
      field("destructive", &isDestructive)
      field("foreground", &isForeground)
      field("preferred", &isPreferred)
      field("done", &isDone)
      field("icon", &icon)
      field("template-icon", &hasTemplateIcon)
      field("reply", &takesText)
      field("reply-button", &textButtonTitle)
      field("reply-placeholder", &textPlaceholder)
      field("snooze", &snooze)
      field("open", &target)
    }
    field("stock", &isStock)
    field("http", &webRequest)
    field("copy", &copiedText)
    field("snooze-until", &snoozeEnd)
    field("completes-task", &completesTask)
    field("keeps-notification", &keepsNotification)
    field("withheld", &isRequestWithheld)
  }
}

extension [Action] {
  /// The first id that none of these actions has, from a series such as `snooze`, `snooze2`, `snooze3`.
  package func freeID(_ stem: String) -> String {
    ([stem] + (2...count + 2).map { "\(stem)\($0)" }).first { id in !contains { $0.id == id } } ?? stem
  }
}
