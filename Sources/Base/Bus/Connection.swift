internal import CPopcueDBus
package import PopcueBasics
internal import PopcueSystem

/// A private connection to a bus, for use from one thread at a time.
///
/// It is built on libdbus, with which a program that makes one call starts sooner than with GDBus. libdbus aborts on
/// invalid input, so this module validates first. Its shared connections are not used, since they end the process on a
/// disconnect and may launch a bus.
///
/// Nothing blocks except connecting, passing a file just after that, and the calls that say so. The owner watches
/// ``descriptor`` and ``nextDeadline``, and calls ``pump()``, from which every handler runs.
package final class Connection {
  package typealias Reply = Result<[BusValue], BusError>

  private struct PendingCall {
    var deadline: Span?
    var handler: (Reply) -> Void
  }

  private static let handshakeTime: Span = .seconds(5)

  package let address: String
  package let descriptor: Int32
  /// Receives calls and signals.
  package var onMessage: (Message) -> Void = { _ in }
  package var onDisconnect: () -> Void = {}
  package private(set) var isConnected: Bool = true
  /// Known once the bus has answered the first message.
  package private(set) var uniqueName: String = ""

  private let raw: OpaquePointer
  private var calls: [UInt32: PendingCall] = [:]
  private var unsent: [(Reply) -> Void] = []

  package init(address: String) throws(BusError) {
    // Other transports start programs, and `autolaunch:` would leave a stray bus behind.
    guard address.split(separator: ";").allSatisfy({ $0.hasPrefix("unix:") || $0.hasPrefix("tcp:") }) else {
      throw BusError(standard: "BadAddress", tr("\(address.quoted) is not the address of a running bus"))
    }
    dbus_connection_set_change_sigpipe(0)
    var error = DBusError()
    dbus_error_init(&error)
    defer { dbus_error_free(&error) }
    guard let raw = dbus_connection_open_private(address, &error) else {
      throw BusError(name: String(cString: error.name), String(cString: error.message))
    }
    var descriptor: Int32 = -1
    dbus_connection_get_socket(raw, &descriptor)
    self.raw = raw
    self.address = address
    self.descriptor = descriptor
    try shakeHands { dbus_connection_get_is_authenticated(raw) != 0 }
    // Not waiting for the answer saves a round trip, but Flatpak's proxy may misnumber its reply to a call that follows.
    let hello = Endpoint.bus.call("Hello")
    if Environment.isInFlatpak {
      uniqueName = try call(hello, timeout: Self.handshakeTime).first?.string ?? ""
    } else {
      call(hello) { [unowned self] in uniqueName = (try? $0.get().first?.string) ?? "" }
    }
  }

  deinit {
    dbus_connection_close(raw)
    dbus_connection_unref(raw)
  }

  /// Hangs up, and lets go of the handlers without running them.
  package func close() {
    dbus_connection_close(raw)
    isConnected = false
    calls = [:]
    unsent = []
    onMessage = { _ in }
    onDisconnect = {}
  }

  /// The socket should also be watched for room to write.
  package var hasOutput: Bool { dbus_connection_has_messages_to_send(raw) != 0 }

  /// The uptime at which ``pump()`` has work even if the socket is quiet.
  package var nextDeadline: Span? {
    // libdbus closes the socket as soon as a write fails, so there is nothing left to watch.
    guard unsent.isEmpty, !hasInput, !isConnected || dbus_connection_get_is_connected(raw) != 0 else { return .zero }
    return calls.values.lazy.compactMap(\.deadline).min()
  }

  /// Sends without asking for a reply.
  package func send(_ message: Message) {
    var message = message
    message.expectsReply = false
    _ = enqueue(message)
  }

  package func call(_ message: Message, timeout: Span? = .seconds(25), then handler: @escaping (Reply) -> Void) {
    guard let serial = enqueue(message) else { return unsent.append(handler) }
    calls[serial] = PendingCall(deadline: timeout.map { SystemClock.uptime + $0 }, handler: handler)
  }

  /// Blocks until the reply comes. Other messages are handled meanwhile.
  @discardableResult
  package func call(_ message: Message, timeout: Span? = .seconds(25)) throws(BusError) -> [BusValue] {
    var reply: Reply?
    call(message, timeout: timeout) { reply = $0 }
    while true {
      if let reply { return try reply.get() }
      wait()
    }
  }

  /// Asks for the signals that a match rule describes, such as `interface='a.b',member='C'`.
  package func subscribe(_ rule: String) {
    send(Endpoint.bus.call("AddMatch", .string("type='signal',\(rule)")))
  }

  package func subscribeToOwner(of name: String, _ isWanted: Bool = true) {
    let rule = "type='signal',sender='\(Endpoint.bus.name)',member='NameOwnerChanged',arg0='\(name)'"
    send(Endpoint.bus.call(isWanted ? "AddMatch" : "RemoveMatch", .string(rule)))
  }

  /// Blocks until the bus has answered.
  package func hasOwner(_ name: String) -> Bool {
    (try? call(Endpoint.bus.call("NameHasOwner", .string(name)), timeout: .seconds(2)).first?.bool) ?? false
  }

  /// Blocks until the bus or one of `others` has something, handles what came, and returns the ready `others`.
  @discardableResult
  package func wait(orFor others: [Int32] = [], until deadline: Span? = nil) -> [Int32] {
    let soonest = [deadline, nextDeadline].compactMap { $0 }.min()
    let ready = awaitReadiness(
      reading: (isConnected ? [descriptor] : []) + others, writing: hasOutput ? [descriptor] : [],
      timeout: soonest.map { $0 - SystemClock.uptime })
    pump()
    return ready.filter(others.contains)
  }

  /// Blocks until everything has been written.
  package func flush(timeout: Span = .seconds(2)) {
    let deadline = SystemClock.uptime + timeout
    while isConnected, hasOutput, SystemClock.uptime < deadline {
      wait(until: deadline)
    }
  }

  /// Reads and writes what the socket allows, and runs the handlers.
  ///
  /// It returns after a few milliseconds, so that a flood cannot starve timers. ``nextDeadline`` then says "now".
  package func pump() {
    let end = SystemClock.uptime + .milliseconds(5)
    repeat {
      if !hasInput { dbus_connection_read_write(raw, 0) }
      if hasInput, SystemClock.uptime > end { return }
    } while handleNextMessage()
    let isLost = isConnected && dbus_connection_get_is_connected(raw) == 0
    if isLost { isConnected = false }
    let now = SystemClock.uptime
    for (serial, call) in calls where !isConnected || call.deadline.map({ $0 <= now }) == true {
      calls.removeValue(forKey: serial)?.handler(.failure(isConnected ? .timedOut : .disconnected))
    }
    while !unsent.isEmpty { unsent.removeFirst()(.failure(isConnected ? .unsendable : .disconnected)) }
    if isLost { onDisconnect() }
  }

  /// A message can wait in libdbus's queue while the socket is quiet.
  private var hasInput: Bool { dbus_connection_get_dispatch_status(raw) == DBUS_DISPATCH_DATA_REMAINS }

  /// Returns false if there is none.
  private func handleNextMessage() -> Bool {
    guard let next = dbus_connection_pop_message(raw) else { return false }
    let copy = Message(copying: next)
    dbus_message_unref(next)
    guard let message = copy else { return true }
    switch message.kind {
    case .call, .signal: onMessage(message)
    case .reply: calls.removeValue(forKey: message.replySerial)?.handler(.success(message.arguments))
    case .error:
      let error = BusError(name: message.member, message.arguments.first?.string ?? message.member)
      calls.removeValue(forKey: message.replySerial)?.handler(.failure(error))
    }
    return true
  }

  package var canPassFiles: Bool { dbus_connection_can_send_type(raw, Int32(UInt8(ascii: "h"))) != 0 }

  private func enqueue(_ message: Message) -> UInt32? {
    guard isConnected else { return nil }
    return message.withRaw { message in
      // dbus-daemon drops a file that it reads together with the end of the handshake, and then hangs up.
      if dbus_message_contains_unix_fds(message) != 0 { try? shakeHands { !uniqueName.isEmpty || hasInput } }
      var serial: UInt32 = 0
      return dbus_connection_send(raw, message, &serial) != 0 ? serial : nil
    }
  }

  /// libdbus does not say whether its handshake waits to read or to write, so it has to do that waiting itself.
  private func shakeHands(until isDone: () -> Bool) throws(BusError) {
    let deadline = SystemClock.uptime + Self.handshakeTime
    while !isDone() {
      guard SystemClock.uptime < deadline else { throw .timedOut }
      guard dbus_connection_read_write(raw, 100) != 0 else { throw .disconnected }
    }
  }
}
