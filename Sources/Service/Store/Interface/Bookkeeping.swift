package import PopcueBasics
package import PopcueModel

// What the scheduler stores for its own use.

/// The clock and the zone as they were when the stored dates were last right.
package struct BootSnapshot: Record {
  package var bootID: String = ""
  package var bootDate: Instant = .epoch
  /// A value that changes whenever the rules of the system's zone do.
  package var zoneFingerprint: String = ""
  /// By how much the clock was last changed, and the date that it was changed to.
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

/// The server that the stored popup ids belong to. One write of this record outdates all of those ids.
package struct ServerSnapshot: Record {
  /// The bus's id and the server's unique name. It is empty once the server has gone.
  package var identity: String = ""
  /// The number of the latest session with a server.
  package var session: Int = 0
  /// The popups of this session and later ones are on the server that `identity` names.
  package var firstSession: Int = 0

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("server", &identity)
    field("session", &session)
    field("first-session", &firstSession)
  }
}

/// An order to withdraw, pause or resume everything of one app or of all apps, and how far the order has got.
package struct BulkOrder: Record {
  package enum Change: String, NamedCase {
    case withdraw, pause, resume

    /// A change from a newer version is read as `resume`, since `withdraw` would destroy what the order covers.
    package static let fallback: Change? = .resume
  }

  package var change: Change = .withdraw
  /// When the holiday starts that the order plans or calls off.
  package var from: Instant?
  /// When a pause ends by itself.
  package var until: Instant?
  /// The ids that have been paused or resumed one by one since the order was given. The order leaves them as they are.
  package var exempt: [RequestID] = []
  /// The soonest date among the requests that the order has paused or resumed.
  package var next: Instant?
  /// The order's row in the store.
  package var number: Int = 0
  /// `nil` means every app.
  package var app: AppID?
  /// The order covers only the requests in the list with this name.
  package var list: String?
  package var includesPending: Bool = true
  package var includesDelivered: Bool = true
  /// The last pending row and the last serial when the order was given. The order leaves later ones alone.
  package var lastRow: Int = 0
  package var lastSerial: Int = 0
  /// Whether the order is done with the pending requests, which it goes through before the showings.
  package var hasPassedPending: Bool = false
  /// The last key that the order has dealt with.
  package var cursor: Key?
  package var count: Int = 0

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("change", &change, default: .withdraw)
    field("from", &from)
    field("until", &until)
    field("exempt", &exempt)
    field("next", &next)
    field("app", &app)
    field("list", &list)
    field("pending", &includesPending, default: true)
    field("delivered", &includesDelivered, default: true)
    field("last-row", &lastRow)
    field("last-serial", &lastSerial)
    field("passed-pending", &hasPassedPending)
    field("cursor", &cursor)
    field("count", &count)
  }
}
