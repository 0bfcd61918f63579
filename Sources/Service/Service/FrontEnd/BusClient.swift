internal import PopcueBasics
internal import PopcueBus
internal import PopcueWire

/// A program on one of the buses.
struct BusClient: Hashable {
  let session: BusSession
  let name: String
  /// It has called the name for sandboxes. ``SandboxGate`` knows whether it is in one.
  let callsSandboxName: Bool

  /// Its name for the scheduler.
  var id: String { "\(session.number) \(name)\(callsSandboxName ? " sandboxed" : "")" }
  /// The connection that it has called.
  var bus: Connection { callsSandboxName ? session.sandboxBus ?? session.bus : session.bus }

  static func == (a: BusClient, b: BusClient) -> Bool {
    a.session === b.session && a.name == b.name && a.callsSandboxName == b.callsSandboxName
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(name)
  }
}
