internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

struct Lifetime {
  let executable: String = Environment.executable
  /// Something has happened since idleness was last considered.
  var isStale: Bool = true
  /// Set once the service is on its way out.
  var ending: Host.Ending?
  fileprivate var hasReleasedName = false
  fileprivate var idleTimer: EventLoop.Source?
  fileprivate var upgradeTimer: EventLoop.Source?
}

// Taking the bus name, and leaving without losing a call.
extension Service {
  private static let doNotQueue: UInt32 = 4
  private static let request = Endpoint.bus.call("RequestName", .string(Interface.endpoint.name), .uint32(doNotQueue))

  func claimName() throws {
    let isOwner = try bus.call(Self.request).first?.integer == 1
    guard isOwner else {
      throw Failure(.unavailable, "\(Interface.endpoint.name) is taken, by a service with another XDG_DATA_HOME")
    }
  }

  /// Every call that the bus routed here arrives before its answer to giving up the name, so none is left behind.
  func stop(_ ending: Host.Ending, unless isStillNeeded: @escaping () -> Bool = { false }) {
    guard lifetime.ending == nil else { return }
    lifetime.ending = ending
    guard bus.isConnected else {
      lifetime.hasReleasedName = true
      return
    }
    bus.call(Endpoint.bus.call("ReleaseName", .string(Interface.endpoint.name))) { [unowned self] _ in
      guard bus.isConnected, isStillNeeded() else {
        lifetime.hasReleasedName = true
        return
      }
      lifetime.ending = nil
      bus.call(Self.request) { [unowned self] in if (try? $0.get().first?.integer) != 1 { stop(.finished) } }
    }
  }

  func reviewLifetime() {
    if lifetime.hasReleasedName, !hasUnfinishedWork { return loop.stop() }
    guard lifetime.isStale else { return }
    lifetime.isStale = false
    lifetime.idleTimer = nil
    guard !host.isHosted, isIdle else { return }
    lifetime.idleTimer = loop.after(host.linger) { [unowned self] in stop(.finished) { [unowned self] in !isIdle } }
  }

  /// A package manager takes a moment to put every file in place.
  func executableChanged() {
    lifetime.upgradeTimer = loop.after(.seconds(1)) { [unowned self] in
      if Files.isExecutable(lifetime.executable) { stop(.upgraded) }
    }
  }

  private var hasUnfinishedWork: Bool { !syncs.isIdle || !importJobs.isEmpty || callers.awaitsWork }

  private var isIdle: Bool {
    callers.waits.isEmpty && importJobs.isEmpty && (try? scheduler.isIdle(at: SystemClock.now)) == true
  }
}
