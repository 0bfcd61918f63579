package import PopcueBasics
package import PopcueModel
internal import PopcueStore

// The events that pause and resume requests, and plan their holidays. An event about all of an app's requests returns
// the number of its order.
extension Events {
  /// With a `start`, this plans a holiday.
  package func pause(_ key: Key, from start: Instant? = nil, until end: Instant? = nil) throws {
    let holiday = try holiday(from: start, until: end)
    try singleOut(key)
    if let holiday { try parts.pauses.plan(holiday, for: key) } else { try parts.pauses.pause(key, until: end) }
  }

  /// Ends the pause that is under way or, with a `start`, lets the request off the holiday that starts then.
  package func resume(_ key: Key, holidayFrom start: Instant? = nil) throws {
    try singleOut(key)
    try parts.pauses.resume(key, start.map { .callingOff($0, list: nil) } ?? .byHand)
  }

  package func pauseAll(app: AppID, list: String? = nil, from start: Instant? = nil, until end: Instant? = nil) throws
    -> Int
  {
    let holiday = try holiday(from: start, until: end, list: list)
    if let holiday { try parts.holidays.plan(holiday, for: app) }
    return try begin(.pause, app: app, list: list, from: holiday?.from, until: end)
  }

  /// Ends the pauses that are under way or, with a `start`, calls off the holiday that starts then and is for that
  /// list.
  package func resumeAll(app: AppID, list: String? = nil, holidayFrom start: Instant? = nil) throws -> Int {
    try parts.holidays.callOff(for: app) { [now] holiday in
      guard let start else {
        return holiday.covers(now) && list.map(holiday.isFor) ?? true
      }
      return holiday.isNamed(byStart: start, list: list ?? "")
    }
    return try begin(.resume, app: app, list: list, from: start, until: nil)
  }

  private func begin(_ change: BulkOrder.Change, app: AppID, list: String?, from start: Instant?, until end: Instant?)
    throws -> Int
  {
    try Limits.check(exact: list ?? "", tr("the list's name"), bytes: Limits.identifierBytes)
    var order = BulkOrder()
    order.change = change
    order.app = app
    order.list = list
    order.from = start
    order.until = end
    order.includesDelivered = false
    return try parts.orders.begin(order)
  }

  /// Checks the dates of a pause, and returns it as a holiday if it has a start. A start that has passed is now.
  private func holiday(from start: Instant?, until end: Instant?, list: String? = nil) throws -> Holiday? {
    try require(end.map { $0 > now && $0 <= .latest } ?? true, tr("a pause must end at a date that is to come"))
    guard let start else { return nil }
    let holiday = Holiday(
      from: max(start, now), until: try end.required(tr("a pause that has a start needs an end too")), list: list ?? "")
    try holiday.validate()
    return holiday
  }

  /// Requires that the key is pending, and exempts it from any order to pause or resume that is under way.
  private func singleOut(_ key: Key) throws {
    guard try !router.parts(for: key).timetable.pending(key).isEmpty else { throw Failure.nothingPending(key) }
    try parts.orders.exempt(key)
  }
}
