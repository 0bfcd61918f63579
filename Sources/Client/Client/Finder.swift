internal import PopcueBasics
internal import PopcueBus
internal import PopcueFiles
internal import PopcueSystem
internal import PopcueWire

/// There is no bus to reach the service on, as before login.
package struct NoBus: Error, CustomStringConvertible {
  package let description: String = tr(
    "there is no session bus to reach the service on: nobody is logged in to a desktop")
}

/// Finds the bus that the service is on, starting the service if need be.
package struct Finder: Sendable {
  /// Starts a service on the bus at an address when no `popcued` can be found.
  package var lastResort: (@Sendable (_ address: String) throws -> Void)?

  private let isForApp: Bool

  package init(isForApp: Bool = false) {
    self.isForApp = isForApp
  }

  /// The caller's own bus, those that the service is on, and systemd's.
  private var addresses: [String] {
    let candidates =
      [Environment.ownBusAddress] + (DataFolder().serviceAddress?.all ?? []) + [Environment.runtimeBusAddress]
    var addresses: [String] = []
    for case let address? in candidates where !addresses.contains(address) { addresses.append(address) }
    return addresses
  }

  /// The first bus that is alive. The service may not be on it.
  func likeliestBus() throws -> Connection {
    // It is nearly always the caller's own, so nothing else is read first.
    if let address = Environment.ownBusAddress, let bus = try? Connection(address: address) { return bus }
    for address in addresses where address != Environment.ownBusAddress {
      if let bus = try? Connection(address: address) { return bus }
    }
    throw NoBus()
  }

  /// A bus with the service, and the name to call it by. An app in a sandbox prefers the name that is meant for it.
  func route() throws -> (bus: Connection, name: String) {
    guard isForApp, Environment.isInFlatpak else { return (try busWithService(), Interface.endpoint.name) }
    // An inbox in the sandbox would never be read, so this is no `NoBus`.
    guard let bus = try? likeliestBus() else { throw Flatpak.unreachable }
    for name in [Interface.sandboxName, Interface.endpoint.name] where bus.hasOwner(name) || bus.activate(name) {
      return (bus, name)
    }
    guard Flatpak.mayRunService(on: bus) else { throw Flatpak.unreachable }
    return (try busWithService(), Interface.endpoint.name)
  }

  /// A bus on which the service was running a moment ago.
  func busWithService() throws -> Connection {
    let name = Interface.endpoint.name
    for _ in 0..<10 {
      var alive: [Connection] = []
      for address in addresses {
        guard let bus = try? Connection(address: address) else { continue }
        if bus.hasOwner(name) { return invite(from: bus, to: alive.first) }
        if !bus.uniqueName.isEmpty { alive.append(bus) }
      }
      guard let bus = alive.first else { throw NoBus() }
      if !bus.activate(name) { try start(on: bus.address) }
      if bus.hasOwner(name) { return bus }
    }
    throw Failure(.unavailable, tr("the service stops as soon as it has started. See \(DataFolder().log.quoted)."))
  }

  /// Has a service in another of the user's sessions serve the caller's own bus too, so that popups can come here.
  private func invite(from other: Connection, to own: Connection?) -> Connection {
    guard let own, own.address == Environment.ownBusAddress else { return other }
    _ = try? other.call(Interface.join.message(.with { $0.address = own.address }), timeout: .seconds(2))
    return own.hasOwner(Interface.endpoint.name) ? own : other
  }

  private func start(on address: String) throws {
    guard let program = Environment.companion(named: "popcued") else {
      guard let lastResort else {
        guard isForApp else {
          throw Failure(
            .unavailable, tr("cannot start the service: popcued is neither beside this program nor on PATH"))
        }
        throw Failure(
          .unavailable,
          tr(
            """
            cannot start the service: popcued is neither beside this program nor on PATH. \
            Install Popcue for this program to send notifications.
            """))
      }
      return try lastResort(address)
    }
    let errors = try Self.spawn(program, on: address)
    var text: [UInt8] = []
    while !awaitReadiness(reading: [errors.descriptor], timeout: .seconds(25)).isEmpty,
      case let chunk = try errors.read(), !chunk.isEmpty
    {
      text += chunk
    }
    let complaint = text.lastLine ?? ""
    guard complaint.isEmpty || (try? Connection(address: address))?.hasOwner(Interface.endpoint.name) == true else {
      throw Failure(.unavailable, tr("the service cannot start: \(complaint)"))
    }
  }

  /// Returns the service's standard error, which it closes once it is ready or has given up.
  private static func spawn(_ program: String, on address: String) throws -> OpenFile {
    let (reading, writing) = try OpenFile.pipe()
    var launch = Launch([program, "--detached"])
    launch.environment?["DBUS_SESSION_BUS_ADDRESS"] = address
    launch.environment?["TZ"] = nil
    launch.streams[2] = writing.descriptor
    try withExtendedLifetime(writing) { try launch.start().whenEnded() }
    return reading
  }
}

extension Connection {
  /// Has the bus start the owner of a name. Returns whether it has.
  fileprivate func activate(_ name: String) -> Bool {
    (try? call(Endpoint.bus.call("StartServiceByName", .string(name), .uint32(0)), timeout: .seconds(5))) != nil
  }
}
