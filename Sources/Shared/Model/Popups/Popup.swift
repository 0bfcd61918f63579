package import PopcueBasics

/// The arguments of one `Notify` call, and what the scheduler needs to remember of it.
package struct Popup: Equatable, Sendable {
  package static let defaultKey: String = "default"
  package static let replyKey: String = "inline-reply"
  package static let settingsKey: String = "settings"

  package var appName: String = ""
  package var replaces: Int?
  package var icon: String = ""
  package var summary: String = ""
  package var body: String = ""
  /// Each action's key followed by its label, as `Notify` takes them.
  package var actions: [String] = []
  package var hints: [Hint] = []
  /// In milliseconds. 0 is never, and -1 leaves it to the server.
  package var timeout: Int32 = -1

  /// The answer that each action key stands for.
  package var buttons: [String: Answer] = [:]
  /// The popup is shown again if its server is lost, so it should not be left behind on that server.
  package var comesBack: Bool = false
  /// The popup is a reminder or a question, which has to stay in sight and to come back if the desktop hides it.
  package var mustBeSeen: Bool = false
  package var carriesSound: Bool = false
  /// The sound that Popcue plays itself, because the server does not.
  package var soundToPlay: Sound?
  /// How long until Popcue itself expires the popup, because the server ignores the timeout or does not report its end.
  package var expiryToEnforce: Span?
  package var upkeep: Showing.Upkeep?

  package init() {}

  package mutating func hint(_ kind: Hint.Kind, _ name: String, _ text: String) {
    hints.removeAll { $0.name == name }
    hints.append(Hint(kind, name, text))
  }
}

extension Sound {
  /// The sound's name in the freedesktop.org sound theme.
  package var themeName: String {
    name.nonEmpty ?? (isRingtone ? "phone-incoming-call" : isCritical ? "dialog-warning" : "message-new-instant")
  }
}
