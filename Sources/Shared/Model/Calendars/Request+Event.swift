package import PopcueBasics

extension Request {
  /// The button that opens the meeting of the request's event.
  package var joinButton: Action? { event == nil ? nil : actions.first(where: \.isLink) }

  /// Whether the request fired before the end of its event, and that end has passed.
  package func isExpired(at now: Instant) -> Bool {
    guard let expiry = event?.times.expiry, let occurrence else { return false }
    return occurrence < expiry && expiry <= now
  }

  /// Refuses a snooze that would end in nothing.
  package func requireUnexpired(at date: Instant) throws {
    try require(!isExpired(at: date), tr("\(content.headline.quoted) is over by then. Choose an earlier time."))
  }

  /// The request with only the buttons that are of use at `date`.
  ///
  /// Where there is `room` for only three buttons, as on GNOME, a meeting that is still ahead needs those for joining
  /// and for its two snoozes. Closing its popup does what its OK would.
  package func offered(at date: Instant, room: Int = .max) -> Request {
    guard event != nil else { return self }
    var request = self
    request.actions.removeAll { $0.snoozeEnd ?? .latest <= date }
    if room == 3, request.actions.count > room, schedule.nag == nil { request.actions.removeAll(where: \.isDone) }
    return request
  }

  /// Refuses a request that comes from a calendar, since the calendar's next change would undo an edit.
  package func requireEditable() throws {
    guard let event else { return }
    throw Failure(
      .invalid, tr("it comes from the calendar \(event.calendarName.quoted). Change it there, or snooze or cancel it."))
  }

  /// Takes away what only a calendar may give, from a request that a caller has handed in.
  package mutating func detachFromCalendar() {
    event = nil
    for index in actions.indices {
      actions[index].completesTask = false
      actions[index].snoozeEnd = nil
    }
  }
}
