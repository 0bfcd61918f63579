internal import PopcueBasics
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

// The methods that need more than a scheduler, so that only the real service has them.
extension Dispatcher {
  func serveImporting(with importer: Importer) {
    serve(Interface.importRequests, sandbox: .closed) { _, call in
      try importer.importFile(call.file(named: "parcels", limit: Limits.importBytes)) { result in
        call.reply(result.map { count in .with { $0.count = count } })
      }
    }
    serve(Interface.sync, sandbox: .closed) { order, call in
      try require(!order.file.isEmpty, tr("'file' is missing"))
      let hasParcels = call.files["parcels"] != nil
      let lines =
        try hasParcels ? call.file(named: "parcels", limit: Limits.importBytes) : .inMemory(order.encodedItems())
      importer.sync(order, lines: lines, then: call.reply)
    }
  }

  func servePush(with subscribing: Subscribing, streams: Streams) {
    serve(Interface.subscribe, sandbox: .closed, subscribing.subscribe)
    serve(Interface.register, sandbox: .closed, subscribing.register)
    serve(Interface.unsubscribe, sandbox: .closed, subscribing.unsubscribe)
    serve(Interface.listSubscriptions, sandbox: .closed) { query, call in
      call.reply(Page(all: try streams.statuses().filter { query.app == nil || query.app == $0.app }))
    }
  }

  func servePhone(with calls: PhoneCalls) {
    serve(Interface.pairPhone, sandbox: .closed, calls.pair)
    serve(Interface.phone, sandbox: .closed, calls.change)
    serve(Interface.phoneCode, sandbox: .closed, calls.drawCode)
  }

  func serveCalendars(with calls: CalendarCalls) {
    serve(Interface.addCalendar, sandbox: .closed, calls.add)
    serve(Interface.changeCalendar, sandbox: .closed, calls.change)
    serve(Interface.refreshCalendars, sandbox: .closed, calls.refresh)
    serve(Interface.removeCalendar, sandbox: .closed, calls.remove)
  }

  func serveService(status: StatusReporter, sessions: Sessions, quit: @escaping () -> Void) {
    serve(Interface.status, sandbox: .open(admit: { _, _ in }, conceal: { $0.removeHostDetails() })) { _, call in
      status.report(to: call.reply)
    }
    serve(Interface.join, sandbox: .closed) { bus, call in
      try require(bus.address.hasPrefix("unix:"), tr("'address' must be that of a local bus"))
      sessions.join(address: bus.address) { failure in
        if let failure { call.refuse(failure) } else { call.reply(Nothing()) }
      }
    }
    serve(Interface.quit, sandbox: .closed) { _, call in
      call.reply(Nothing())
      quit()
    }
  }
}

extension SyncOrder {
  /// Encodes the requests that came in the call itself as the lines of a synced file. A request's place in the list is
  /// its line number, and its fields stand for the line's text.
  fileprivate func encodedItems() throws -> [UInt8] {
    try requests.required(tr("'requests' is missing")).enumerated().flatMap { index, given in
      var dates = Schedule()
      dates.takeDates(of: given.schedule)
      var item = ImportItem()
      item.line = index + 1
      item.pending = .with { $0.request = given }
      item.pending?.request.becomeLine(of: file, text: given.value.json, timeText: dates.value.json)
      return item.cbor
    }
  }
}
