import Glibc
import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueWire

/// A user's session with private buses and folders, in which only the chosen programs are installed.
package class Sandbox {
  package static let usualPrograms: [String] = ["popcue", "popcued", "popcue-launch"]

  package let folder: String = "/tmp/popcue-test-\(randomLetters(8))"
  /// On the same file system as the build, so that programs are linked, not copied.
  package let bin: String = "\(Checkout.fixtures)/sandboxes/\(randomLetters(8))"
  package var environment: [String: String] = [:]
  package var jobs: [String: Job] = [:]

  package init(programs: [String] = Sandbox.usualPrograms, startsBuses: Bool = true) throws {
    for path in [bin, folder + "/home", folder + "/run", folder + "/services"] { try Files.makeFolder(path) }
    environment = [
      "PATH": "\(bin):/usr/bin:/bin", "HOME": folder + "/home", "XDG_RUNTIME_DIR": folder + "/run", "LC_ALL": "C.UTF-8",
      "DBUS_SESSION_BUS_ADDRESS": "unix:path=\(folder)/session",
      "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=\(folder)/system",
      "CHECKOUT": Checkout.root,
    ]
    for (name, value) in Environment.all where name.hasSuffix("SAN_OPTIONS") { environment[name] = value }
    try install(programs)
    installTranslations()
    if startsBuses { for bus in ["session", "system"] { try startBus(bus) } }
  }

  deinit {
    // The service leaves with its bus.
    jobs = [:]
    _ = try? eventually("the service to leave", within: .seconds(5)) { try data.lock() != nil }
    for path in [folder, bin] { Files.remove(path) }
  }

  package var home: String { environment["HOME"] ?? folder }
  package var dataFolder: String { home + "/.local/share/popcue" }
  package var data: DataFolder { DataFolder(path: dataFolder) }

  package func install(_ programs: [String]) throws {
    for name in programs {
      let candidates = [Checkout.programs, Checkout.fixtures].map { "\($0)/\(name)" }
      guard let path = candidates.first(where: Files.exists) else { throw Unmet("\(name) has not been built") }
      chmod(try Files.link(path, into: bin), 0o755)
    }
  }

  /// An extension that is a bash script. `more` are further lines of its manifest.
  package func installExtension(
    _ name: String, at point: Manifest.Point, app: AppID = Key.defaultApp, more: String = "", script: String
  ) throws {
    let path = "\(dataFolder)/extensions/\(name)"
    try write("#!/bin/bash\n" + script, to: path, isExecutable: true)
    try write("[Extension]\nPoint=\(point.rawValue)\nApp=\(app)\nExec=\(name)\n\(more)", to: path + ".extension")
  }

  /// A `pw-play` that appends each file that it is given to `played`.
  package func installPlayer() throws {
    try write("#!/bin/bash\ncat \"${@: -1}\" >>~/played", to: bin + "/pw-play", isExecutable: true)
  }

  /// Starts `session` or `system`. The bus can activate what is described in the folder `services`.
  package func startBus(_ name: String) throws {
    let configuration = """
      <busconfig><listen>unix:path=\(folder)/\(name)</listen><servicedir>\(folder)/services</servicedir>
      <limit name="max_replies_per_connection">128</limit><limit name="max_message_size">33554432</limit>
      <policy context="default"><allow own="*"/><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/>
      </policy></busconfig>
      """
    try write(configuration, to: "\(folder)/\(name).conf")
    let bus = try start("exec dbus-daemon --nofork --print-address --config-file=\(folder)/\(name).conf")
    try eventually("the \(name) bus: \(bus.errors)") { !bus.output.isEmpty }
    jobs[name] = bus
  }

  package func start(_ script: String) throws -> Job {
    try Job(script, environment: environment, folder: home)
  }

  /// Runs a shell line, whatever its status.
  @discardableResult
  package func attempt(_ script: String, within patience: Span = .seconds(60)) throws -> Outcome {
    try start(script).finish(within: patience)
  }

  /// Runs a shell line that has to succeed.
  @discardableResult
  package func run(_ script: String, within patience: Span = .seconds(60)) throws -> Outcome {
    let outcome = try attempt("set -e; " + script, within: patience)
    guard outcome.status == 0 else { throw Unmet("\(script): \(outcome)") }
    return outcome
  }

  /// One key of each object that `popcue ARGUMENTS --json` prints.
  package func column(_ key: String, of arguments: String) throws -> [String] {
    try (run("popcue \(arguments) --json").json.list ?? []).map { $0[key].map { $0.text ?? $0.json } ?? "" }
  }

  /// A relative path is in the home folder.
  package func write(_ text: String, to path: String, isExecutable: Bool = false) throws {
    try write(bytes: Array(text.utf8), to: path)
    if isExecutable { chmod(resolve(path), 0o755) }
  }

  package func write(bytes: [UInt8], to path: String) throws {
    try OpenFile.creatingWithFolder(resolve(path)).write(bytes)
  }

  package func read(_ path: String) -> String? { Files.text(of: resolve(path))?.trimmed }

  /// The files of this name in the data folder.
  package func copies(of name: String) -> [String] { Files.all(below: dataFolder).filter { $0.lastPathPiece == name } }

  package func expect(file path: String, toHold text: String) throws {
    try eventually("\(path) to hold '\(text)', not '\(read(path) ?? "")'") { read(path) == text }
  }

  package func connect(to bus: String = "SESSION") throws -> Connection {
    try Connection(address: environment["DBUS_\(bus)_BUS_ADDRESS"] ?? "")
  }

  /// Calls a service that is running.
  @discardableResult
  package func call<Input, Output>(_ method: Method<Input, Output>, _ input: Input) throws -> Output {
    try Output(arguments: connect().call(method.message(input)), strict: false)
  }

  /// What a running service says that it offers under one of its names.
  package func introspection(of name: String) throws -> String {
    let object = Endpoint(name, Interface.endpoint.path, interface: "org.freedesktop.DBus.Introspectable")
    return try (connect().call(object.call("Introspect")).first?.string).required("\(name) gave no introspection")
  }

  /// The process that owns the service's name on this sandbox's bus.
  package var serviceID: Int32? {
    let question = Endpoint.bus.call("GetConnectionUnixProcessID", .string(Interface.endpoint.name))
    return (try? connect().call(question).first?.integer).map { Int32($0) }
  }

  /// A number from the kernel's status page of the service.
  package func serviceStatistic(_ name: String, overThreads: Bool = false) -> Int {
    let process = "/proc/\(serviceID ?? 0)"
    let folders = overThreads ? Files.names(in: process + "/task").map { "\(process)/task/\($0)" } : [process]
    let lines = folders.flatMap { read($0 + "/status")?.pieces(separatedBy: "\n") ?? [] }
    return lines.compactMap { $0.removingPrefix(name + ":").flatMap { Int($0.filter(\.isNumber)) } }.reduce(0, +)
  }

  package func killService() throws {
    guard let id = serviceID else { throw Unmet("the service is not running") }
    kill(id, SIGKILL)
    try eventually("the service to die") { serviceID != id }
  }

  /// Has it quit, and waits until it has.
  package func stopService() throws {
    guard serviceID != nil else { return }
    try call(Interface.quit, Nothing())
    try eventually("the service to leave") { try data.lock() != nil }
  }

  private func resolve(_ path: String) -> String { path.isAbsolutePath ? path : "\(home)/\(path)" }
}
