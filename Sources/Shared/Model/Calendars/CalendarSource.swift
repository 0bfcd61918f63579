package import PopcueBasics

/// A place that holds calendars: a file, a folder, a feed, a CalDAV account or the desktop.
///
/// A source holds secrets, so callers get only its ``SourceStatus``.
package struct CalendarSource: Record {
  package enum Kind: String, NamedCase {
    case file, folder, feed, caldav, desktop
    /// An address on the web that has yet to prove a feed or an account.
    case web

    package var isOnDisk: Bool { self == .file || self == .folder }
    package var isOnWeb: Bool { !isOnDisk && self != .desktop }
  }

  /// The address of evolution-data-server's calendars.
  package static let desktopAddress: String = "desktop"

  package var id: SourceID = ""
  package var name: String = ""
  package var kind: Kind = .file
  /// An absolute path, or a URL. Whoever knows a feed's URL can read the feed, so that is a secret.
  package var address: String = ""
  package var access: ServerAccess = ServerAccess()
  package var settings: CalendarSettings = CalendarSettings()
  package var calendars: [SourceCalendar] = []
  /// The calendars with settings of their own that the source no longer lists. They may come back.
  package var absentCalendars: [SourceCalendar] = []
  /// The file may be deleted without that being a failure, as an invitation from a mail is.
  package var mayVanish: Bool = false
  /// The source is gone for callers, and is stored only until its events have been taken away.
  package var isRemoved: Bool = false
  package var health: SourceHealth = SourceHealth()

  package init() {}

  /// A new source. `address` is an absolute path, a URL or `desktop`. Its first reading settles its kind.
  package init(address: String) throws {
    id = SourceID(randomLetters(12))
    if address == Self.desktopAddress || address.isAbsolutePath {
      try Limits.check(exact: address, tr("the path"), bytes: Limits.titleBytes)
      kind = address.isAbsolutePath ? .file : .desktop
      self.address = address
      return
    }
    let parts = address.trimmed.splitOnce(at: ":")
    let isWebcal = ["webcal", "webcals"].contains(parts?.head.lowercased())
    kind = isWebcal ? .feed : .web
    self.address = try WebAddress(isWebcal ? "https:" + (parts?.tail ?? "") : address.trimmed).text
  }

  /// As much of the address as may be shown: a path, or a server's host.
  package var place: String { kind.isOnWeb ? (try? WebAddress(address).host) ?? "" : address }

  /// When a popup has to say that the source keeps failing, unless one has or the source is off.
  package var reportDate: Instant? {
    health.wasReported || settings.mode == .off ? nil : health.failingSince.map { $0 + .days(1) }
  }

  /// The calendar with this id, even if the source has stopped listing it.
  package func knownCalendar(_ id: CalendarID) -> SourceCalendar? {
    (calendars + absentCalendars).first { $0.id == id }
  }

  /// The settings that hold for one of the source's calendars.
  package func settings(of calendar: SourceCalendar) -> CalendarSettings {
    var merged = (try? settings.overlaid(by: calendar.settings)) ?? settings
    if settings.mode == .off { merged.mode = .off }
    return merged
  }

  /// `work` for a source's only calendar, and otherwise `work/Team`.
  package func name(of calendar: SourceCalendar) -> String {
    calendars.count == 1 ? name : "\(name)/\(calendar.title)"
  }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("name", &name)
    field.always("kind", &kind)
    field("address", &address)
    field("access", &access, default: ServerAccess())
    settings.map(&field)
    field("calendars", &calendars)
    field("absent-calendars", &absentCalendars)
    field("may-vanish", &mayVanish)
    field("removed", &isRemoved)
    health.map(&field)
  }

  package static func check(name: String) throws {
    try Limits.check(exact: name, tr("the calendar's name"), bytes: Limits.calendarNameBytes)
    try require(!name.trimmed.isEmpty && !name.contains("/"), tr("a calendar's name cannot be empty or have a '/'"))
  }
}

/// One calendar of a source.
package struct SourceCalendar: Record {
  package var id: CalendarID = ""
  /// No two calendars of a source have the same title.
  package var title: String = ""
  package var settings: CalendarSettings = CalendarSettings()
  /// How many events and tasks it holds, past ones too. One that repeats counts once.
  package var eventCount: Int = 0
  /// Why the latest reading left the calendar's reminders as they were.
  package var fault: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("title", &title)
    settings.map(&field)
    field("events", &eventCount)
    field("fault", &fault)
  }
}

/// How the readings of a source have gone.
package struct SourceHealth: Record {
  /// When the source was last read without a failure.
  package var lastRead: Instant?
  /// Why the latest reading failed.
  package var failure: String = ""
  /// The failure is that the server has refused the login.
  package var needsLogin: Bool = false
  package var failingSince: Instant?
  /// A popup has told of this run of failures.
  package var wasReported: Bool = false
  /// The first few events and files that could not be used as they are, each with the reason.
  package var problems: [String] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("last-read", &lastRead)
    field("failure", &failure)
    field("needs-login", &needsLogin)
    field("failing-since", &failingSince)
    field("reported", &wasReported)
    field("problems", &problems)
  }
}

extension Failure {
  /// The failure of a reading, saying which source it is about unless it does so already.
  package func about(_ source: CalendarSource) -> Failure {
    source.kind == .desktop || message.contains(source.place.quoted) ? self : at(source.place.quoted)
  }
}
