internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueSystem
internal import PopcueWire

/// The user's systemd unit for the service, which restarts the service after a crash. Every call here blocks.
struct ServiceUnit {
  private static let name = "popcue.service"
  private static let patience: Span = .seconds(10)
  /// Variables that are left for systemd to set. The bus is among them, since the unit may outlast this session.
  private static let systemdPrefixes = [
    "DBUS_SESSION_BUS_", "INVOCATION_ID", "JOURNAL_STREAM", "MEMORY_PRESSURE_", "NOTIFY_SOCKET", "SYSTEMD_EXEC_PID",
  ]

  /// Whether this process runs in the unit.
  static var holdsThisProcess: Bool {
    Files.text(of: "/proc/self/cgroup")?.pieces(separatedBy: "\n").contains { $0.lastPathPiece == name } == true
  }

  private let bus: Connection
  private let unit: Endpoint

  /// Fails unless the unit would run this very program, on this very data folder.
  init?(running executable: String) {
    guard let address = Environment.runtimeBusAddress, let bus = try? Connection(address: address) else { return nil }
    // At login the bus may be so new that systemd has yet to join it. `startsService` makes the call wait for systemd.
    var load = Endpoint.systemd.call("LoadUnit", .string(Self.name))
    load.startsService = true
    guard let path = try? bus.call(load, timeout: Self.patience).first else { return nil }
    self.bus = bus
    unit = Endpoint(Endpoint.systemd.name, path.string ?? "", interface: Endpoint.systemd.name + ".Service")
    let program = value(of: unit.get("ExecStart"))?.elements?.first?.elements?.first?.string
    let variables = Environment.parse(
      value(of: Endpoint.systemd.get("Environment"))?.elements?.compactMap(\.string) ?? [])
    let dataHome = variables["XDG_DATA_HOME"]?.nonEmpty ?? (variables["HOME"] ?? "") + "/.local/share"
    guard program.flatMap(Files.resolved) == executable, dataHome == Environment.dataHome else { return nil }
  }

  var isRunning: Bool { value(of: unit.get("MainPID"))?.integer ?? 0 != 0 }

  /// Passes this process's variables on to the unit's next start. Not every session gives its variables to systemd, and
  /// the service needs them to find desktop entries and for the commands that it runs.
  func adoptEnvironment() {
    let lines = Environment.all.filter { !Self.systemdPrefixes.contains(where: $0.key.hasPrefix) }.map { name, value in
      let escaped = value.replacingScalars { #""\`$"#.unicodeScalars.contains($0) ? "\\\($0)" : nil }
      return "\(name)=\"\(escaped)\"\n"
    }
    let path = Environment.runtimeFolder + "/popcue.environment"
    try? Files.replace(path, with: Array(lines.joined().utf8), durably: false)
  }

  /// Starts the unit. Returns whether the unit's service now serves the bus at this address.
  func start(serving address: String) -> Bool {
    let deadline = SystemClock.uptime + Self.patience
    // A running service may be about to leave, so the unit is started again and again until a service has replied.
    while SystemClock.uptime < deadline {
      guard value(of: Endpoint.systemd.call("StartUnit", .string(Self.name), .string("replace"))) != nil else { break }
      let join = Interface.join.message(.with { $0.address = address })
      if (try? bus.call(join, timeout: Self.patience)) != nil { return true }
      SystemClock.pause(.milliseconds(100))
    }
    return false
  }

  private func value(of call: Message) -> BusValue? {
    try? bus.call(call, timeout: Self.patience).first
  }
}
