internal import PopcueBasics
internal import PopcueBus
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// The thread behind a ``Session``: it sends calls in order, and sends them again if the service goes.
final class SessionThread {
  enum Order: Sendable {
    case send(QueuedCall)
    case sendFirst(QueuedCall)
    case register(ClientRegistration)
    case use(Finder)
    case stopFollowing
    /// Called with false on each completion, and with true once nothing is left.
    case drain(@Sendable (Bool) -> Void)
  }

  private final class Flight {
    var call: QueuedCall
    var reply: Connection.Reply?
    /// For a lingering call: the service is known to have taken it, so its silence from now on is no fault.
    var isTaken = false

    init(_ call: QueuedCall) { self.call = call }
  }

  /// Some buses allow only 128 calls in flight.
  private static let mostFlights = 32
  /// Long enough for a service that is taking over to do so before this starts another.
  private static let firstPause: Span = .milliseconds(300)

  private let orders: Mailbox<Order>
  private var rules: [String]
  private let report: (Session.Event) -> Void
  private var finder: Finder
  private var registration: ClientRegistration?
  private var queue: ArraySlice<QueuedCall> = []
  private var flights: [Flight] = []
  private var lingering: [Flight] = []
  private var drains: [(Bool) -> Void] = []

  private var bus: Connection?
  private var liveness: Liveness?
  /// Calls were given up unsent, and one of them may have been a registration.
  private var needsAttaching = false
  /// Calls go to the unique name, so that none can reach a successor ahead of an earlier one that is sent again.
  private var service = ""
  private var serviceName = ""
  /// The service holds this process to its rules for sandboxes.
  private var isSandboxed = false
  private var isServiceLeaving = false
  private var pause = firstPause
  private var nextConnection: Span = .zero

  init(orders: Mailbox<Order>, rules: [String], finder: Finder, report: @escaping (Session.Event) -> Void) {
    self.finder = finder
    self.orders = orders
    self.rules = rules
    self.report = report
  }

  func run() {
    while true {
      takeOrders()
      if bus == nil, !queue.isEmpty || (wantsSignals && SystemClock.uptime >= nextConnection) { connect() }
      if needsAttaching, liveness?.isSilent == false { attach() }
      sendQueued()
      if let liveness, liveness.isLost(whileWaiting: awaitsService) { giveUp(with: liveness.diagnosis()) }
      if queue.isEmpty, flights.isEmpty { while let drained = drains.popLast() { drained(true) } }
      if let bus {
        bus.wait(orFor: [orders.descriptor], until: liveness?.nextCheck)
        land(from: bus)
      } else if queue.isEmpty {
        awaitReadiness(reading: [orders.descriptor], timeout: wantsSignals ? nextConnection - SystemClock.uptime : nil)
      }
    }
  }

  private var wantsSignals: Bool {
    !rules.isEmpty || registration?.isListening == true || registration?.takesQuickActions == true
  }

  private var awaitsService: Bool { !flights.isEmpty || lingering.contains { !$0.isTaken } }

  private func takeOrders() {
    for order in orders.takeAll() {
      switch order {
      case .send(let call): queue.append(call)
      case .sendFirst(let call): queue.insert(call, at: queue.startIndex)
      case .register(let registration): self.registration = registration
      case .use(let finder): self.finder = finder
      case .stopFollowing: rules = []
      case .drain(let drained): drains.append(drained)
      }
    }
  }

  private func connect() {
    defer {
      nextConnection = SystemClock.uptime + pause
      pause = min(pause * 2, .seconds(30))
    }
    do {
      let (bus, name) = try finder.route()
      bus.subscribeToOwner(of: name)
      for rule in rules { bus.subscribe(rule) }
      // If it has gone again, the first call fails and is sent once more.
      let owner = try? bus.call(Endpoint.bus.call("GetNameOwner", .string(name))).first?.string
      self.bus = bus
      service = owner ?? name
      serviceName = name
      isSandboxed = Environment.isInFlatpak && (name == Interface.sandboxName || !DataFolder().isInUse)
      isServiceLeaving = owner == nil
      bus.onMessage = { [unowned self] in received($0) }
      liveness = Liveness(of: service, on: bus)
      attach()
      pause = Self.firstPause
      report(.connected)
      takeOrders()
      if owner == nil { disconnect() }
    } catch {
      while let call = queue.popFirst() {
        if error is NoBus, let instead = call.withoutBus {
          instead()
        } else {
          call.complete(.failure(Failure(error)))
        }
        for drain in drains { drain(false) }
      }
    }
  }

  private func attach() {
    needsAttaching = false
    guard var message = registration?.message(isSandboxed: isSandboxed) else { return }
    message.destination = service
    bus?.send(message)
  }

  private func received(_ message: Message) {
    if let (name, owner) = message.ownerChange, name == serviceName, owner != service {
      isServiceLeaving = true
    } else if message.kind == .signal, message.sender == service {
      report(.signal(message))
    }
  }

  private func sendQueued() {
    while let bus, !isServiceLeaving, flights.count < Self.mostFlights, flights.last?.call.pace != .alone,
      var call = nextCall(canCombine: bus.canPassFiles && !isSandboxed)
    {
      do {
        var message = try call.message(isSandboxed)
        message.destination = service
        call.retries.noteSending()
        let flight = Flight(call)
        bus.call(message, timeout: nil) { [weak liveness] reply in
          flight.reply = reply
          flight.call.retries.noteReply()
          liveness?.heard()
        }
        if call.pace == .lingering {
          lingering.append(flight)
          liveness?.ping { flight.isTaken = true }
        } else {
          flights.append(flight)
        }
      } catch {
        call.complete(.failure(Failure(error)))
      }
    }
  }

  private func nextCall(canCombine: Bool) -> QueuedCall? {
    let additions = queue.prefix(Limits.requestsAtOnce).prefix { $0.addition != nil }
    // While the service is busy, waiting lets more requests gather. It also keeps few descriptors in flight.
    if !additions.isEmpty, flights.count >= 4 { return nil }
    guard canCombine, additions.count > 1 else { return queue.popFirst() }
    defer { queue = queue.dropFirst(additions.count) }
    return QueuedCall(combining: Array(additions))
  }

  private func land(from bus: Connection) {
    while let flight = flights.first, complete(flight) { flights.removeFirst() }
    lingering.removeAll(where: complete)
    if queue.isEmpty { queue = [] }
    let isLost = (flights.prefix(1) + lingering).contains { $0.reply != nil }
    // A service that has given up its name still answers the calls that it has taken.
    if isLost || !bus.isConnected || (isServiceLeaving && flights.isEmpty) { disconnect() }
  }

  /// Returns false if there is no reply yet, or the call is to be sent again.
  private func complete(_ flight: Flight) -> Bool {
    guard let reply = flight.reply else { return false }
    if case .failure(let error) = reply, flight.call.retries.allowAnother(after: error) {
      return false
    }
    flight.call.complete(reply.mapError(\.failure))
    for drain in drains { drain(false) }
    return true
  }

  /// Fails what waits on a stopped or hung service. The connection stays, so that responses and answers still come if
  /// the service goes on.
  private func giveUp(with failure: Failure) {
    let sent = flights + lingering.filter { !$0.isTaken }
    let unsent = queue
    needsAttaching = needsAttaching || !unsent.isEmpty
    flights = []
    lingering.removeAll { !$0.isTaken }
    queue = []
    for flight in sent { flight.call.complete(flight.reply?.mapError(\.failure) ?? .failure(failure)) }
    for call in unsent { call.complete(.failure(failure)) }
  }

  private func disconnect() {
    let unfinished = (lingering + flights).filter { flight in
      if flight.call.retries.allowAnother(after: .disconnected) { return true }
      flight.call.complete((flight.reply ?? .failure(.disconnected)).mapError(\.failure))
      return false
    }
    queue.insert(contentsOf: unfinished.map(\.call), at: queue.startIndex)
    bus?.close()
    bus = nil
    liveness = nil
    flights = []
    lingering = []
    nextConnection = SystemClock.uptime + Self.firstPause
  }
}
