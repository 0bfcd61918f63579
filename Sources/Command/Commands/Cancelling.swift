import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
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
      status.calendars.contains { $0.settings.reminds && $0.settings.app ?? Key.defaultApp == app }
    }
    if isAll, addedCalendars.contains(where: remindsFromCalendars) {
      note(tr("the reminders that calendars have laid out stay. 'popcue calendar set NAME --silent' stops those."))
    }
    for id in tally.unknown {
      complain(explained(Failure(.unknownID, tr("nothing pending or shown has the id \(id.quoted)")), id: id))
    }
    return tally.unknown.isEmpty ? .done : .unknownID
  }
}
