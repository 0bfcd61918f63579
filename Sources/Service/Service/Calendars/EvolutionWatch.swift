internal import PopcueBasics
internal import PopcueBus
internal import PopcueCalendars
internal import PopcueDesktop

/// Holds a view open on each of the desktop's calendars, and says when one of them, or the list of them, has changed.
///
/// evolution-data-server also keeps an online calendar up to date only while some program has it open. It closes what a
/// connection had open when that connection goes, so the watch has a connection of its own.
final class EvolutionWatch {
  private static let settlingTime: Span = .milliseconds(300)
  /// A server that keeps crashing must not be restarted without a pause.
  private static let restartTime: Span = .seconds(5)
  private static let changeSignals = [
    "ObjectsAdded", "ObjectsModified", "ObjectsRemoved", "InterfacesAdded", "InterfacesRemoved",
  ]

  private let bus: Connection
  /// It gets how long to wait before reading.
  private let changed: (Span) -> Void
  private var opened: Set<String> = []

  init(busAddress: String, loop: EventLoop, changed: @escaping (Span) -> Void) throws {
    bus = try Connection(address: busAddress)
    self.changed = changed
    bus.onMessage = { [unowned self] in if $0.kind == .signal { received($0) } }
    bus.subscribe("sender='\(Evolution.sources.name)'")
    bus.subscribeToOwner(of: Evolution.factory.name)
    loop.attach(bus)
  }

  deinit {
    bus.close()
  }

  func isConnected(to address: String) -> Bool { bus.isConnected && bus.address == address }

  /// Opens a view on each calendar that has none. One that cannot be opened is tried again after the next reading.
  func watch(_ keys: [String]) {
    opened.formIntersection(keys)
    for key in keys where opened.insert(key).inserted {
      call(Evolution.opening(key), for: key) { [unowned self] reply in
        let calendar = Evolution.calendar(in: reply)
        call(calendar.call("Open"), for: key) { [unowned self] _ in openView(on: calendar, for: key) }
      }
    }
  }

  private func openView(on calendar: Endpoint, for key: String) {
    call(calendar.call("GetView", Evolution.everything), for: key) { [unowned self] reply in
      let view = Endpoint(calendar.name, reply.first?.string ?? "", interface: Evolution.prefix + "CalendarView")
      bus.subscribe("interface='\(view.interface)',path='\(view.path)'")
      // With no flags, the view does not start by sending all that the calendar holds.
      call(view.call("SetFlags", .uint32(0)), for: key) { [unowned self] _ in
        // The calendar may have changed between its reading and now.
        call(view.call("Start"), for: key) { [unowned self] _ in changed(Self.settlingTime) }
      }
    }
  }

  private func call(_ message: Message, for key: String, then next: @escaping ([BusValue]) -> Void) {
    bus.call(message) { [unowned self] reply in
      if let arguments = try? reply.get() { next(arguments) } else { opened.remove(key) }
    }
  }

  private func received(_ signal: Message) {
    if signal.ownerChange?.owner == "", !opened.isEmpty {
      opened = []
      changed(Self.restartTime)
    } else if Self.changeSignals.contains(signal.member) || signal.arguments[safe: 1]?.dictionary?["Data"] != nil {
      changed(Self.settlingTime)
    }
  }
}
