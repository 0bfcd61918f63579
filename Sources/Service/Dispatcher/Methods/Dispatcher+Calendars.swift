internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueWire

// The methods about calendars that need no reading of one. The service adds the others.
extension Dispatcher {
  func serveCalendars() {
    serve(Interface.listCalendars, sandbox: .closed) { [runner] _, call in
      call.reply(Page(all: try runner.read { $1.calendarSources.filter { !$0.isRemoved }.map(SourceStatus.init) }))
    }
    serve(Interface.listEvents, sandbox: .closed) { [runner] query, call in
      call.reply(
        try runner.read { store, scheduler in
          try store.eventPage(query).map { event in
            let source = scheduler.calendarSources.first { $0.id == event.source }
            return source.map { event.described(by: $0, in: scheduler.zone) } ?? event
          }
        })
    }
    serveInOneTurn(Interface.markJoined, sandbox: .closed) { try $0.joined($1.id.required(tr("'id' is missing"))) }
  }
}
