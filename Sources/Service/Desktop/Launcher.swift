internal import PopcueBasics
package import PopcueBus
package import PopcueModel
package import PopcueSystem

/// Starts commands and apps on the desktop where the click happened, in such a way that they outlive the service.
package final class Launcher {
  /// Variables that belong to the way in which the service itself was started, and that no program inherits.
  private static let privateVariables = [
    "DBUS_STARTER_ADDRESS", "DBUS_STARTER_BUS_TYPE", "DESKTOP_AUTOSTART_ID", "INVOCATION_ID", "JOURNAL_STREAM",
    "NOTIFY_SOCKET", "POPCUE_APP_ID", "POPCUE_EXTENSION", "POPCUE_LAUNCH",
  ]

  /// The service's own variables that a started program inherits.
  package static var inheritedVariables: [String: String] {
    Environment.all.filter { name, value in
      !privateVariables.contains(name) && !(value.isEmpty && LocaleVariables.names.contains(name))
    }
  }

  private let loop: EventLoop
  private let bus: Connection

  package init(loop: EventLoop, bus: Connection) {
    self.loop = loop
    self.bus = bus
  }

  /// Starts a command. When the command ends, `ended` gets `nil` if it succeeded, and otherwise the cause.
  ///
  /// A `lifeline` is the reading end of a pipe. The command is then killed when the other end closes.
  package func start(
    _ command: [String], in folder: String? = nil, variables: [String: String] = [:], token: String? = nil,
    lifeline: OpenFile? = nil,
    ended: @escaping (_ problem: Cause?) -> Void
  ) {
    DesktopEnvironment.find(on: bus) { [self] found in
      let desktop = found.display
      var environment = Self.inheritedVariables
      environment.merge(desktop) { $1 }
      environment["XDG_RUNTIME_DIR"] = Environment["XDG_RUNTIME_DIR"] ?? desktop["XDG_RUNTIME_DIR"]
      environment.merge(variables) { $1 }
      environment["DBUS_SESSION_BUS_ADDRESS"] = bus.address
      environment["XDG_ACTIVATION_TOKEN"] = token
      environment["DESKTOP_STARTUP_ID"] = token
      var launch = Launch(command)
      launch.environment = environment
      launch.lifeline = lifeline?.descriptor
      launch.folder = folder ?? (Files.isFolder(Environment.home) ? Environment.home : "/")
      // Running the command in any other folder could do harm.
      if let folder, !Files.isFolder(folder) {
        return ended(Cause(.folderGone, detail: folder))
      }
      do {
        let pipe = try OpenFile.pipe()
        let errors = try? ErrorTail(reading: pipe.reading)
        if errors != nil { launch.streams[2] = pipe.writing.descriptor }
        let child = try withExtendedLifetime(pipe) { try launch.start() }
        let finished = loop.callback(ended)
        child.whenEnded { finished(Self.problem($0, errors: errors)) }
        if lifeline == nil { moveToOwnScope([child] + (errors.map { [$0.reader] } ?? [])) }
      } catch {
        ended(Cause(.notStarted, detail: Failure(error).description))
      }
    }
  }

  /// Opens a URL or a file in the user's chosen app.
  package func open(_ target: String, token: String?, ended: @escaping (_ problem: Cause?) -> Void) {
    guard !target.hasPrefix("-") else { return ended(Cause(.notOpenable)) }
    start(Launch.opener(of: target), token: token, ended: ended)
  }

  /// Moves children to a systemd scope, so that stopping the service's unit leaves them running. Without systemd,
  /// nobody gets the call.
  private func moveToOwnScope(_ children: [ChildProcess]) {
    let properties: [(String, BusValue)] = [
      ("PIDs", .array(of: "u", children.map { .uint32(UInt32($0.id)) })),
      ("CollectMode", .string("inactive-or-failed")),
      ("Description", .string(tr("Started by Popcue"))),
    ]
    bus.send(
      Endpoint.systemd.call(
        "StartTransientUnit", .string("app-popcue-\(randomLetters(10)).scope"), .string("fail"),
        .unitProperties(properties), .array(of: "(sa(sv))", [])))
  }

  private static func problem(_ ending: ChildProcess.Ending, errors: ErrorTail?) -> Cause? {
    guard ending.status != 0 else { return nil }
    let lastLine = errors?.lastLine() ?? ""
    if case .killed(let signal) = ending { return Cause(.killed, detail: lastLine, number: Int(signal)) }
    return Cause(.exited, detail: lastLine, number: Int(ending.status))
  }
}

extension Endpoint {
  /// The user's service manager.
  package static let systemd: Endpoint = Endpoint(
    "org.freedesktop.systemd1", "/org/freedesktop/systemd1", interface: "org.freedesktop.systemd1.Manager")
}

extension BusValue {
  /// The properties of a new unit, as systemd takes them.
  static func unitProperties(_ properties: [(String, BusValue)]) -> BusValue {
    .array(of: "(sv)", properties.map { .structure([.string($0), .variant($1)]) })
  }
}
