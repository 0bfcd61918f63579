package import PopcueBus
package import PopcueModel

/// Shows counts on launcher icons, through the protocol that Unity began and other docks took up.
package final class Badges {
  private static let dockName = "com.canonical.Unity"
  private static let entry = Endpoint("", "/org/popcue/Badges", interface: "com.canonical.Unity.LauncherEntry")
  /// Past this many connections, the badges of further apps share the service's own connection.
  private static let mostSenders = 64

  private let bus: Connection
  private let loop: EventLoop
  /// Each app's badge has a connection of its own, since Plank takes a sender for one app, and would put a second app's
  /// count on the first app's icon.
  private var senders: [AppID: Connection] = [:]
  package private(set) var counts: [AppID: Int] = [:]

  package init(bus: Connection, loop: EventLoop) {
    self.bus = bus
    self.loop = loop
    bus.subscribeToOwner(of: Self.dockName)
  }

  package func set(_ count: Int, for app: AppID) {
    if count > 0, counts[app] == nil { connect(app) }
    counts[app] = count > 0 ? count : nil
    let properties: [String: BusValue] = ["count": .int64(Int64(count)), "count-visible": .bool(count > 0)]
    let update = Self.entry.signal("Update", .string("application://\(app).desktop"), .dictionary(properties))
    (senders[app] ?? bus).send(update)
    guard count == 0, let sender = senders.removeValue(forKey: app) else { return }
    // The connection is closed after a call to the bus, whose reply shows that the update has been passed on.
    sender.call(Endpoint.bus.call("GetId")) { [unowned sender] _ in sender.close() }
  }

  package func close() {
    for sender in senders.values { sender.close() }
    senders = [:]
  }

  /// Sends every badge again when a dock starts, since a new dock knows of none.
  package func handle(_ message: Message) {
    guard let (name, owner) = message.ownerChange, name == Self.dockName, !owner.isEmpty else { return }
    for (app, count) in counts { set(count, for: app) }
  }

  private func connect(_ app: AppID) {
    guard senders.count < Self.mostSenders, let sender = try? Connection(address: bus.address) else { return }
    senders[app] = sender
    loop.attach(sender)
  }
}
