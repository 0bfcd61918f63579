internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// What starts the service when the user logs in.
package enum LoginStart: Equatable {
  /// The path of an autostart entry, or of an enabled unit.
  case file(String)
  case turnedOff(in: String)
  case nothing

  package static var current: LoginStart {
    let folders = [Environment.configHome] + (Environment["XDG_CONFIG_DIRS"] ?? "/etc/xdg").pieces(separatedBy: ":")
    let entry = folders.map { "\($0)/autostart/\(popcueDesktopID).Service.desktop" }.first(where: Files.exists)
    let lines = entry.flatMap(Files.text)?.pieces(separatedBy: "\n").map(\.trimmed) ?? []
    let isOff = lines.contains("Hidden=true") || lines.contains("X-GNOME-Autostart-enabled=false")
    let unit = [Environment.configHome + "/systemd/user", "/etc/systemd/user"]
      .flatMap { folder in Files.names(in: folder).map { "\(folder)/\($0)/popcue.service" } }.first(where: Files.exists)
    return ((isOff ? nil : entry) ?? unit).map { .file($0) } ?? entry.map { .turnedOff(in: $0) } ?? .nothing
  }

  package var isOn: Bool { if case .file = self { true } else { false } }
}
