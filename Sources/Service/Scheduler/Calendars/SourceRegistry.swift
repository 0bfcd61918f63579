internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueModel
internal import PopcueStore

/// Owns the sources of calendars: their names, their settings, and how their readings have gone.
final class SourceRegistry {
  private let store: any SourceStore
  private let turn: Turn
  /// Those that have been removed are here until their events are gone.
  @Undoable private(set) var all: [CalendarSource]

  init(store: any SourceStore, turn: Turn) {
    self.store = store
    self.turn = turn
    _all = Undoable([], in: turn)
  }

  var listed: [CalendarSource] { all.filter { !$0.isRemoved } }
  subscript(id: SourceID) -> CalendarSource? { all.first { $0.id == id } }

  func started() throws {
    all = try store.calendarSources()
  }

  /// The events that `date` falls within, in the calendars with these names.
  func events(covering date: Instant, in names: [String]) throws -> [CalendarEvent] {
    try listed.calendarIDs(named: names).flatMap { try store.events(in: $0, covering: date) }
  }

  /// Throws if the source could not be stored under its name, or beside the others.
  func check(_ source: CalendarSource) throws {
    try source.settings.validate()
    try source.access.validate()
    let others = listed.filter { $0.id != source.id }
    try Limits.check(count: others.count + 1, tr("too many sources of calendars"), atMost: Limits.calendarSources)
    guard !source.name.isEmpty else { return }
    try CalendarSource.check(name: source.name)
    try require(
      !others.contains { $0.name.lowercased() == source.name.lowercased() },
      tr("another calendar has the name \(source.name.quoted)"))
  }

  /// Changes the settings of what `name` stands for, and returns its source.
  func change(_ name: String, to settings: CalendarSettings, unsetting unset: [String]) throws -> CalendarSource {
    var (source, calendar) = try listed.find(name)
    try settings.validate()
    if source.calendars.count > 1, let index = source.calendars.firstIndex(where: { $0.id == calendar?.id }) {
      try require(
        settings.ownAddresses == nil, tr("a mail address holds for all of \(source.name.quoted), so set it there"))
      source.calendars[index].settings = try source.calendars[index].settings.overlaid(by: settings, unsetting: unset)
    } else {
      source.settings = try source.settings.overlaid(by: settings, unsetting: unset)
      // A calendar that has become its source's only one may still have settings of its own.
      if source.calendars.count == 1 {
        source.calendars[0].settings = try source.calendars[0].settings.overlaid(
          by: CalendarSettings(), unsetting: unset + (settings.value.fields ?? [:]).keys)
      }
    }
    try save(source)
    return source
  }

  func remove(_ name: String) throws -> CalendarSource {
    var (source, calendar) = try listed.find(name)
    try require(
      calendar == nil || source.calendars.count == 1,
      tr("\(name.quoted) is one calendar of \(source.name.quoted). Switch it off, or remove all of that."))
    source.isRemoved = true
    source.access = ServerAccess()
    try save(source)
    turn.hand(.withdraw(OwnNotice.key(ofFailing: source), .withdrawn))
    return source
  }

  /// Deletes a removed source, once it has no events left.
  func forget(_ id: SourceID) throws {
    guard let source = self[id], source.isRemoved else { return }
    try store.delete(source)
    all.removeAll { $0.id == id }
  }

  /// Stores what a reading has found out about a source, which may be a new one.
  func note(_ reading: Reading, of given: CalendarSource, as attempt: ReadingAttempt) throws {
    var source = given
    if reading.hasContents {
      source.kind = reading.kind
      source.health.problems = reading.problems
      // The settings may have been changed while the reading was under way.
      source.calendars = reading.calendars.map { read in
        var calendar = read
        calendar.settings = given.knownCalendar(read.id)?.settings ?? CalendarSettings()
        return calendar
      }
      let listed = Set(reading.calendars.map(\.id))
      source.absentCalendars = (given.absentCalendars + given.calendars)
        .filter { !listed.contains($0.id) && $0.settings != CalendarSettings() }.suffix(Limits.calendarsPerSource)
    }
    if source.name.isEmpty { source.name = freeName(for: source) }
    if let failure = reading.failure {
      noteFailure(failure, of: &source, mayReport: attempt != .afterAbsence)
    } else if attempt != .copyOnly {
      if source.health.wasReported { turn.hand(.withdraw(OwnNotice.key(ofFailing: source), .withdrawn)) }
      source.health = .with { ($0.lastRead, $0.problems) = (turn.now, source.health.problems) }
    }
    try save(source)
  }

  private func noteFailure(_ failure: Failure, of source: inout CalendarSource, mayReport: Bool) {
    let since = min(source.health.failingSince ?? turn.now, turn.now)
    source.health.failure = failure.description.shortened(toBytes: Limits.titleBytes)
    source.health.needsLogin = failure.code == .notAllowed
    source.health.failingSince = since
    guard mayReport, source.reportDate ?? .latest <= turn.now else { return }
    source.health.wasReported = true
    turn.hand(.tell(.calendarFailing(source)))
  }

  private func save(_ source: CalendarSource) throws {
    guard source != self[source.id] else { return }
    try store.save(source)
    if let index = all.firstIndex(where: { $0.id == source.id }) { all[index] = source } else { all.append(source) }
    turn.announce(Key.defaultApp)
  }

  /// A file or a folder is called what it is called on the disk, and a single calendar on the web by its own title.
  private func freeName(for source: CalendarSource) -> String {
    let file = source.address.split(separator: "/").last?.drop { $0 == "." }.description ?? ""
    let title = source.calendars.count == 1 && source.kind != .desktop ? source.calendars[0].title : source.place
    let wanted = source.kind.isOnDisk ? (file.fileExtension == "ics" ? String(file.dropLast(4)) : file) : title
    let stem = wanted.replacing("/", with: "-").shortened(toBytes: 100).trimmed.nonEmpty ?? "calendar"
    let taken = listed.map { $0.name.lowercased() }
    return ([stem] + (2...Limits.calendarSources + 1).map { "\(stem)-\($0)" }).first {
      !taken.contains($0.lowercased())
    } ?? stem
  }
}

/// How a reading of a source came about, which decides what it says of the source's health.
package enum ReadingAttempt: Sendable {
  case usual
  /// The first after a start or a sleep, when the network is often not yet back. Its failure is not worth a popup.
  case afterAbsence
  /// Only the last good copy was read, so its success says nothing of the source.
  case copyOnly
}
