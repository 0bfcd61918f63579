package import PopcueBasics
package import PopcueModel

// What the scheduler stores for its own use.

/// The clock and the zone as they were when the stored dates were last right.
package struct BootSnapshot: Record {
  package var bootID: String = ""
  package var bootDate: Instant = .epoch
  /// Changes with the rules of the system's zone.
  package var zoneFingerprint: String = ""
  /// By how much the clock was last set, and to when.
  package var lastChange: Span = .zero
  package var changedTo: Instant = .epoch

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("boot-id", &bootID)
    field.always("boot-date", &bootDate)
    field("zone", &zoneFingerprint)
    field("last-change", &lastChange, default: .zero)
    field("changed-to", &changedTo, default: .epoch)
  }
}

/// The server that stored popup ids belong to. One write here outdates them all.
package struct ServerSnapshot: Record {
  /// The bus's id and the server's unique name. Empty once it has gone.
  package var identity: String = ""
  package var session: Int = 0
  /// Popups of this session and later ones are on that server.
  package var firstSession: Int = 0

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("server", &identity)
    field("session", &session)
    field("first-session", &firstSession)
  }
}

/// An order about everything of an app, or of all apps, and how far it has got.
package struct BulkOrder: Record {
  package enum Change: String, NamedCase {
    case withdraw, pause, resume

    /// Read as `withdraw`, a newer kind of order would destroy what it covers.
    package static let fallback: Change? = .resume
  }

  package var change: Change = .withdraw
  /// When a pause ends by itself.
  package var until: Instant?
  /// Ids that have been paused or resumed on their own since, which the order leaves as they are.
  package var exempt: [RequestID] = []
  /// The soonest date of what it has paused or resumed.
  package var next: Instant?
  /// Its row in the store.
  package var number: Int = 0
  /// `nil` means every app.
  package var app: AppID?
  package var includesPending: Bool = true
  package var includesDelivered: Bool = true
  /// Later rows and serials came after the order, and stay.
  package var lastRow: Int = 0
  package var lastSerial: Int = 0
  /// Pending requests are gone through first, then showings.
  package var hasPassedPending: Bool = false
  package var cursor: Key?
  package var count: Int = 0

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("change", &change, default: .withdraw)
    field("until", &until)
    field("exempt", &exempt)
    field("next", &next)
    field("app", &app)
    field("pending", &includesPending, default: true)
    field("delivered", &includesDelivered, default: true)
    field("last-row", &lastRow)
    field("last-serial", &lastSerial)
    field("passed-pending", &hasPassedPending)
    field("cursor", &cursor)
    field("count", &count)
  }
}
