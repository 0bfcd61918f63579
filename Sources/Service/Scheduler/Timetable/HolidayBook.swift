internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Keeps the holidays that were planned for a whole app or list, so that they also reach what is scheduled afterwards.
struct HolidayBook {
  let store: any AppStore
  let turn: Turn

  func plan(_ holiday: Holiday, for id: AppID) throws {
    var app = try store.app(id)
    app.holidays = app.holidays.adding(holiday, at: turn.now)
    try app.holidays.validate()
    try store.save(app)
    turn.announce(id)
  }

  func callOff(for id: AppID, where isCalledOff: (Holiday) -> Bool) throws {
    var app = try store.app(id)
    guard app.holidays.contains(where: isCalledOff) else { return }
    app.holidays.removeAll(where: isCalledOff)
    try store.save(app)
    turn.announce(id)
  }

  /// A row with the holidays that it has to keep. A repeat that stays in its list has been through this before, and may
  /// have been let off some since.
  ///
  /// Whoever names a date within a holiday means that date, and whoever starts a repeat during one wants it at once. So
  /// a single date and a snooze keep none, and a repeat or a nag keeps those that came after its start. Nobody has
  /// chosen the date of a calendar's reminder, so that keeps them all.
  func enrolling(_ pending: Pending, replacing old: Pending? = nil) throws -> Pending {
    let request = pending.request
    if let old, old.request.schedule.repeats, old.request.isInList(request.list) { return pending }
    let isFromCalendar = pending.slot == .main && request.event != nil
    guard isFromCalendar || pending.slot == .nag || (pending.slot == .main && request.schedule.repeats) else {
      return pending
    }
    let start = isFromCalendar ? .epoch : request.occurrence ?? turn.now
    var row = pending
    for holiday in try store.app(pending.key.app).holidays where holiday.from > start && holiday.applies(to: request) {
      row.keep(holiday, at: turn.now)
    }
    return row
  }
}

extension Pending {
  /// Beyond the limit, the holidays that come first are kept.
  mutating func keep(_ holiday: Holiday, at now: Instant) {
    holidays = Array(holidays.adding(holiday, at: now).prefix(Limits.holidays))
  }
}
