internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

/// Connects the dispatcher to the buses: it queues calls, finds out who is calling, and sends replies and signals.
final class BusFrontEnd {
  /// How long calls are served before the loop looks at anything else.
  private static let sliceTime: Span = .milliseconds(3)
  /// Past this many queued calls, reading the bus slows to the pace of serving, so that memory stays bounded.
  private static let mostQueuedCalls = 5000

  private let runner: TurnRunner
  private let sessions: Sessions
  private let vault: FileVault
  private let dispatcher: Dispatcher
  private let callers = BusClients()
  private let subscribing: Subscribing
  private let phoneCalls: PhoneCalls
  private let gate: SandboxGate

  init(
    runner: TurnRunner, sessions: Sessions, importer: Importer, vault: FileVault, locator: Locator,
    wakeTimer: WakeTimer,
    streams: Streams, transport: Transport, calendars: CalendarKeeper, status: StatusReporter, loop: EventLoop,
    quit: @escaping () -> Void
  ) {
    self.runner = runner
    self.sessions = sessions
    self.vault = vault
    dispatcher = Dispatcher(
      runner: runner, preparer: MachinePreparer(vault: vault, locator: locator, wakeTimer: wakeTimer))
    subscribing = Subscribing(runner: runner, streams: streams, transport: transport, loop: loop)
    phoneCalls = PhoneCalls(runner: runner, transport: transport)
    gate = SandboxGate(queue: dispatcher.queue, callers: callers)
    dispatcher.serveImporting(with: importer)
    dispatcher.servePush(with: subscribing, streams: streams)
    dispatcher.servePhone(with: phoneCalls)
    dispatcher.serveCalendars(with: CalendarCalls(keeper: calendars))
    dispatcher.serveService(status: status, sessions: sessions, quit: quit)
    streams.onChange = { [unowned self] in perform(.announce(app: $0)) }
    callers.onLeaving = { [unowned self] caller in
      // The caller's queued calls are served before it is forgotten.
      queue.append(for: caller.id) { [unowned self] in forget(caller) }
    }
  }

  private var queue: CallQueue { dispatcher.queue }
  private var waiting: WaitingCalls { dispatcher.waiting }

  var hasReadyCall: Bool { queue.hasReadyJob && runner.prepareForCall() }
  var hasUnfinishedWork: Bool { !queue.isEmpty || waiting.awaitWork }
  var isIdle: Bool { !hasUnfinishedWork && !waiting.awaitUser && subscribing.isIdle && phoneCalls.isIdle }

  func hasWaiter(for key: Key) -> Bool { waiting.hasWaiter(for: key) }

  // MARK: Calls

  func received(_ message: Message, from caller: BusClient) {
    let endpoint = Interface.endpoint
    // Clients ping to tell a busy service from a hung one, so a ping never waits in the queue.
    if message.member == "Ping" {
      caller.bus.send(message.reply())
    } else if message.member == "Introspect", let document = introspection(of: message.path, for: caller) {
      caller.bus.send(message.reply(.string(document)))
    } else if message.path == endpoint.path, [endpoint.interface, ""].contains(message.interface),
      dispatcher.serves(message.member)
    {
      gate.identify(caller)
      dispatcher.enqueue(message.member, envelope(of: message, from: caller))
      if queue.count > Self.mostQueuedCalls, runner.prepareForCall() { queue.runNext() }
    } else {
      let text = tr("\(message.path) has no method \(message.interface).\(message.member)")
      caller.bus.send(message.reply(error: BusError(standard: "UnknownMethod", text)))
    }
  }

  private func envelope(of message: Message, from client: BusClient) -> Envelope {
    Envelope(
      from: BusCaller(client: client, clients: callers, gate: gate, sessions: sessions, vault: vault),
      files: message.files, input: { try Value(busArguments: message.arguments) },
      reply: { result in
        switch result {
        case .success(let output): client.bus.send(message.reply(output.busValue))
        case .failure(let failure): client.bus.send(message.reply(error: BusError(failure)))
        }
      })
  }

  /// Serves queued calls until none is ready or `sliceTime` is over.
  func serveCalls() {
    let end = SystemClock.uptime + Self.sliceTime
    while queue.hasReadyJob, SystemClock.uptime < end, runner.prepareForCall() { queue.runNext() }
  }

  func left(_ caller: BusClient) {
    callers.left(caller)
  }

  func sessionEnded(_ session: BusSession) {
    callers.sessionEnded(session)
  }

  /// Tells the new scheduler of the attached clients, and refuses the waiting calls that it knows nothing of.
  func storeReopened() {
    for (caller, registration) in callers.registrations {
      runner.feed { try $0.clientAttached(caller.id, registration) }
    }
    waiting.storeChanged(refusingWith: .replaced) { key, mark in
      (try? runner.read { _, scheduler in try scheduler.awaitsAnswer(to: key, after: mark) }) == true
    }
  }

  // MARK: Effects

  /// Performs an effect that is for callers. ``EffectPerformer`` performs the others.
  func perform(_ effect: Effect) {
    switch effect {
    case .scheduleChanged(let changes): broadcast(Interface.rescheduled.message(changes))
    case .announce(let app): broadcast(Interface.updated.message(Key(app: app, id: "")))
    case .publish(let entry):
      broadcast(Interface.changed.message(entry.worded))
    case .offer(var response, let client):
      response.request?.removeSecrets()
      if isSandboxed(client) { response.request?.removeHostDetails() }
      send(Interface.responded, response, about: response.request, to: client)
    case .askToPresent(var showing, let client):
      showing.request.removeSecrets()
      if isSandboxed(client) { showing.request.removeHostDetails() }
      send(Interface.willPresent, showing, about: showing.request, to: client)
    default: break
    }
    waiting.note(effect)
  }

  private func isSandboxed(_ client: String) -> Bool { callers.caller(withID: client).map(gate.confines) == true }

  /// Sends a signal on every bus, but never on the connection for sandboxes, where each app would hear of the others.
  private func broadcast(_ signal: Message) {
    for session in sessions.all { session.bus.send(signal) }
  }

  private func send<Payload>(_ signal: Signal<Payload>, _ payload: Payload, about request: Request?, to client: String)
  {
    guard let caller = callers.caller(withID: client) else { return }
    if let request { vault.lendFiles(of: [request], to: caller.id) }
    caller.bus.send(signal.message(payload, to: caller.name))
  }

  private func forget(_ caller: BusClient) {
    waiting.callerLeft(caller.id)
    gate.forget(caller)
    vault.endLoans(to: caller.id)
    runner.feed { try $0.clientLeft(caller.id) }
  }

  private func introspection(of path: String, for caller: BusClient) -> String? {
    let own = Interface.endpoint.path
    if path == own {
      let signals =
        caller.callsSandboxName ? [Interface.responded.name, Interface.willPresent.name] : Interface.signalNames
      return Interface.introspection(
        methods: dispatcher.methodNames(forSandbox: caller.callsSandboxName), signals: signals)
    }
    let child = own.removingPrefix(path == "/" ? path : path + "/")?.pieces(separatedBy: "/").first
    return child.map { "<node><node name=\"\($0)\"/></node>\n" }
  }
}
