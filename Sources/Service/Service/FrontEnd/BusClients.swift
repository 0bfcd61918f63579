internal import PopcueBus
internal import PopcueModel

/// Tracks the callers whose leaving matters, and the registrations of the callers that are apps.
final class BusClients {
  /// Called when a followed caller has left its bus.
  var onLeaving: (BusClient) -> Void = { _ in }
  private(set) var registrations: [BusClient: ClientRegistration] = [:]
  private var followed: [String: BusClient] = [:]

  func caller(withID id: String) -> BusClient? { followed[id] }

  /// Has the bus report when the caller leaves.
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
