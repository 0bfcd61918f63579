import Glibc
import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueWire

/// The package's own folders.
package enum Checkout {
  package static let root: String = #filePath.parentPath.parentPath.parentPath
  /// The programs under test: those built with the tests, unless `POPCUE_TEST_PROGRAMS` names others.
  package static let programs: String = Environment["POPCUE_TEST_PROGRAMS"].map(Files.absolute) ?? fixtures
  package static let fixtures: String = Environment.executable.parentPath

  /// The rows of a table in `Tests/Cases`, without its comments and its heading.
  package static func cases(_ name: String) throws -> [[String]] {
    guard let text = Files.text(of: "\(root)/Tests/Cases/\(name).tsv") else { throw Unmet("\(name).tsv is missing") }
    return text.split(separator: "\n").filter { !$0.hasPrefix("#") }.dropFirst()
      .map { String($0).pieces(separatedBy: "\t") }
  }

  /// What follows each code fence of a page.
  package static func blocks(in page: String) -> [(language: String, code: String)] {
    (Files.text(of: "\(root)/\(page)") ?? "").split(separator: "```").compactMap { piece in
      String(piece).splitOnce(at: "\n").map { (language: $0.head, code: $0.tail) }
    }
  }

  /// The first code block of a page that starts with the given text.
  package static func example(in page: String, startingWith start: String) throws -> String {
    guard let block = blocks(in: page).first(where: { $0.code.hasPrefix(start) }) else {
      throw Unmet("\(page) has no '\(start)'")
    }
    return block.code
  }
}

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

  /// Runs one command with its clock stopped at `now`, such as `2027-01-06 12:00:00`.
  package func attempt(_ command: String, stoppedAt now: String) throws -> Outcome {
    try attempt(
      """
      library=(/usr/lib/*/faketime/libfaketime.so.1 /usr/lib*/faketime/libfaketime.so.1)
      LD_PRELOAD=$(ls "${library[@]}" 2>/dev/null | head -1) FAKETIME='\(now)' \(command)
      """)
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

  /// The path of every file below a folder. `find` would fail if the service removed a folder from under it.
  package func files(below folder: String) -> [String] {
    Files.names(in: folder).map { "\(folder)/\($0)" }.flatMap { Files.isFolder($0) ? files(below: $0) : [$0] }
  }

  /// The files of this name in the data folder.
  package func copies(of name: String) -> [String] { files(below: dataFolder).filter { $0.lastPathPiece == name } }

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
