import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueTime

extension SourceStatus {
  func jsonView(in zone: Zone) -> Value {
    let source = source
    return Value.object(jsonMembers(of: settings)).adding([
      "name": name, "kind": kind, "source": place, "user": user.nonEmpty, "events": eventCount,
      "last-read": health.lastRead.map(zone.rfc3339), "error": health.failure.nonEmpty,
      "failing-since": health.failingSince.map(zone.rfc3339), "problems": health.problems,
      "calendars": calendars.map { calendar in
        Value.object(jsonMembers(of: calendar.settings)).adding([
          "name": source.name(of: calendar), "title": calendar.title, "events": calendar.eventCount,
        ])
      },
    ])
  }

  /// `read 4 min ago`, or since when and why it cannot be read.
  func stateInWords(_ time: TimeContext) -> String {
    guard let since = health.failingSince else {
      return health.lastRead.map { tr("read \(($0 - time.now).relative)") } ?? ""
    }
    return tr("failing since \(time.zone.brief(since, now: time.now)): \(tr(recorded: health.failure))")
  }

  private func jsonMembers(of settings: CalendarSettings) -> OptionalFields {
    [
      "mode": settings.mode ?? .on, "before": (settings.leads ?? [CalendarSettings.usualLead]).map { $0.spelling() },
      "nag": settings.nag?.spelling(), "app": settings.app ?? Key.defaultApp, "me": settings.ownAddresses,
      "phone": settings.goesToPhone,
    ]
  }
}

extension Table {
  /// A row for each source, and under it one for each of its calendars if it has several.
  init(_ statuses: [SourceStatus], _ time: TimeContext) {
    let columns: [Column] = [
      .init(title: tr("NAME"), isElastic: true), .init(title: tr("SOURCE"), isElastic: true),
      .init(title: tr("EVENTS")),
      .init(title: tr("REMINDERS"), isElastic: true), .init(title: tr("STATE"), isElastic: true),
    ]
    let rows = statuses.flatMap { status in
      let place =
        status.user.isEmpty ? status.place : tr("\(status.user) at \(status.place)", context: "a user and a server")
      let own = (status.calendars.count == 1 ? status.calendars[0].settings : status.settings).inWords
      let members = (status.calendars.count > 1 ? status.calendars : []).map { calendar in
        [status.source.name(of: calendar), "", "\(calendar.eventCount)", calendar.settings.inWords, ""]
      }
      return [[status.name, place, "\(status.eventCount)", own, status.stateInWords(time)]] + members
    }
    self.init(columns: columns, rows: rows)
  }
}

extension CalendarSettings {
  fileprivate var inWords: String {
    guard reminds else { return mode == .off ? tr("off") : tr("silent") }
    let parts = [
      tr("on"), leads.map { tr("\($0.map(\.abbreviated).inWords) before") },
      nag.map { tr("nags every \($0.abbreviated)") }, goesToPhone == true ? tr("marked for the phone") : nil,
      app.map { tr("as \($0)") },
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }
}
