package import PopcueBus
internal import PopcueModel

/// Counts on launcher icons, through the protocol that Unity began and other docks took up.
package final class Badges {
  private static let dockName = "com.canonical.Unity"
  private static let entry = Endpoint("", "/org/popcue/Badges", interface: "com.canonical.Unity.LauncherEntry")

  private let bus: Connection
  package private(set) var counts: [String: Int] = [:]

  package init(bus: Connection) {
    self.bus = bus
    bus.subscribeToOwner(of: Self.dockName)
  }

  package func set(_ count: Int, for app: String) {
    counts[app] = count > 0 ? count : nil
    let properties: [String: BusValue] = ["count": .int64(Int64(count)), "count-visible": .bool(count > 0)]
    bus.send(Self.entry.signal("Update", .string("application://\(app).desktop"), .dictionary(properties)))
  }

  /// A dock that has just started knows of no badges.
  package func handle(_ message: Message) {
    guard let (name, owner) = message.ownerChange, name == Self.dockName, !owner.isEmpty else { return }
    for (app, count) in counts { set(count, for: app) }
  }
}
