internal import PopcueBasics
package import PopcueBus
package import PopcueModel
internal import PopcueSystem

/// The desktop's notification server, whichever program owns `org.freedesktop.Notifications` at the moment.
///
/// The service that makes these calls must own no window, or GNOME would credit every notification to that window.
package final class NotificationServer {
  package enum Event {
    case appeared(identity: String, ServerInformation)
    case vanished
    case notFound(isWorthRetrying: Bool)
    case signal(ServerSignal, popup: Int)
  }

  static let endpoint: Endpoint = Endpoint("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
  /// The error that Plasma gives for the same text twice within a second, even as an update.
  package static let repeatError: String = "org.freedesktop.Notifications.Error.ExcessNotificationGeneration"

  private static let patience: Span = .seconds(5)

  private let bus: Connection
  private let report: (Event) -> Void
  private var busID = ""
  /// The server's unique name. Calls go to that name, so that one server's popup id is never sent to its successor.
  private var owner: String?
  private var isIntroduced = false
  private var isSearching = false
  /// The calls about the server that await replies. The first asks who owns the name, and ``start()`` makes it.
  private var questionsInFlight = 1
  /// The handlers of ``whenKnown(_:)`` that are still waiting.
  private var enquirers: [() -> Void] = []
  /// The open popups that the scheduler would show again on another server.
  private var popupsThatComeBack: Set<Int> = []
  /// The popups that ``takeBackPopups()`` has closed, until the server signals their closing.
  private var takenBack: Set<Int> = []
  /// Counts calls of ``takeBackPopups()``, so that a popup whose `Notify` was in flight is taken back too.
  private var timesTakenBack = 0
  /// It is known by the time that the server is said to have appeared.
  package private(set) var environment: DesktopEnvironment?

  package init(bus: Connection, report: @escaping (Event) -> Void) {
    self.bus = bus
    self.report = report
  }

  package func start() {
    bus.subscribeToOwner(of: Self.endpoint.name)
    bus.subscribe("sender='\(Self.endpoint.name)',interface='\(Self.endpoint.interface)'")
    bus.call(Endpoint.bus.call("GetId")) { [unowned self] in busID = (try? $0.get().first?.string) ?? "" }
    bus.call(Endpoint.bus.call("GetNameOwner", .string(Self.endpoint.name))) { [unowned self] reply in
      questionsInFlight -= 1
      ownerChanged(to: try? reply.get().first?.string)
      if owner == nil, isSearching { find() }
    }
  }

  package func handle(_ message: Message) {
    if let (name, newOwner) = message.ownerChange, name == Self.endpoint.name {
      return ownerChanged(to: newOwner.nonEmpty)
    }
    // Checking the sender also drops GNOME's second copy of each signal.
    guard message.sender == owner, message.interface == Self.endpoint.interface, message.arguments.count == 2,
      let popup = message.arguments[0].integer
    else { return }
    let detail = message.arguments[1]
    let signal: ServerSignal? =
      switch message.member {
      case "ActionInvoked": detail.string.map { .actionInvoked(key: $0) }
      case "NotificationReplied": detail.string.map { .replied(text: $0) }
      case "ActivationToken": detail.string.map { .activationToken($0.shortened(toBytes: Limits.identifierBytes)) }
      case "NotificationClosed": detail.integer.map { .closed(reason: $0) }
      default: nil
      }
    if case .closed = signal {
      popupsThatComeBack.remove(popup)
      // The scheduler would take the closing of a popup that was taken back for its expiry, and not show it again.
      if takenBack.remove(popup) != nil { return }
    }
    if let signal { report(.signal(signal, popup: popup)) }
  }

  /// Calls `handler` once a server has introduced itself, or none could be found in a few seconds.
  package func whenKnown(_ handler: @escaping () -> Void) {
    guard !isIntroduced, bus.isConnected else { return handler() }
    enquirers.append(handler)
    if !isSearching { find() }
  }

  /// Calls the waiting handlers of ``whenKnown(_:)``, since no reply can come once the bus has ended.
  package func busEnded() {
    while !enquirers.isEmpty { enquirers.removeFirst()() }
  }

  /// Has the bus start a server if it knows of one. Some servers exit when idle, and come back this way.
  package func find() {
    guard !isIntroduced else { return }
    isSearching = true
    guard questionsInFlight == 0 else { return }
    if let owner { return introduce(owner) }
    let activation = Endpoint.bus.call("StartServiceByName", .string(Self.endpoint.name), .uint32(0))
    bus.call(activation, timeout: Self.patience) { [unowned self] reply in
      guard owner == nil else { return }
      if case .failure(let error) = reply, error.meansAbsent {
        giveUp(isWorthRetrying: false)
      } else {
        giveUp(isWorthRetrying: true)
      }
    }
  }

  package func notify(_ popup: Popup, then handler: @escaping (Result<Int, BusError>) -> Void) {
    let hints = Dictionary(popup.hints.compactMap { hint in hint.busValue.map { (hint.name, $0) } }) { $1 }
    let call = Self.endpoint.owned(by: owner ?? Self.endpoint.name).call(
      "Notify", .string(popup.appName), .uint32(UInt32(clamping: popup.replaces ?? 0)), .string(popup.icon),
      .string(popup.summary), .string(popup.body), .strings(popup.actions), .dictionary(hints), .int32(popup.timeout))
    bus.call(call) { [unowned self, timesTakenBack, owner] reply in
      handler(
        reply.flatMap { values in
          guard let id = values.first?.integer, UInt32(exactly: id) != nil else {
            return .failure(BusError(standard: "InvalidSignature", tr("it answered with something other than an id")))
          }
          takenBack.remove(id)
          guard popup.comesBack, owner == self.owner else { return .success(id) }
          if timesTakenBack == self.timesTakenBack { popupsThatComeBack.insert(id) } else { takeBack(id) }
          return .success(id)
        })
    }
  }

  package func close(_ popup: Int) {
    popupsThatComeBack.remove(popup)
    guard let owner else { return }
    bus.send(Self.endpoint.owned(by: owner).call("CloseNotification", .uint32(UInt32(clamping: popup))))
  }

  /// Closes the popups that are about to be shown anew, since the buttons of the old popups would do nothing.
  package func takeBackPopups() {
    timesTakenBack += 1
    // No real server holds more popups than this, and closing without limit would hold up the loop.
    for popup in popupsThatComeBack.sorted().suffix(1000) { takeBack(popup) }
    popupsThatComeBack = []
  }

  private func takeBack(_ popup: Int) {
    takenBack.insert(popup)
    close(popup)
  }

  private func ownerChanged(to newOwner: String?) {
    guard newOwner != owner || newOwner == nil else { return }
    let hadOwner = owner != nil
    owner = newOwner
    isIntroduced = false
    popupsThatComeBack = []
    takenBack = []
    if hadOwner || newOwner == nil { report(.vanished) }
    if let newOwner { introduce(newOwner) }
  }

  /// Asks a new server about itself. No popup is sent before its capabilities are known, since they tell whether text
  /// has to be escaped.
  private func introduce(_ name: String) {
    guard !isIntroduced else { return }
    let server = Self.endpoint.owned(by: name)
    var replies: [String: Connection.Reply] = [:]
    for member in ["GetCapabilities", "GetServerInformation"] {
      questionsInFlight += 1
      bus.call(server.call(member), timeout: Self.patience) { [unowned self] reply in
        questionsInFlight -= 1
        replies[member] = reply
        guard let capabilities = replies["GetCapabilities"], let details = replies["GetServerInformation"] else {
          return
        }
        guard owner == name else { return owner == nil && isSearching ? find() : () }
        guard let listed = try? capabilities.get() else { return giveUp(isWorthRetrying: true) }
        let texts = ((try? details.get()) ?? []).map { $0.string ?? "" } + ["", "", ""]
        var information = ServerInformation()
        information.name = texts[0]
        information.vendor = texts[1]
        information.version = texts[2]
        information.capabilities = listed.first?.elements?.prefix(100).compactMap(\.string) ?? []
        finishIntroducing(name, information)
      }
    }
  }

  /// Nor is a popup sent before it is known in which language to word it.
  private func finishIntroducing(_ name: String, _ information: ServerInformation) {
    questionsInFlight += 1
    DesktopEnvironment.find(on: bus) { [unowned self] found in
      questionsInFlight -= 1
      guard owner == name else { return owner == nil && isSearching ? find() : () }
      environment = found
      isIntroduced = true
      endSearch(.appeared(identity: "\(busID) \(name)", information))
    }
  }

  private func giveUp(isWorthRetrying: Bool) {
    endSearch(.notFound(isWorthRetrying: isWorthRetrying))
  }

  private func endSearch(_ event: Event) {
    isSearching = false
    report(event)
    while !enquirers.isEmpty { enquirers.removeFirst()() }
  }
}
