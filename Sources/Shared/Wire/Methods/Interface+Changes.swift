package import PopcueBasics
package import PopcueModel

// The methods that change or answer what has been added.
extension Interface {
  package static let cancel: Method<Selection, Tally> = .init(name: "Cancel")
  package static let reschedule: Method<Rescheduling, Receipt> = .init(
    name: "Reschedule", isRepeatable: false, claimsPopups: true)
  package static let respond: Method<RemoteAnswer, Nothing> = .init(name: "Respond", isRepeatable: false)
  package static let quiet: Method<QuietChange, QuietStatus> = .init(name: "Quiet")
}

/// Which notifications to withdraw.
package struct Selection: Record {
  /// `nil` means every app.
  package var app: AppID?
  package var ids: [RequestID] = []
  package var isAll: Bool = false
  package var includesPending: Bool = true
  package var includesDelivered: Bool = true
  /// With ``isAll``, only the requests in the list with this name.
  package var list: String?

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
    field("list", &list)
    field("delivered", &includesDelivered, default: true)
  }
}

/// How many items a call affected.
package struct Tally: Record {
  package var count: Int = 0
  /// Ids that named nothing.
  package var unknown: [RequestID] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("count", &count)
    field("unknown", &unknown)
  }
}

/// A change to when a request fires, or to what has become of one of its dates.
package struct Rescheduling: Record {
  package enum Change: String, NamedCase {
    case snooze, skip, pause, resume, reopen, done
    /// Takes note of a missed occurrence.
    case clear
    /// These two are for timers.
    case extend, restart
  }

  package var key: Key = Key()
  package var change: Change?
  /// How long to snooze, or by how much to extend a timer.
  package var span: Span?
  /// When a holiday starts: the one to plan, or the one to call off.
  package var from: Instant?
  /// When a snooze or a pause ends.
  package var until: Instant?
  /// The pause or the resumption applies to all of the app's requests.
  package var isAll: Bool = false
  /// With ``isAll``, only the requests in the list with this name.
  package var list: String?
  /// A snooze puts off the pending request's next date, even if the id also has a showing.
  package var isAboutPending: Bool = false
  /// The date that a skip, a snooze or a Done is meant for. The call is refused if that date has come or has been
  /// moved.
  package var due: Instant?
  /// The serial of the showing or the missed occurrence that is meant. The call is refused if that has been answered.
  package var serial: Int?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("change", &change)
    field("for", &span)
    field("from", &from)
    field("until", &until)
    field("all", &isAll)
    field("list", &list)
    field("pending", &isAboutPending)
    field("next", &due)
    field("serial", &serial)
  }
}

/// A change to the quiet hours. With no field set, the call only asks for the ``QuietStatus``.
package struct QuietChange: Record {
  /// Takes the place of all the ranges that are set, unless it is empty.
  package var ranges: [QuietHours.Daily] = []
  /// A single spell, by its length or its end.
  package var span: Span?
  package var until: Instant?
  /// Removes both the ranges and a single spell.
  package var isOff: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    ranges.map(&field)
    field("for", &span)
    field("until", &until)
    field("off", &isOff)
  }
}
