package import PopcueBasics
package import PopcueModel

// What the methods take and return, where that is not a value of the model.

/// Which notifications to withdraw.
package struct Selection: Record {
  /// `nil` means every app.
  package var app: String?
  package var ids: [String] = []
  package var isAll: Bool = false
  package var includesPending: Bool = true
  package var includesDelivered: Bool = true

  package init() {}

  package init(_ key: Key) {
    app = key.app
    ids = [key.id]
  }

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("ids", &ids)
    field("all", &isAll)
    field("pending", &includesPending, default: true)
    field("delivered", &includesDelivered, default: true)
  }
}

package struct Tally: Record {
  package var count: Int = 0
  /// Ids that named nothing.
  package var unknown: [String] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("count", &count)
    field("unknown", &unknown)
  }
}

/// Why one of several requests was not added.
package struct Refusal: Record {
  package var index: Int = 0
  package var failure: Failure = Failure(.invalid, "")

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("index", &index)
    field.always("error", &failure.code)
    field.always("message", &failure.message)
  }
}

package struct Rescheduling: Record {
  package enum Change: String, Choice { case snooze, skip, pause, resume, reopen }

  package var key: Key = Key()
  package var change: Change?
  /// How long to snooze.
  package var span: Span?
  /// When a snooze or a pause ends.
  package var until: Instant?
  /// It pauses or resumes all of the app's requests.
  package var isAll: Bool = false
  /// A snooze puts off the next date even if something of the id is showing.
  package var isAboutPending: Bool = false
  /// The date that a skip or a snooze is meant for. It is refused if that has come or has been moved.
  package var due: Instant?
  /// The showing that a snooze is meant for. It is refused if that has been answered.
  package var serial: Int?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("change", &change)
    field("for", &span)
    field("until", &until)
    field("all", &isAll)
    field("pending", &isAboutPending)
    field("next", &due)
    field("serial", &serial)
  }
}

/// With none of its fields set, it only asks.
package struct QuietChange: Record {
  package var daily: QuietHours.Daily?
  /// A single spell, by its length or its end.
  package var span: Span?
  package var until: Instant?
  /// Both the daily hours and a single spell go.
  package var isOff: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("daily", &daily)
    field("for", &span)
    field("until", &until)
    field("off", &isOff)
  }
}

/// The lines of a file, as requests. Popcue's own clients pass them in the file `parcels`, as for an import.
package struct SyncOrder: Record {
  package var file: String = ""
  package var requests: [Request]?
  package var isDryRun: Bool = false
  /// Lines that are removed are not kept for a return.
  package var forgets: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("file", &file)
    field("requests", &requests)
    field("forget", &forgets)
    field("dry-run", &isDryRun)
  }
}

/// What a sync did. It names lines by their numbers, which keeps the reply to a long file short.
package struct SyncReport: Record {
  /// What is stored for a line that was added or changed, which may keep dates that its words no longer tell.
  package struct Outcome: Record {
    package var line: Int = 0
    package var schedule: Schedule = Schedule()
    package var next: Instant?
    package var isPaused: Bool = false

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("line", &line)
      schedule.map(&field)
      field("next", &next)
      field("paused", &isPaused)
    }
  }

  /// Of the lines that were added, changed and removed, this many each are described.
  package static let mostDescribed: Int = 500

  package var added: [Int] = []
  package var changed: [Int] = []
  package var outcomes: [Outcome] = []
  /// Those with nothing pending.
  package var passed: [Int] = []
  package var unchangedCount: Int = 0
  /// The first few.
  package var removed: [SyncedLine] = []
  package var removedCount: Int = 0
  /// How many requests still come from each synced file that no longer exists.
  package var leftInLostFiles: [String: Int] = [:]
  /// The first line whose time is unclear and has not been synced before. If there is one, nothing was stored.
  package var unclear: Int?
  /// For lines whose time has to be read again. If there are any, nothing was stored.
  package var precedents: [Precedent] = []

  package init() {}

  /// Every line could be compared as it was sent.
  package var isComplete: Bool { unclear == nil && precedents.isEmpty }

  package mutating func map(_ field: inout FieldMap) {
    field("added", &added)
    field("changed", &changed)
    field("passed", &passed)
    field("unchanged", &unchangedCount)
    field("removed", &removed)
    field("removed-count", &removedCount)
    field("outcomes", &outcomes)
    field("left-in-lost-files", &leftInLostFiles)
    field("unclear", &unclear)
    field("precedents", &precedents)
  }
}

package struct AppChange: Record {
  package var app: String = Key.defaultApp
  package var authorization: Authorization?
  package var settings: Settings?
  package var badgeCount: Int?
  /// The app itself sets the badge, which it needs permission for.
  package var needsAuthorization: Bool = false
  /// Removes the app with everything that it has pending and delivered.
  package var forgets: Bool = false
  /// Asks the app to open its own settings.
  package var opensSettings: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("authorization", &authorization)
    field("settings", &settings)
    field("badge-count", &badgeCount)
    field("needs-authorization", &needsAuthorization)
    field("forget", &forgets)
    field("open-settings", &opensSettings)
  }
}

package struct AuthorizationRequest: Record {
  package var app: String = ""
  package var permissions: [Permission] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("permissions", &permissions)
  }
}

/// A client's word on a response or a showing that it was sent.
package struct ClientReply: Record {
  package var serial: Int = 0
  package var presentation: Presentation = Presentation()

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("serial", &serial)
    presentation.map(&field)
  }
}

/// The user chose one of an app's quick actions in its launcher.
package struct QuickActionChoice: Record {
  package var app: String = ""
  package var type: String = ""
  package var activationToken: String?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("type", &type)
    field("activation-token", &activationToken)
  }
}

/// The session bus of another of the user's sessions.
package struct BusAddress: Record {
  package var address: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("address", &address)
  }
}

package struct Nothing: Record {
  package init() {}
  package mutating func map(_ field: inout FieldMap) {}
}
