internal import PopcueDispatcher
internal import PopcueModel

/// A program on a bus, with all that the dispatcher may ask about it.
struct BusCaller: Caller {
  let client: BusClient
  let clients: BusClients
  let gate: SandboxGate
  let sessions: Sessions
  let vault: FileVault

  var id: String { client.id }

  func sandboxedApp() throws -> AppID? { try gate.app(confining: client) }
  func watchForLeaving() { clients.follow(client) }
  func attach(as registration: ClientRegistration) { clients.register(client, as: registration) }
  func hasLoan(of path: String) -> Bool { vault.isLent(path, to: id) }
  func claimPopups(then done: @escaping () -> Void) { sessions.noteRequest(from: client.session, then: done) }
  func whenLockIsKnown(_ body: @escaping () -> Void) { client.session.whenLockIsKnown(body) }

  func lendFiles(of requests: @autoclosure () -> [Request]) {
    if clients.registrations[client] != nil { vault.lendFiles(of: requests(), to: id) }
  }
}
