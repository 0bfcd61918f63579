internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueModel
internal import PopcueStore
internal import PopcueTime

/// Keeps one request in step with each occurrence that a calendar has, however many calendars have it.
///
/// Nothing here is told when a request fires or is cancelled. What has become of a ledger's planned dates is read off
/// the request's row: the dates before the row's own are spent, and with no row all of them are.
struct EventReminders {
  /// How long a ledger is kept after its occurrence, in case a calendar brings that back.
  private static let memory: Span = .days(7)
  /// Following a meeting's link any sooner than this is looking at the link, and not joining.
  private static let earliestJoining: Span = .hours(1)

  let store: any EventStore
  let sources: SourceRegistry
  let rows: PendingRows
  let timetable: Timetable
  let rescheduler: Rescheduler
  let showings: Showings
  let mover: ShowingMover
  let apps: AppRegistry
  let history: HistoryLog
  let turn: Turn

  // MARK: What calendars hold

  /// Stores an occurrence that a reading has found, and returns the key that it is stored under.
  ///
  /// Some feeds make up new UIDs each time. So an occurrence takes the id of a stored one with its title and its start,
  /// unless the reading `has` that one too.
  func take(_ read: CalendarEvent, has: (EventKey) -> Bool) throws -> EventKey {
    var event = read
    let stored =
      try store.events(withID: read.id).first { $0.calendar == read.calendar }
      ?? store.events(in: read.calendar, startingAt: read.times.start, limit: 10).first {
        $0.title == read.title && $0.times.kind == read.times.kind && !has($0.key)
      }
    event.id = stored?.id ?? read.id
    if event != stored {
      try store.save(event)
      turn.announce(Key.defaultApp)
    }
    try update(event.id)
    return event.key
  }

  func remove(_ key: EventKey) throws {
    try store.deleteEvent(key)
    turn.announce(Key.defaultApp)
    try update(key.id)
  }

  func storedKeys(of source: SourceID, afterRow row: Int, limit: Int) throws -> [(row: Int, key: EventKey)] {
    try store.eventKeys(of: source, afterRow: row, limit: limit)
  }

  func pruneLedgers() throws {
    try store.pruneLedgers(before: turn.now, limit: 10 * turn.sliceSize)
  }

  /// Brings an occurrence's request into line with its calendars and their settings. It writes nothing if they call for
  /// the same request as last time.
  func update(_ id: RequestID) throws {
    turn.noteWork()
    let (wanted, acknowledged) = try wanted(id)
    let digest = wanted?.value.json.digest ?? ""
    var ledger = try store.ledger(of: id) ?? ReminderLedger()
    guard digest != ledger.digest else { return }
    let main = try rows.row(.main, of: ledger.key)
    let next = main?.due ?? main?.dueBeforePause ?? .latest
    let unspent = ledger.planned.filter { $0 >= next }
    ledger.spent = Array((ledger.spent + ledger.planned.filter { $0 < next }).suffix(2 * Limits.alarmsPerEvent))
    ledger.planned = []
    if !ledger.digest.isEmpty, wanted?.key != ledger.key, try withdraw(ledger.key) {
      // Nobody has answered it, so it is shown again if it comes back.
      ledger.spent.removeAll { $0 <= turn.now }
    }
    ledger.digest = digest
    ledger.keptUntil = max(ledger.keptUntil, turn.now + Self.memory)
    if var request = wanted, let event = request.event {
      ledger.key = request.key
      ledger.planned = plan(event, spent: ledger.spent, unspent: unspent)
      if ledger.isJoined { ledger.planned.removeAll { $0 <= event.times.start } }
      ledger.keptUntil = max(ledger.keptUntil, min(event.times.end + Self.memory, .latest))
      request.event?.reminders = ledger.planned
      if let acknowledged { try withdrawShown(request.key, through: acknowledged) }
      try write(request)
    }
    try wanted == nil && ledger.spent.isEmpty ? store.delete(ledger) : store.save(ledger)
  }

  /// The request that an occurrence calls for. Of several calendars, the one that says most about it decides, but any
  /// can mark it for the phone.
  private func wanted(_ id: RequestID) throws -> (request: Request?, acknowledged: Instant?) {
    let candidates = try store.events(withID: id).compactMap { stored -> (event: CalendarEvent, CalendarSettings)? in
      guard let source = sources[stored.source], !source.isRemoved,
        let calendar = source.calendars.first(where: { $0.id == stored.calendar })
      else { return nil }
      let event = stored.described(by: source, in: timetable.zone)
      return event.reminders.isEmpty ? nil : (event, source.settings(of: calendar))
    }
    guard let (event, settings) = candidates.max(by: { $0.event.detail < $1.event.detail }) else { return (nil, nil) }
    var request = event.request(under: settings)
    request.goesToPhone = candidates.contains { $0.1.goesToPhone == true }
    return (request, event.acknowledged)
  }

  /// The dates at which a request has yet to fire. One that has passed counts only if it is the first that the person
  /// would hear of the occurrence, and the occurrence is not over.
  private func plan(_ event: RemindedEvent, spent: [Instant], unspent: [Instant]) -> [Instant] {
    let hasFired = spent.contains { $0 <= turn.now }
    return event.reminders.filter { date in
      guard !spent.contains(date) else { return false }
      return date > turn.now || unspent.contains(date)
        || (!hasFired && !event.times.isOver(forReminderAt: date, at: turn.now))
    }
  }

  // MARK: Requests

  /// Gives a request's rows and its popup their new form, and its main row the first of its dates.
  private func write(_ request: Request) throws {
    try apps.register(request.key.app)
    let old = try rows.row(.main, of: request.key)
    let due = request.event?.reminders.first
    if let old, due == nil { try rows.discard(old) }
    var main = due.flatMap { _ in old }
    main?.request = request
    if main?.pausedAt == nil { main?.due = due } else { main?.dueBeforePause = due }
    if try !rows.withClosed(request.key).isEmpty || showings.showing(request.key) != nil {
      try rescheduler.write(request, main: main, isMoved: false)
    }
    if old == nil, let due {
      try timetable.schedule(timetable.holidays.enrolling(Pending(.main, of: request, at: due)))
    }
    if try rows.row(.ending, of: request.key) != nil { try rows.planEnding(of: request) }
  }

  /// Takes away all that is left of a request. Returns whether that included a reminder that had been shown and not
  /// answered. Only a date that was near gets an entry in history, since a whole calendar may be leaving.
  private func withdraw(_ key: Key) throws -> Bool {
    if let main = try rows.row(.main, of: key) {
      let isNear = main.due ?? .latest < turn.now + .days(1)
      try isNear ? rows.drop(main, as: .cancelled, because: .calendarChanged) : rows.discard(main)
    }
    // An event that has only dropped out of the range that is read is still in its calendar.
    let times = try showings.showing(key)?.request.event?.times
    if let times, times.kind == .event, times.end < timetable.zone.calendarWindow(at: turn.now).lowerBound {
      return false
    }
    try rows.discard(.ending, of: key)
    return try withdrawShown(key, through: .latest)
  }

  /// Takes away the popup, the snooze and the nag of a reminder that fired no later than `date`. Returns whether there
  /// was a popup or a snooze.
  @discardableResult
  private func withdrawShown(_ key: Key, through date: Instant) throws -> Bool {
    let isCovered = { (request: Request) in request.occurrence ?? .epoch <= date }
    let followUps = try rows.withClosed(key).filter { $0.slot != .main && isCovered($0.request) }
    for row in followUps { try rows.discard(row) }
    guard let showing = try showings.showing(key), isCovered(showing.request) else {
      return followUps.contains { $0.slot == .snooze }
    }
    return try showings.withdraw(key, because: .calendarChanged)
  }

  // MARK: What happens to a reminder

  /// The person has followed a meeting's link, so nothing more has to tell them that it starts.
  func joined(_ id: RequestID) throws {
    guard var ledger = try store.ledger(of: id), let start = try store.events(withID: id).first?.times.start,
      start - turn.now <= Self.earliestJoining
    else { return }
    let key = ledger.key
    ledger.isJoined = true
    try store.save(ledger)
    if let showing = try showings.showing(key) {
      try mover.remove(showing)
      try history.amend(showing.serial) { entry in
        entry.set(.answered)
        entry.answer = showing.request.joinButton.map { Answer(.action, id: $0.id) }
        entry.label = showing.request.joinButton?.title ?? ""
      }
    }
    for row in try rows.withClosed(key) where row.slot != .main { try rows.discard(row) }
    try skipReminders(of: key, through: start)
  }

  /// An event is over, so a reminder of it that is still unanswered was missed. So was the `late` one, if there is one.
  func ended(_ key: Key, late: Occurrence?) throws {
    try timetable.stopNagging(key)
    guard let showing = try showings.showing(key) else {
      guard let late else { return }
      try history.record(.missed, of: late, because: Cause(.eventOver))
      return try skipReminders(of: key, through: late.request.event?.times.start ?? .epoch)
    }
    guard showing.request.isExpired(at: turn.now), let expiry = showing.request.event?.times.expiry,
      showing.pressedSerial == nil
    else { return }
    try mover.retire(showing, as: .missed, because: Cause(.eventOver))
    try skipReminders(of: key, through: expiry - .seconds(1))
  }

  /// Passes over a request's dates with no entry in history, where one entry already speaks for the occurrence.
  private func skipReminders(of key: Key, through date: Instant) throws {
    guard let main = try rows.row(.main, of: key), let due = main.due, due <= date else { return }
    let planner = timetable.planner
    try rows.advance(main, to: planner.advancing(main, past: planner.run(of: main, from: due, through: date)))
  }
}
