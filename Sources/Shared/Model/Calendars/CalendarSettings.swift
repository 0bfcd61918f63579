package import PopcueBasics

/// How a source, or one of its calendars, reminds. A calendar has its source's setting wherever its own is `nil`.
package struct CalendarSettings: Record {
  package enum Mode: String, NamedCase {
    case on
    /// The events fill the agenda and serve `--except-calendar`, but get no reminders.
    case silent
    case off
  }

  package static let usualLead: CalendarSpan = CalendarSpan(.minutes(10))

  package var mode: Mode?
  /// How long before its start to remind of a timed event that has no alarm.
  package var leads: [CalendarSpan]?
  package var nag: Span?
  package var app: AppID?
  /// The person's own mail addresses, by which the events that they have declined are known.
  package var ownAddresses: [String]?
  package var goesToPhone: Bool?

  package init() {}

  package var reminds: Bool { mode ?? .on == .on }

  package mutating func map(_ field: inout FieldMap) {
    field("mode", &mode)
    field("before", &leads)
    field("nag", &nag)
    field("app", &app)
    field("me", &ownAddresses)
    field("phone", &goesToPhone)
  }

  /// These settings, with those that `other` has in their place, and without the keys in `unset`.
  package func overlaid(by other: CalendarSettings, unsetting unset: [String] = []) throws -> CalendarSettings {
    if let key = unset.first(where: { !Self.keys.contains($0) }) { throw Failure(unknownKey: key, known: Self.keys) }
    let kept = (value.fields ?? [:]).filter { !unset.contains($0.key) }
    return try CalendarSettings(.fields(kept.merging(other.value.fields ?? [:]) { $1 }), strict: true)
  }

  package func validate() throws {
    if let app { try Limits.check(identifier: app, tr("the app id")) }
    if let nag, nag < Limits.shortestRepeat { throw Failure(.overLimit, tr("nags must be at least 1 s apart")) }
    try Limits.check(count: leads?.count ?? 0, tr("too many times to remind before an event"), atMost: Limits.warnings)
    try require(
      (leads ?? []).allSatisfy { (.zero...Limits.calendarWindow).contains($0.roughly) },
      tr("a reminder can come from 0 to 5 weeks before its event"))
    try Limits.check(count: ownAddresses?.count ?? 0, tr("too many mail addresses"), atMost: Limits.warnings)
    for address in ownAddresses ?? [] {
      try Limits.check(identifier: address, tr("the mail address"))
      try require(address.contains("@"), tr("\(address.quoted) is not a mail address"))
    }
  }
}
