import PopcueBasics
import PopcueBus
import PopcueSystem
import Synchronization

/// A notification server that draws nothing and does as a test says.
package final class ScriptedServer: Sendable {
  package enum Manner: Sendable { case normal, hangs, fails, wrongTypes }

  /// One `Notify` call.
  package struct Shown: Sendable {
    package let id: Int
    package let date: Instant
    package let arguments: [BusValue]

    package var appName: String { arguments[0].string ?? "" }
    package var replaces: Int { arguments[1].integer ?? 0 }
    package var icon: String { arguments[2].string ?? "" }
    package var summary: String { arguments[3].string ?? "" }
    package var body: String { arguments[4].string ?? "" }
    package var actions: [String] { arguments[5].elements?.compactMap(\.string) ?? [] }
    package var buttons: [(id: String, label: String)] {
      stride(from: 1, to: actions.count, by: 2).map { (actions[$0 - 1], actions[$0]) }
    }
    package var hints: [String: BusValue] { arguments[6].dictionary ?? [:] }
    package var timeout: Int { arguments[7].integer ?? 0 }
  }

  private final class State: Sendable {
    let shown = Locked<[Shown]>([])
    let lastID = Atomic(0)
    let isInhibited = Locked(false)
    /// Applies to popups whose summary starts with the text.
    let manner = Locked((prefix: "", manner: Manner.normal))
  }

  private static let endpoint = Endpoint("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
  private let state = State()
  package let peer: Peer

  package init(
    in box: Sandbox, name: String = "Scripted", version: String = "1.0",
    capabilities: [String] = ["actions", "body", "body-markup"], on bus: Connection? = nil
  ) throws {
    peer = try Peer(named: Self.endpoint.name, on: bus ?? box.connect()) { [state] call in
      switch call.member {
      case "GetCapabilities": call.reply(.strings(capabilities))
      case "GetServerInformation": call.reply(.string(name), .string("Tests"), .string(version), .string("1.2"))
      case "Notify": Self.notify(call, state)
      case "CloseNotification": call.reply()
      case "Get": call.reply(.variant(.bool(state.isInhibited.withLock { $0 })))
      default: call.reply(error: BusError(standard: "UnknownMethod", call.member))
      }
    }
  }

  package var shown: [Shown] { state.shown.withLock { $0 } }
  package var shownCount: Int { state.shown.withLock(\.count) }
  package var closed: [Int] { peer.received("CloseNotification").compactMap { $0.arguments.first?.integer } }

  package func behave(_ manner: Manner, towards prefix: String = "") { state.manner.withLock { $0 = (prefix, manner) } }

  /// Switches Do Not Disturb as Plasma does.
  package func setInhibited(_ isOn: Bool) {
    state.isInhibited.withLock { $0 = isOn }
    let changes = BusValue.dictionary(["Inhibited": .bool(isOn)])
    peer.send(
      Self.endpoint.properties.signal("PropertiesChanged", .string(Self.endpoint.interface), changes, .strings([])))
  }

  package func forget() {
    state.shown.withLock { $0 = [] }
    peer.forget()
  }

  /// Waits for the `number`th popup with this summary.
  @discardableResult
  package func popup(_ summary: String, number: Int = 1) throws -> Shown {
    try eventually(
      "popup \(number) of '\(summary)' among \(shown.suffix(20).map(\.summary))",
      find: { shown.filter { $0.summary == summary }.dropFirst(number - 1).first })
  }

  /// Waits until these are the summaries of all popups so far. On a busy machine, `send` may return before its popup.
  package func expect(shown summaries: [String]) throws {
    try eventually("the popups \(summaries), not \(shown.map(\.summary))") { shown.map(\.summary) == summaries }
  }

  /// Waits until the service has closed these popups and no others. Nothing else waits for a close to arrive.
  package func expect(closed popups: [Shown]) throws {
    try eventually("\(popups.map(\.id)) to be closed, not \(closed)") { closed == popups.map(\.id) }
  }

  /// Clicks the newest popup until the job has ended, for a test in which a popup may be replaced under the click.
  package func click(_ key: String, untilEndOf job: Job) throws {
    var clicked = 0
    try eventually("a click on '\(key)' to end the job") {
      let popups = shown
      if let popup = popups.dropFirst(clicked).last { click(key, on: popup) }
      clicked = popups.count
      return !job.isRunning
    }
  }

  package func click(_ key: String, on popup: Shown) {
    signal("ActionInvoked", popup, .string(key))
    close(popup, reason: 2)
  }

  package func close(_ popup: Shown, reason: UInt32) { signal("NotificationClosed", popup, .uint32(reason)) }

  package func signal(_ member: String, _ popup: Shown, _ detail: BusValue) {
    peer.send(Self.endpoint.signal(member, .uint32(UInt32(popup.id)), detail))
  }

  private static func notify(_ call: Message, _ state: State) -> Message? {
    let date = SystemClock.now
    switch state.manner.withLock({ call.arguments[3].string?.hasPrefix($0.prefix) == true ? $0.manner : .normal }) {
    case .hangs: return nil
    case .fails: return call.reply(error: BusError(standard: "Failed", "not now"))
    case .wrongTypes: return call.reply(.string("seven"))
    case .normal: break
    }
    let replaced = call.arguments[1].integer ?? 0
    let id = replaced == 0 ? state.lastID.add(1, ordering: .relaxed).newValue : replaced
    state.shown.withLock { $0.append(Shown(id: id, date: date, arguments: call.arguments)) }
    return call.reply(.uint32(UInt32(id)))
  }
}

/// A sandbox with a scripted server.
package final class Session: Sandbox {
  private var current: ScriptedServer?

  package init(with programs: [String] = [], capabilities: [String] = ["actions", "body", "body-markup"]) throws {
    try super.init(programs: Self.usualPrograms + programs)
    current = try ScriptedServer(in: self, capabilities: capabilities)
  }

  package var server: ScriptedServer {
    get throws {
      guard let current else { throw Unmet("no server is running") }
      return current
    }
  }

  package func stopServer() throws {
    current?.peer.leave()
    current = nil
    try eventually("the server to leave") { try !connect().hasOwner("org.freedesktop.Notifications") }
  }

  package func startServer(
    name: String = "Scripted", version: String = "1.0", capabilities: [String] = ["actions", "body", "body-markup"]
  ) throws {
    try stopServer()
    current = try ScriptedServer(in: self, name: name, version: version, capabilities: capabilities)
  }
}
