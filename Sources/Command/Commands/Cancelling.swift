import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueWire

extension Context {
  func cancel() throws -> ExitStatus {
    let list = try options.listName
    let isAll = options.has(.all)
    try require(isAll == operands.isEmpty, tr("give either ids or --all. Usage: popcue cancel ID... | --all"))
    try require(isAll || list == nil, tr("--list goes with --all"))
    guard !options.has(.missed) else { return try clearMissed() }
    if isAll { mentionUnknownList() }
    var selection = Selection()
    (selection.app, selection.ids, selection.isAll, selection.list) = (app, operands.map { RequestID($0) }, isAll, list)
    var tally = try client.call(Interface.cancel, selection)
    for id in tally.unknown {
      guard let chosen = chooseByTitle(id) else { continue }
      tally.count += try client.call(Interface.cancel, Selection(Key(app: app, id: chosen))).count
      tally.unknown.removeAll { $0 == id }
    }
    try printIfJSON(["cancelled": tally.count, "unknown": tally.unknown])
    if tally.count > 0 || isAll {
      say(
        tr(tally.count, one: "cancelled \(tally.count) notification", other: "cancelled \(tally.count) notifications"))
    }
    if isAll, list == nil { try mentionOtherApps { tr("other apps keep theirs; --app reaches them: \($0)") } }
    let remindsFromCalendars = { (status: SourceStatus) in
      status.calendars.contains { $0.settings.reminds && $0.settings.app ?? Key.defaultApp == app }
    }
    if isAll, list == nil, addedCalendars.contains(where: remindsFromCalendars) {
      note(tr("the reminders that calendars have laid out stay. 'popcue calendar set NAME --silent' stops those."))
    }
    for id in tally.unknown {
      complain(explained(Failure(.unknownID, tr("nothing pending or shown has the id \(id.quoted)")), id: id))
    }
    return tally.unknown.isEmpty ? .done : .unknownID
  }
}
