import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueWire

extension Context {
  func cancel() throws -> ExitStatus {
    let isAll = options.has(.all)
    try require(isAll == operands.isEmpty, tr("give either ids or --all. Usage: popcue cancel ID... | --all"))
    let tally = try client.call(
      Interface.cancel,
      .with {
        $0.app = app
        $0.ids = operands.map { RequestID($0) }
        $0.isAll = isAll
      })
    try printIfJSON(["cancelled": tally.count, "unknown": tally.unknown])
    if tally.count > 0 || isAll {
      say(
        tr(tally.count, one: "cancelled \(tally.count) notification", other: "cancelled \(tally.count) notifications"))
    }
    if isAll { try mentionOtherApps { tr("other apps keep theirs; --app reaches them: \($0)") } }
    let remindsFromCalendars = { (status: SourceStatus) in
      status.calendars.contains { $0.settings.mode ?? .on == .on && $0.settings.app ?? Key.defaultApp == app }
    }
    // Only a user who has calendars has copies of them, so nobody else pays for the call.
    if isAll, !Files.names(in: DataFolder().calendars).isEmpty,
      (try? client.calendarSources())?.contains(where: remindsFromCalendars) == true
    {
      note(tr("the reminders that calendars have laid out stay. 'popcue calendar set NAME --silent' stops those."))
    }
    for id in tally.unknown {
      complain(explained(Failure(.unknownID, tr("nothing pending or shown has the id \(id.quoted)")), id: id))
    }
    return tally.unknown.isEmpty ? .done : .unknownID
  }
}
