import PopcueBus

/// A scripted dock. It shows each icon's latest badge, since a service that has just started may announce one twice.
package struct Dock {
  private let peer: Peer

  package init(on bus: Connection) throws {
    peer = try Peer(on: bus, listeningTo: "interface='com.canonical.Unity.LauncherEntry'")
  }

  private var updates: [Message] { peer.received("Update") }

  package var senders: Set<String?> { Set(updates.map(\.sender)) }

  /// The counts that each icon has shown, in order.
  package var changes: [String?: [Int?]] {
    updates.reduce(into: [:]) { changes, update in
      let icon = update.arguments.first?.string
      let count = update.arguments.last?.dictionary?["count"]?.integer
      if changes[icon]?.last != .some(count) { changes[icon, default: []].append(count) }
    }
  }

  /// Waits until the app's icon shows the count, or no badge for 0. Returns the name of the connection that set it.
  @discardableResult
  package func expect(count: Int, on app: String) throws -> String {
    let badge: [String: BusValue] = ["count": .int64(Int64(count)), "count-visible": .bool(count > 0)]
    return try eventually("a badge of \(count) on \(app), not \(latestUpdate(of: app)?.arguments ?? [])") {
      latestUpdate(of: app).flatMap { $0.arguments.last?.dictionary == badge ? $0.sender : nil }
    }
  }

  private func latestUpdate(of app: String) -> Message? {
    updates.last { $0.arguments.first == .string("application://\(app).desktop") }
  }
}
