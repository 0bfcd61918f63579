internal import Glibc
internal import PopcueBasics

/// This process's variables, and the places that follow from them.
package enum Environment {
  /// A variable that is set and not empty.
  package static subscript(name: String) -> String? {
    getenv(name).flatMap { String(cString: $0).nonEmpty }
  }

  package static var all: [String: String] {
    parse(entries.map { String(cString: $0) })
  }

  static var entries: [UnsafeMutablePointer<CChar>] {
    var entries: [UnsafeMutablePointer<CChar>] = []
    while let entry = environ[entries.count] { entries.append(entry) }
    return entries
  }

  /// Reads `NAME=value` pairs.
  package static func parse(_ assignments: [String]) -> [String: String] {
    Dictionary(assignments.compactMap { $0.splitOnce(at: "=") }) { first, _ in first }
  }

  package static var home: String {
    self["HOME"] ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) } ?? "/"
  }

  /// What a launcher passes, so that a window may take the focus.
  package static var activationToken: String? { self["XDG_ACTIVATION_TOKEN"] ?? self["DESKTOP_STARTUP_ID"] }
  package static var dataHome: String { folder("XDG_DATA_HOME") ?? home + "/.local/share" }
  package static var configHome: String { folder("XDG_CONFIG_HOME") ?? home + "/.config" }

  /// GSettings has a file for each of its backends, which is written whenever any setting changes.
  package static var settingsFiles: [String] { ["/dconf/user", "/glib-2.0/settings/keyfile"].map { configHome + $0 } }

  /// The session bus that this process's variables name.
  package static var ownBusAddress: String? {
    self["DBUS_SESSION_BUS_ADDRESS"] ?? folder("XDG_RUNTIME_DIR").flatMap { _ in runtimeBusAddress }
  }

  package static var runtimeFolder: String { folder("XDG_RUNTIME_DIR") ?? "/run/user/\(getuid())" }

  /// Where systemd keeps the user's bus.
  package static var runtimeBusAddress: String? {
    let path = runtimeFolder + "/bus"
    return Files.exists(path) ? "unix:path=" + path.percentEncoded : nil
  }

  package static var systemBusAddress: String {
    self["DBUS_SYSTEM_BUS_ADDRESS"] ?? "unix:path=/var/run/dbus/system_bus_socket"
  }

  /// The user's first, then the system's.
  package static var dataFolders: [String] {
    [dataHome] + (self["XDG_DATA_DIRS"] ?? "/usr/local/share:/usr/share").pieces(separatedBy: ":")
  }

  /// Flatpak puts this file in each of its sandboxes.
  package static let flatpakInfo: String = "/.flatpak-info"
  package static let isInFlatpak: Bool = Files.exists(flatpakInfo)

  package static var executable: String {
    Files.resolved("/proc/self/exe") ?? ThisProcess.arguments.first ?? ""
  }

  package static func program(named name: String) -> String? {
    if name.utf8.contains(UInt8(ascii: "/")) { return Files.isExecutable(name) ? name : nil }
    let folders = (self["PATH"] ?? "/usr/local/bin:/usr/bin:/bin").pieces(separatedBy: ":")
    return folders.lazy.map { "\($0.nonEmpty ?? ".")/\(name)" }.first(where: Files.isExecutable)
  }

  /// Another of Popcue's programs: the one beside this process's own, else the one on `PATH`.
  package static func companion(named name: String) -> String? {
    (program(named: "\(executable.parentPath)/\(name)") ?? program(named: name)).map(Files.absolute)
  }

  private static func folder(_ variable: String) -> String? {
    self[variable].flatMap { $0.isAbsolutePath ? $0 : nil }
  }
}
