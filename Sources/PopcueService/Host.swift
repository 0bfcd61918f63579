internal import PopcueBus
internal import PopcueFiles
package import PopcueModel
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// Runs the service on the calling thread, as the only one for its store.
package struct Host: Sendable {
  package enum Ending: Sendable {
    /// It was idle, was told to quit, or lost its bus.
    case finished
    case alreadyRunning
    /// The program's file has been replaced.
    case upgraded
  }

  package var address: String
  /// Takes over from a service that is already running.
  package var replaces: Bool = false
  /// It runs inside an app.
  package var isHosted: Bool = false
  /// How long it stays when there is nothing to do.
  package var linger: Span = .seconds(30)

  let folder: DataFolder = DataFolder()

  package init(address: String) {
    self.address = address
  }

  /// Calls `ready` once the service takes calls.
  package func run(ready: () -> Void) throws -> Ending {
    guard let lock = try takeLock() else { return .alreadyRunning }
    defer { withExtendedLifetime(lock) {} }
    var recovery: Recovery?
    // A second try would only recover the same rows again.
    var lastRecovery: Span?
    while true {
      do {
        return try Service(host: self, store: Store(path: folder.store, filesFolder: folder.files)).run(
          after: recovery, ready: ready)
      } catch is Store.Damaged {
        if let lastRecovery, SystemClock.uptime - lastRecovery < .seconds(10) {
          throw Failure(.storage, "the store \(folder.store.quoted) is damaged again straight after its recovery")
        }
        recovery = try Recovery(ofStore: folder.store)
        lastRecovery = SystemClock.uptime
      }
    }
  }

  func connect() throws -> Connection {
    do { return try Connection(address: address) } catch {
      throw Failure(.unavailable, "cannot connect to the session bus: \(error)")
    }
  }

  /// Returns nothing if the holder of the lock is serving. One that is starting or leaving is waited for.
  private func takeLock() throws -> OpenFile? {
    let deadline = SystemClock.uptime + .seconds(20)
    while SystemClock.uptime < deadline {
      if let lock = try folder.lock() { return lock }
      if let holder = folder.serviceAddress, let bus = try? Connection(address: holder.address),
        bus.hasOwner(Interface.endpoint.name)
      {
        guard replaces || (holder.isHosted && !isHosted) else { return nil }
        _ = try? bus.call(Interface.quit.message(Nothing()), timeout: .seconds(5))
      }
      SystemClock.pause(.milliseconds(10))
    }
    throw Failure(.unavailable, "another service holds \(folder.path.quoted) and does not answer")
  }
}
