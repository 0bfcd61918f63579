/// One occurrence of a request, from when it fires until it is answered or withdrawn.
package struct Showing: Record {
  package enum Phase: String, Choice {
    /// A server has yet to take it, or to take its latest change.
    case waiting
    case shown
    /// Behind a newer notification of its thread.
    case folded
    /// Pushed out by a server that keeps only a few for each app.
    case evicted
    /// In the delivered list only.
    case listed
  }

  /// Popcue's own notifications, whose answers it acts on itself.
  package enum Purpose: String, Choice { case authorization, summary, notice }

  /// Also the serial of its history entry.
  package var serial: Int = 0
  package var request: Request = Request()
  package var purpose: Purpose?
  /// The app that an authorization prompt asks about.
  package var subject: String = ""
  package var due: Instant = .epoch
  package var date: Instant = .epoch
  /// How many overdue occurrences it stands for.
  package var count: Int = 1
  package var isOverdue: Bool = false
  package var phase: Phase = .waiting
  /// Counts changes, to tell whether the `Notify` that just returned carried the latest.
  package var revision: Int = 0
  /// The current server's id for its popup.
  package var popup: Int?
  /// What each of the popup's action keys stands for.
  package var buttons: [String: Answer] = [:]
  package var isSilent: Bool = false
  package var hasBeenShown: Bool = false
  /// Its app has yet to say how to present it.
  package var awaitsApp: Bool = false
  /// While waiting, the soonest that it may be sent. While shown, when Popcue expires it for the server.
  package var heldUntil: Instant?
  package var failedAttempts: Int = 0

  package init() {}

  package var key: Key { request.key }

  /// Goes ahead of the app's other waiting popups.
  package var isUrgent: Bool {
    popup != nil || purpose != nil || !request.schedule.trigger.isImmediate || request.content.level == .critical
  }

  package mutating func map(_ field: inout FieldMap) {
    request.map(&field)
    field("serial", &serial)
    field("purpose", &purpose)
    field("subject", &subject)
    field.always("due", &due)
    field.always("date", &date)
    field("count", &count, default: 1)
    field("overdue", &isOverdue)
    field.always("phase", &phase)
    field("revision", &revision)
    field("popup", &popup)
    field("buttons", &buttons)
    field("silent", &isSilent)
    field("has-been-shown", &hasBeenShown)
    field("awaits-app", &awaitsApp)
    field("held-until", &heldUntil)
    field("failed-attempts", &failedAttempts)
  }
}

/// What a person chose.
package struct Answer: Record {
  package enum Kind: String, Choice {
    case `default`, dismiss, action
    /// Asks the app to open its own settings.
    case settings
    /// Decide a provisional authorization.
    case keep
    case turnOff = "turn-off"
    /// Open an attachment or the full view, and leave the notification unanswered.
    case attachment, view
    /// Chosen in the app's launcher.
    case quickAction = "quick-action"
  }

  package var kind: Kind = .default
  /// The action's id, the attachment's position or the quick action's type.
  package var id: String = ""

  package init() {}

  package init(_ kind: Kind, id: String = "") {
    self.kind = kind
    self.id = id
  }

  /// As the command line spells it.
  package var name: String { kind == .action ? id : kind.rawValue }

  package mutating func map(_ field: inout FieldMap) {
    field.always("kind", &kind)
    field("action", &id)
  }
}

/// An answer that is kept until its app has handled it.
package struct Response: Record {
  package var serial: Int = 0
  /// Nothing for a response that concerns the app as a whole.
  package var request: Request?
  package var app: String = ""
  package var deliveryDate: Instant = .epoch
  package var date: Instant = .epoch
  package var answer: Answer = Answer()
  package var text: String?
  package var activationToken: String?
  package var isForeground: Bool = false
  package var tries: Int = 0
  package var hasLaunchedApp: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("serial", &serial)
    field("request", &request)
    field("app", &app)
    field.always("delivered", &deliveryDate)
    field.always("date", &date)
    answer.map(&field)
    field("text", &text)
    field("activation-token", &activationToken)
    field("foreground", &isForeground)
    field("tries", &tries)
    field("launched", &hasLaunchedApp)
  }
}
