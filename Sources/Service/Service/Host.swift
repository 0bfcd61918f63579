package import PopcueBasics
internal import PopcueBus
internal import PopcueFiles
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// Runs the service on the calling thread, as the only one for its store.
package struct Host: Sendable {
  package enum Ending: Sendable {
    /// It was idle, was told to quit, or lost its last bus.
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

  private var isRestoring = false
  let folder: DataFolder = DataFolder()
  /// Read once, since the link changes when the file is replaced.
  let executable: String = Environment.executable

  package init(address: String) {
    self.address = address
  }

  /// A restore needs the data folder to itself, and serves no bus.
  static var forRestore: Host {
    var host = Host(address: "")
    host.replaces = true
    host.isRestoring = true
    return host
  }

  /// Calls `ready` once the service takes calls.
  package func run(ready: () -> Void) throws -> Ending {
    guard case .taken(var lock) = try takeLock() else { return .alreadyRunning }
    try folder.finishRestore()
    return try Service(host: self).run(takeLock: { lock.take() }, ready: ready)
  }

  /// Has systemd run the service in place of this process. Returns false if it cannot.
  package func handOverToUnit() throws -> Bool {
    guard !ServiceUnit.holdsThisProcess, let unit = ServiceUnit(running: executable) else { return false }
    if replaces { unit.adoptEnvironment() }
    // The lock is let go at once. Taking it only sees off a service that is to be replaced.
    if replaces || !unit.isRunning, case .heldElsewhere = try takeLock() { return false }
    return unit.start(serving: address)
  }

  func connect() throws -> Connection {
    do { return try Connection(address: address) } catch {
      throw Failure(.unavailable, tr("cannot connect to the session bus: \(error)"))
    }
  }

  /// A holder of the lock that is serving is asked to serve this bus too. One that is starting or leaving is waited for.
  func takeLock() throws -> DataFolder.LockAttempt {
    let deadline = SystemClock.uptime + .seconds(20)
    while SystemClock.uptime < deadline {
      let mayTake = isRestoring || !folder.isBeingRestored
      if mayTake, case .taken(let lock) = folder.tryToLock() { return .taken(lock) }
      if mayTake, let holder = folder.serviceAddress, let bus = try? Connection(address: holder.address),
        bus.hasOwner(Interface.endpoint.name)
      {
        guard replaces || (holder.isHosted && !isHosted) else {
          _ = try? bus.call(Interface.join.message(.with { $0.address = address }), timeout: .seconds(5))
          return .heldElsewhere
        }
        // One that is stopped would quit whenever it goes on, with nothing there to take its place.
        if (try? bus.call(Interface.endpoint.call("Ping"), timeout: .seconds(5))) != nil {
          _ = try? bus.call(Interface.quit.message(Nothing()), timeout: .seconds(5))
        }
      }
      SystemClock.pause(.milliseconds(10))
    }
    throw Failure(.unavailable, tr("another service holds \(folder.path.quoted) and does not answer"))
  }
}
