internal import PopcueBus

/// A program on one of the buses.
struct BusClient: Hashable {
  let session: BusSession
  let name: String
  /// Whether the program called the service by its name for sandboxes. ``SandboxGate`` knows if it really is in one.
  let callsSandboxName: Bool

  /// The id by which the dispatcher and the scheduler know this client.
  var id: String { "\(session.number) \(name)\(callsSandboxName ? " sandboxed" : "")" }
  /// The service's connection on which this client's calls arrive.
  var bus: Connection { callsSandboxName ? session.sandboxBus ?? session.bus : session.bus }

  static func == (a: BusClient, b: BusClient) -> Bool {
    a.session === b.session && a.name == b.name && a.callsSandboxName == b.callsSandboxName
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }
}
