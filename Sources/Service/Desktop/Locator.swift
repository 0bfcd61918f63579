package import PopcueBasics
package import PopcueBus
internal import PopcueModel

/// Follows the machine's position, through GeoClue.
package final class Locator {
  package enum Event {
    case located(latitude: Double, longitude: Double, accuracy: Double)
    case refused(String)
  }

  private static let name = "org.freedesktop.GeoClue2"
  private static let manager = Endpoint(name, "/org/freedesktop/GeoClue2/Manager", interface: name + ".Manager")
  private static let agentInterface = name + ".Agent"
  private static let exactAccuracy: UInt32 = 8
  /// The delays between tries after a refusal, since the desktop's agent may not be up yet. After the last delay only
  /// an event brings another try, so that a lasting refusal costs no wake-ups.
  private static let retryDelays: [Span] = [.seconds(2), .seconds(30), .minutes(5), .hours(1)]

  private let bus: Connection?
  private let loop: EventLoop
  private let report: (Event) -> Void
  private var client: Endpoint?
  private var isWanted = false
  private var isConnecting = false
  /// Counts calls of `Start`, to tell the latest reply from earlier ones. A client's path cannot, since paths recur.
  private var starts = 0
  private var refusals = 0
  private var retry: EventLoop.Source?

  package init(systemBus: Connection?, loop: EventLoop, report: @escaping (Event) -> Void) {
    bus = systemBus
    self.loop = loop
    self.report = report
    bus?.subscribeToOwner(of: Self.name)
    bus?.subscribe("sender='\(Self.name)',member='LocationUpdated'")
    // The agent's level changes when the user turns location services on.
    bus?.subscribe("member='PropertiesChanged',arg0='\(Self.agentInterface)'")
  }

  /// Finds out whether GeoClue runs or can be started, without starting it. `handler` gets `nil` if so.
  package func checkAvailability(then handler: @escaping (Failure?) -> Void) {
    let missing = Failure(
      .unavailable, tr("a location trigger needs GeoClue, which is not installed (package geoclue-2.0)"))
    guard let bus, bus.isConnected else { return handler(missing) }
    bus.call(Endpoint.bus.call("NameHasOwner", .string(Self.name)), timeout: .seconds(1)) { reply in
      guard (try? reply.get().first?.bool) != true else { return handler(nil) }
      bus.call(Endpoint.bus.call("ListActivatableNames"), timeout: .seconds(1)) { reply in
        handler((try? reply.get().first?.elements?.contains(.string(Self.name))) == true ? nil : missing)
      }
    }
  }

  package func follow(_ isWanted: Bool) {
    self.isWanted = isWanted
    if !isWanted {
      refusals = 0
      retry = nil
    }
    guard let client else { return connectIfWanted() }
    // A new request needs to learn which side of its region's edge the machine is on, and no update comes while the
    // machine stands still.
    if isWanted { return readCurrentLocation(of: client) }
    bus?.send(client.call("Stop"))
    delete(client)
  }

  package func handle(_ message: Message) {
    if let (name, owner) = message.ownerChange, name == Self.name {
      let wasFollowing = client != nil
      client = nil
      if wasFollowing || !owner.isEmpty { connectIfWanted() }
    } else if message.member == "LocationUpdated", message.path == client?.path {
      read(location: message.arguments[safe: 1]?.string)
    } else if message.member == "PropertiesChanged", message.arguments.first == .string(Self.agentInterface) {
      connectIfWanted()
    }
  }

  private func connectIfWanted() {
    guard let bus, isWanted, !isConnecting, client == nil else { return }
    isConnecting = true
    var request = Self.manager.call("GetClient")
    request.startsService = true
    bus.call(request) { [unowned self] reply in
      isConnecting = false
      switch reply {
      case .failure(let error):
        refused(error)
      case .success(let values):
        let client = Endpoint(Self.name, values.first?.string ?? "", interface: Self.name + ".Client")
        if isWanted { start(client) } else { delete(client) }
      }
    }
  }

  private func start(_ client: Endpoint) {
    self.client = client
    let properties: KeyValuePairs<String, BusValue> = [
      "DesktopId": .string(popcueDesktopID), "RequestedAccuracyLevel": .uint32(Self.exactAccuracy),
    ]
    for (name, value) in properties {
      bus?.send(client.properties.call("Set", .string(client.interface), .string(name), .variant(value)))
    }
    starts += 1
    // The call has no time limit, since the desktop may ask the user first.
    bus?.call(client.call("Start"), timeout: nil) { [unowned self, start = starts] reply in
      guard start == starts, self.client != nil else { return }
      if case .failure(let error) = reply {
        delete(client)
        return refused(error)
      }
      refusals = 0
      retry = nil
      readCurrentLocation(of: client)
    }
  }

  /// Deletes a client, which would otherwise keep GeoClue running for as long as the service's connection lasts.
  private func delete(_ client: Endpoint) {
    self.client = nil
    bus?.send(Self.manager.call("DeleteClient", .objectPath(client.path)))
  }

  /// Schedules another try. Only the second refusal in a row is reported, so the user hears of it once, and not at all
  /// if a second try succeeds.
  private func refused(_ error: BusError) {
    guard isWanted else { return }
    retry = Self.retryDelays.dropFirst(refusals).first.map { loop.after($0) { [unowned self] in connectIfWanted() } }
    refusals += 1
    if refusals == 2 { report(.refused(error.description)) }
  }

  private func readCurrentLocation(of client: Endpoint) {
    bus?.call(client.get("Location")) { [unowned self] in read(location: try? $0.get().first?.string) }
  }

  private func read(location path: String?) {
    guard let path, path.isAbsolutePath, path != "/" else { return }
    let location = Endpoint(Self.name, path, interface: Self.name + ".Location")
    bus?.call(location.properties.call("GetAll", .string(location.interface))) { [unowned self] reply in
      let fields = (try? reply.get().first?.dictionary) ?? [:]
      let numbers = ["Latitude", "Longitude", "Accuracy"].compactMap { fields[$0]?.double }.filter(\.isFinite)
      if numbers.count == 3 { report(.located(latitude: numbers[0], longitude: numbers[1], accuracy: numbers[2])) }
    }
  }
}
