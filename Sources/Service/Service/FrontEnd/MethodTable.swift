internal import PopcueBasics
internal import PopcueBus
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// What each method of the interface does.
final class MethodTable {
  typealias Handler = (Message, Caller) -> Void

  private let runner: TurnRunner
  private let sessions: Sessions
  private let queue: CallQueue
  private let gate: SandboxGate
  private var handlers: [String: Handler] = [:]

  init(
    runner: TurnRunner, sessions: Sessions, importer: Importer, vault: FileVault, status: StatusReporter,
    queue: CallQueue, callers: Callers, gate: SandboxGate, waiting: WaitingCalls, adding: Adding, ordering: Ordering,
    quit: @escaping () -> Void
  ) {
    self.runner = runner
    self.sessions = sessions
    self.queue = queue
    self.gate = gate

    serve(Interface.add, isRequest: true, adding.add)
    serve(Interface.addAll, isRequest: true) { try adding.addAll(call: $1) }
    serve(Interface.importRequests, isRequest: true) { _, call in
      try importer.importFile(call.message.file(named: "parcels", limit: Limits.importBytes)) { result in
        call.reply(result.map { count in .with { $0.count = count } })
      }
    }
    serve(Interface.sync, isRequest: true) { order, call in
      try require(!order.file.isEmpty, "'file' is missing")
      let hasParcels = call.message.files["parcels"] != nil
      let lines =
        try hasParcels
        ? call.message.file(named: "parcels", limit: Limits.importBytes) : .inMemory(order.encodedItems())
      importer.sync(order, lines: lines, then: call.reply)
    }
    serve(Interface.quiet) { change, call in
      let isChange = change != QuietChange()
      let status = try runner.turn(needsDisk: isChange) { try change.apply(to: $0, now: SystemClock.now) }
      if isChange { call.reply(status, syncedBy: runner) } else { call.reply(status) }
    }
    serve(Interface.cancel, ordering.cancel)
    serve(Interface.configureApp) { change, call in
      guard !change.forgets else { return try ordering.forget(change.app, call: call) }
      try runner.turn(needsDisk: true) { try change.apply(to: $0) }
      call.reply(Nothing(), syncedBy: runner)
    }
    serve(Interface.reschedule, isRequest: true, ordering.reschedule)
    serve(Interface.edit, isRequest: true, Editing(runner: runner, vault: vault, queue: queue).edit)
    write(Interface.respond) { try $0.respond($1) }
    write(Interface.setCategories) { try $0.change($1) }
    write(Interface.quickAction) { try $0.quickActionChosen($1.type, of: $1.app, activationToken: $1.activationToken) }

    addClientMethods(callers: callers, waiting: waiting)
    addLists(callers: callers, vault: vault)

    serve(Interface.status) { _, call in status.report(to: call.reply) }
    serve(Interface.join) { bus, call in
      try require(bus.address.hasPrefix("unix:"), "'address' must be that of a local bus")
      sessions.join(address: bus.address) { failure in
        if let failure { call.refuse(failure) } else { call.reply(Nothing()) }
      }
    }
    serve(Interface.quit) { _, call in
      call.reply(Nothing())
      quit()
    }
  }

  var names: [String] { Array(handlers.keys) }
  subscript(name: String) -> Handler? { handlers[name] }

  func addPushMethods(subscribing: Subscribing, streams: Streams) {
    serve(Interface.subscribe, isRequest: true, subscribing.subscribe)
    serve(Interface.register, subscribing.register)
    serve(Interface.unsubscribe, subscribing.unsubscribe)
    serve(Interface.listSubscriptions) { query, call in
      call.reply(Page(all: try streams.statuses().filter { query.app?.isSameID(as: $0.app) ?? true }))
    }
    serve(Interface.listExtensions) { [runner] query, call in
      // A window would draw cards by a service that has yet to hear of the lock.
      call.caller.session.whenLockIsKnown {
        let page = Result.of {
          let all = try runner.read { _, scheduler in try scheduler.extensions() }
          return Page(all: all.filter { query.app?.isSameID(as: $0.manifest.app) ?? true })
        }
        call.reply(page)
      }
    }
    write(Interface.configureExtension) {
      try $0.setExtension($1.id, isEnabled: $1.isEnabled, isExpanded: $1.isExpanded)
    }
    write(Interface.arrangeWidgets) { try $0.arrangeWidgets($1.ids) }
    write(Interface.reportExtension) { try $0.extensionReported($1.id, failure: $1.failure) }
  }

  /// An app has to be able to show something on a full disk, so none of these needs one.
  private func addClientMethods(callers: Callers, waiting: WaitingCalls) {
    serve(Interface.attach) { [runner] registration, call in
      try runner.turn(
        needsDisk: false, { try $0.clientAttached(call.caller.id, registration) },
        first: { callers.register(call.caller, as: registration) })
      call.reply(Nothing())
    }
    serve(Interface.present) { [runner] reply, call in
      try runner.turn(needsDisk: false) { try $0.appDecided(serial: reply.serial, reply.presentation) }
      call.reply(Nothing())
    }
    serve(Interface.finish) { [runner] reply, call in
      try runner.turn(needsDisk: false) { try $0.responseHandled(serial: reply.serial) }
      runner.afterSync { _ in call.reply(Nothing()) }
    }
    serve(Interface.authorize, isRequest: true) { [runner] request, call in
      try runner.turn(
        needsDisk: false, { try $0.authorize(request.app, for: request.permissions) },
        first: { app in
          if let app { return runner.afterSync { _ in call.reply(app) } }
          waiting.awaitPrompt(call, about: request.app)
          callers.follow(call.caller)
        })
    }
    serve(Interface.wait) { [runner] query, call in
      let key = Key(app: query.app ?? Key.defaultApp, id: try query.id.required("'id' is missing"))
      try runner.turn(
        needsDisk: false, { try $0.awaitAnswer(to: key, after: query.after.first.map { Int($0) }) },
        first: { entry, mark in
          if let entry, entry.endsWait { return call.reply(entry.worded) }
          waiting.awaitAnswer(call, to: key, after: mark)
          callers.follow(call.caller)
        })
    }
  }

  private func addLists(callers: Callers, vault: FileVault) {
    func handingOut<Item>(
      _ page: consuming Page<Item>, at request: WritableKeyPath<Item, Request>, from store: Store, to caller: Caller
    ) throws -> Page<Item> {
      var page = consume page
      var settings: [Identifier: Settings] = [:]
      for index in page.items.indices {
        try page.items[index][keyPath: request].prepareForCaller { app in
          let known = try settings[Identifier(app)] ?? store.app(app).settings
          settings[Identifier(app)] = known
          return known
        }
      }
      if callers.registrations[caller] != nil {
        vault.lendFiles(of: page.items.map { $0[keyPath: request] }, to: caller.id)
      }
      return page
    }
    list(Interface.listPending) { [runner] query, caller in
      try runner.read { store, _ in
        try handingOut(store.pendingPage(query, through: query.sieves()), at: \.request, from: store, to: caller)
      }
    }
    list(Interface.listDelivered) { [runner] query, caller in
      try runner.read { store, _ in
        try handingOut(store.deliveredPage(query, through: query.sieves()), at: \.request, from: store, to: caller)
      }
    }
    list(Interface.history) { [runner] query, _ in
      try runner.read { store, _ in try store.historyPage(query, through: query.sieves()).map(\.worded) }
    }
    list(Interface.listCategories) { [runner] query, _ in try runner.read { store, _ in try store.categoryPage(query) }
    }
    list(Interface.listApps) { [runner] query, _ in
      try runner.read { store, scheduler in
        try store.appPage(query).map { app in
          var status = try scheduler.status(of: app)
          (status.deliveredCount, status.newestDelivered) = try store.deliveredCount(app: app.id)
          return status
        }
      }
    }
  }

  // MARK: Kinds of method

  /// With `isRequest`, the caller's session becomes the one that gets the popups.
  private func serve<Input, Output>(
    _ method: Method<Input, Output>, isRequest: Bool = false, _ body: @escaping (Input, Call<Output>) throws -> Void
  ) {
    handlers[method.name] = { [sessions, queue, gate] message, caller in
      var call = Call<Output>(message: message, caller: caller, isConfined: gate.confines(caller))
      let input: Input
      do {
        input =
          try call.isConfined ? gate.admit(&call, to: method) : Input(arguments: message.arguments, strict: true)
      } catch {
        return call.refuse(Failure(error))
      }
      let run = { [call] in
        if let failure = Failure.catching({ try body(input, call) }) { call.refuse(failure) }
      }
      guard isRequest else { return run() }
      queue.hold(caller)
      sessions.noteRequest(from: caller.session) {
        queue.release(caller)
        run()
      }
    }
  }

  private func list<Item>(_ method: Method<Query, Page<Item>>, _ read: @escaping (Query, Caller) throws -> Page<Item>) {
    serve(method) { [runner] given, call in
      var query = given
      // What a sandbox may not see is taken out of the reply alone.
      query.isPacked = !call.isConfined && call.message.files[Interface.packedFile] != nil
      if query.isPacked || !query.search.isEmpty { runner.cache.widen() }
      var page = try read(query, call.caller)
      if query.isPacked {
        try page.pack(into: call.message.file(named: Interface.packedFile, limit: Limits.importBytes))
      }
      call.reply(page)
    }
  }

  private func write<Input>(
    _ method: Method<Input, Nothing>, _ body: @escaping (borrowing Events, Input) throws -> Void
  ) {
    serve(method) { [runner] input, call in
      try runner.turn(needsDisk: true) { try body($0, input) }
      call.reply(Nothing(), syncedBy: runner)
    }
  }
}
