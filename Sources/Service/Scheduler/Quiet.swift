internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore
internal import PopcueTime

/// Owns the quiet hours, and says which notifications they hold back.
final class Quiet {
  private let store: any QuietStore
  private let timetable: Timetable
  private let apps: AppRegistry
  private let turn: Turn
  @Undoable private var hours: QuietHours

  init(store: any QuietStore, timetable: Timetable, apps: AppRegistry, turn: Turn) {
    self.store = store
    self.timetable = timetable
    self.apps = apps
    self.turn = turn
    _hours = Undoable(QuietHours(), in: turn)
  }

  func started() throws {
    hours = try store.quietHours()
  }

  /// When the present quiet ends, or `nil` if it is not quiet now.
  var end: Instant? { end(at: turn.now) }

  var status: QuietStatus {
    var status = QuietStatus()
    status.hours.ranges = hours.ranges
    status.end = end
    if hours.until ?? turn.now > turn.now { status.hours = hours }
    return status
  }

  /// Whether quiet hours keep a showing off the screen now. Questions get through, and so do critical and
  /// time-sensitive notifications if their app is allowed that. Popcue's own notices do too, since a fault that goes
  /// unseen may cost a reminder.
  func holdsBack(_ showing: Showing) throws -> Bool {
    try showing.purpose != .summary && holdsBackReturn(of: showing)
  }

  /// Like ``holdsBack(_:)``, for a showing whose popup has been up before. Here a summary is held back too, since it
  /// tells of an earlier crowd.
  func holdsBackReturn(of showing: Showing) throws -> Bool {
    try release(of: showing, at: turn.now) != nil
  }

  /// When quiet hours would let a showing through that comes at `date`, or `nil` if they would not hold it back.
  func release(of showing: Showing, at date: Instant) throws -> Instant? {
    guard let end = end(at: date), showing.purpose != .notice else { return nil }
    let request = showing.request
    let asksSomething =
      try request.isQuestion || (request.isAwaited && apps.actions(of: request).contains { !$0.isStock })
    return try asksSomething || apps.rights(of: showing).breaksThrough(with: request) ? nil : end
  }

  private func end(at date: Instant) -> Instant? {
    hours.end(ofQuietAt: date, in: timetable.planner.zone(named: hours.zoneName))
  }

  func check(_ hours: QuietHours) throws {
    try hours.validate()
    _ = try hours.zoneName.map(timetable.planner.environment.zone)
    try require(hours.until ?? .latest <= .latest, tr("the end of the quiet is out of range"))
  }

  func set(_ new: QuietHours) throws {
    try check(new)
    hours = new
    try store.save(hours)
    turn.announce(Key.defaultApp)
  }

  func clockWasSet(by change: Span) throws {
    guard hours.isElapsed, let until = hours.until else { return }
    hours.until = min(until + change, .latest)
    try store.save(hours)
  }
}
