internal import PopcueBus
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcuePopup
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

// The D-Bus interface.
extension Service {
  func answer(_ message: Message) {
    guard callers.heldBack[message.sender] == nil else {
      return callers.heldBack[message.sender, default: []].append(message)
    }
    let endpoint = Interface.endpoint
    if message.member == "Introspect", let document = introspection(of: message.path) {
      bus.send(message.reply(.string(document)))
    } else if message.member == "Ping" {
      bus.send(message.reply())
    } else if message.path == endpoint.path, [endpoint.interface, ""].contains(message.interface),
      let method = methods[message.member]
    {
      method(message)
    } else {
      let text = "\(message.path) has no method \(message.interface).\(message.member)"
      bus.send(message.reply(error: BusError(standard: "UnknownMethod", text)))
    }
  }

  func makeMethods() -> [String: (Message) -> Void] {
    var table: [String: (Message) -> Void] = [:]
    func serve<Input, Output>(
      _ method: Method<Input, Output>, _ body: @escaping (Service, Input, Call<Output>) throws -> Void
    ) {
      table[method.name] = { [unowned self] message in
        let call = Call<Output>(message: message, bus: bus)
        do {
          try body(self, Input(arguments: message.arguments, strict: true), call)
        } catch {
          call.refuse(Failure(error))
          if store.isDamaged { stop(.finished) }
        }
      }
    }
    func reading<Input, Output>(_ method: Method<Input, Output>, _ read: @escaping (Service, Input) throws -> Output) {
      serve(method) { service, input, call in call.reply(try read(service, input)) }
    }
    func writing<Input, Output>(
      _ method: Method<Input, Output>, _ write: @escaping (borrowing Events, Input) throws -> Output
    ) {
      serve(method) { service, input, call in
        call.reply(try service.turn { try write($0, input) }, after: service.syncs)
      }
    }
    func ordering<Input>(_ method: Method<Input, Nothing>, _ write: @escaping (borrowing Events, Input) throws -> Void)
    {
      writing(method) { scheduler, input in
        try write(scheduler, input)
        return Nothing()
      }
    }

    serve(Interface.add) { try $0.add($1, call: $2) }
    serve(Interface.addAll) { try $0.addAll(call: $2) }
    serve(Interface.importRequests) { try $0.importItems(call: $2) }
    serve(Interface.wait) { try $0.wait(for: $1, call: $2) }
    serve(Interface.authorize) { try $0.authorize($1, call: $2) }
    serve(Interface.attach) { service, registration, call in
      service.follow(call.message.sender)
      try service.turn { try $0.clientAttached(call.message.sender, registration) }
      call.reply(Nothing())
    }
    serve(Interface.quit) { service, _, call in
      call.reply(Nothing())
      service.stop(.finished)
    }

    serve(Interface.cancel) { try $0.cancel($1, call: $2) }
    serve(Interface.configureApp) { service, change, call in
      guard !change.forgets else {
        return try service.withdraw({ try $0.forget(change.app) }, call: call) { _ in Nothing() }
      }
      try service.turn { try change.apply(to: $0) }
      call.reply(Nothing(), after: service.syncs)
    }
    writing(Interface.reschedule) { try $1.apply(to: $0) }
    ordering(Interface.respond) { try $0.respond($1) }
    ordering(Interface.setCategories) { try $0.change($1) }
    ordering(Interface.quickAction) {
      try $0.quickActionChosen($1.type, of: $1.app, activationToken: $1.activationToken)
    }
    ordering(Interface.present) { try $0.appDecided(serial: $1.serial, $1.presentation) }
    ordering(Interface.finish) { try $0.responseHandled(serial: $1.serial) }

    reading(Interface.listPending) { try $0.store.pendingPage($1) }
    reading(Interface.listDelivered) { try $0.store.deliveredPage($1) }
    reading(Interface.history) { try $0.store.historyPage($1).map(\.worded) }
    reading(Interface.listCategories) { try $0.store.categoryPage($1) }
    reading(Interface.listApps) { service, query in
      try service.store.appPage(query).map(service.scheduler.status)
    }
    serve(Interface.status) { service, _, call in
      service.server.whenKnown { [unowned service] in call.reply(service.status) }
    }
    return table
  }

  private func cancel(_ selection: Selection, call: Call<Tally>) throws {
    guard !selection.isAll else {
      return try withdraw(
        {
          try $0.cancelAll(
            app: selection.app, pending: selection.includesPending, delivered: selection.includesDelivered)
        }, call: call
      ) { count in .with { $0.count = count } }
    }
    var tally = Tally()
    try turn { try selection.cancel(selection.keys, in: $0, adding: &tally) }
    call.reply(tally, after: syncs)
  }

  private func withdraw<Output>(
    _ begin: (borrowing Events) throws -> Int, call: Call<Output>, output: @escaping (Int) -> Output
  ) throws {
    let number = try turn(begin)
    let sender = call.message.sender
    callers.heldBack[sender] = []
    callers.withdrawals[number] = { [unowned self] count in
      call.reply(output(count), after: syncs)
      for message in callers.heldBack.removeValue(forKey: sender) ?? [] { answer(message) }
    }
  }

  private func wait(for query: Query, call: Call<HistoryEntry>) throws {
    guard let id = query.id else { throw Failure(.invalid, "'id' is missing") }
    let key = Key(app: query.app ?? Key.defaultApp, id: id)
    let mark = query.after.first.map { Int($0) }
    try turn(
      { try $0.awaitAnswer(to: key, after: mark) },
      first: { entry, mark in
        if let entry, entry.endsWait { return call.reply(entry.worded) }
        callers.waits.append(Callers.Wait(call: call, key: key, mark: mark))
        follow(call.message.sender)
      })
  }

  private func authorize(_ request: AuthorizationRequest, call: Call<App>) throws {
    try turn(
      { try $0.authorize(request.app, for: request.permissions) },
      first: { app in
        if let app { return call.reply(app, after: syncs) }
        callers.prompts.append((request.app, call))
        follow(call.message.sender)
      })
  }

  private var status: ServiceStatus {
    var status = ServiceStatus()
    (status.version, status.processID, status.executable) = (popcueVersion, ThisProcess.id, lifetime.executable)
    (status.isHosted, status.store, status.isLocked) = (host.isHosted, host.folder.store, scheduler.isLocked)
    status.storeProblem = storeProblem?.description ?? ""
    status.pendingCount = (try? store.pendingCount()) ?? 0
    status.abilities = ["windows": machine.hasWindows]
    guard let traits = scheduler.server else { return status }
    status.server = traits.information
    status.buttonLimit = traits.buttonLimit == .max ? nil : traits.buttonLimit
    status.abilities.merge([
      "buttons": traits.buttonLimit > 0, "reply": traits.hasReplyField, "markup": traits.parsesMarkup,
      "action-icons": traits.drawsActionIcons, "sound": traits.playsSound || SoundPlayer.isAvailable,
    ]) { $1 }
    return status
  }

  private func introspection(of path: String) -> String? {
    let own = Interface.endpoint.path
    guard path != own else { return Interface.introspection(methods: Array(methods.keys)) }
    let child = own.removingPrefix(path == "/" ? path : path + "/")?.pieces(separatedBy: "/").first
    return child.map { "<node><node name=\"\($0)\"/></node>\n" }
  }
}
