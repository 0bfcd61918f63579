internal import PopcueBus
internal import PopcueModel

/// The callers whose leaving matters, and how those that are apps have introduced themselves.
final class BusClients {
  /// A followed caller has gone.
  var onLeaving: (BusClient) -> Void = { _ in }
  private(set) var registrations: [BusClient: ClientRegistration] = [:]
  private var followed: [String: BusClient] = [:]

  func caller(withID id: String) -> BusClient? { followed[id] }

  /// Has the bus report when it leaves.
  func follow(_ caller: BusClient) {
    guard followed.updateValue(caller, forKey: caller.id) == nil else { return }
    guard caller.bus.isConnected else { return left(caller) }
    caller.bus.subscribeToOwner(of: caller.name)
    caller.bus.call(Endpoint.bus.call("NameHasOwner", .string(caller.name))) { [unowned self] reply in
      if (try? reply.get().first?.bool) != true { left(caller) }
    }
  }

  func register(_ caller: BusClient, as registration: ClientRegistration) {
    registrations[caller] = registration
    follow(caller)
  }

  func left(_ caller: BusClient) {
    guard followed.removeValue(forKey: caller.id) != nil else { return }
    registrations[caller] = nil
    caller.bus.subscribeToOwner(of: caller.name, false)
    onLeaving(caller)
  }

  func sessionEnded(_ session: BusSession) {
    for caller in followed.values where caller.session === session { left(caller) }
  }
}
