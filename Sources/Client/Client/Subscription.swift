internal import PopcueBasics
internal import PopcueBus
package import PopcueWire

/// The service's signals, as they come.
package final class Subscription {
  package struct Event {
    fileprivate let message: Message

    /// `nil` if it is another signal.
    package func payload<Payload>(of signal: Signal<Payload>) -> Payload? { signal.payload(of: message) }
  }

  private let bus: Connection
  private var received: [Event] = []

  init(to rules: [String], on bus: Connection) {
    self.bus = bus
    bus.onMessage = { [weak self] in self?.received.append(Event(message: $0)) }
    for rule in rules { bus.subscribe(rule) }
    // The bus answers in order, so the subscription holds once this returns.
    _ = bus.hasOwner(Interface.endpoint.name)
  }

  /// Blocks until there are events, or until the descriptor `waker` is readable. Throws once the bus has gone.
  package func next(waker: Int32? = nil) throws -> [Event] {
    while received.isEmpty {
      guard bus.isConnected else { throw Failure(.unavailable, tr("the session bus has gone")) }
      guard bus.wait(orFor: waker.map { [$0] } ?? []).isEmpty else { break }
    }
    defer { received = [] }
    return received
  }
}
