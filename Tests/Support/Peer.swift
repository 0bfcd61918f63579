import PopcueBus
import PopcueSystem

/// A scripted program on a bus, which runs on its own thread and remembers what it was sent.
package final class Peer: Sendable {
  /// Returns the reply, or nothing to leave the caller waiting.
  package typealias Script = @Sendable (Message) -> Message?

  private final class Log: Sendable {
    let messages = Locked<[Message]>([])
  }

  private let log = Log()
  private let outbox: Mailbox<Message?>

  package init(
    named name: String? = nil, on bus: Connection, listeningTo rule: String? = nil,
    script: @escaping Script = { _ in nil }
  ) throws {
    outbox = try Mailbox()
    if let rule { bus.subscribe(rule) }
    bus.onMessage = { [log, unowned bus] message in
      guard message.sender != Endpoint.bus.name else { return }
      let reply = message.kind == .call ? script(message) : nil
      // A test may look at the log as soon as the caller has its reply.
      log.messages.withLock { $0.append(message) }
      if let reply { bus.send(reply) }
    }
    try bus.call(name.map { Endpoint.bus.call("RequestName", .string($0), .uint32(0)) } ?? Endpoint.bus.call("GetId"))
    nonisolated(unsafe) let bus = bus
    startThread { [outbox] in
      while bus.isConnected {
        bus.wait(orFor: [outbox.descriptor])
        for message in outbox.takeAll() {
          guard let message else { return bus.close() }
          bus.send(message)
        }
      }
    }
  }

  deinit {
    leave()
  }

  package func send(_ message: Message) { outbox.post(message) }
  package func leave() { outbox.post(nil) }

  package func received(_ member: String) -> [Message] {
    log.messages.withLock { $0.filter { $0.member == member } }
  }

  package func forget() { log.messages.withLock { $0 = [] } }
}
