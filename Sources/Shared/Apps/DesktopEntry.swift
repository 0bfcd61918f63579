internal import PopcueBasics
package import PopcueModel
internal import PopcueSystem

/// An installed app's `.desktop` file.
package struct DesktopEntry {
  /// An item of the launcher's menu.
  package struct Action {
    package static let detailsKey: String = "X-Popcue-Details"

    package let id: String
    package let name: String
    package let icon: String
    package let command: [String]
    package let details: String
  }

  package let path: String
  /// The name and icon.
  package let identity: Identity
  package let actions: [Action]
  /// The first word of its `Exec` line.
  package let program: String?

  /// Where an app's entry may be. The first is the user's own, and the first that exists counts.
  package static func paths(of app: AppID) -> [String] {
    // Flatpak's folders are in XDG_DATA_DIRS only for a service that a login shell has led to.
    let exports = [Environment.dataHome, "/var/lib"].map { $0 + "/flatpak/exports/share" }
    return (Environment.dataFolders + exports).map { $0 + "/applications" }.map {
      find(app.text, in: $0) ?? "\($0)/\(app).desktop"
    }
  }

  /// The command that starts its app.
  package var launchCommand: [String] {
    Environment.companion(named: "popcue-launch").map { [$0, path] } ?? ["gio", "launch", path]
  }

  /// Reads the file directly. GIO's own index of entries would start a thread and watch every folder.
  package init?(app: AppID) {
    guard !app.text.utf8.contains(UInt8(ascii: "/")), let path = Self.paths(of: app).first(where: Files.exists) else {
      return nil
    }
    self.init(path: path)
  }

  package init?(path: String) {
    guard let file = try? KeyFile(path: path), case let group = "Desktop Entry", !file.isTrue("Hidden", in: group)
    else { return nil }
    func text(_ key: String, in group: String) -> String { file.localizedText(key, in: group) ?? "" }
    var identity = Identity()
    identity.name = text("Name", in: group)
    identity.icon = text("Icon", in: group)
    self.path = path
    self.identity = identity
    program = text("Exec", in: group).shellWords?.first
    actions = text("Actions", in: group).split(separator: ";").map { id in
      let group = "Desktop Action \(id)"
      return Action(
        id: String(id), name: text("Name", in: group), icon: text("Icon", in: group),
        command: text("Exec", in: group).shellWords ?? [], details: text(Action.detailsKey, in: group))
    }
  }

  /// A dash in an id may stand for a subfolder: `a-b` is also `a/b.desktop`.
  private static func find(_ id: String, in folder: String) -> String? {
    if case let path = "\(folder)/\(id).desktop", Files.exists(path) { return path }
    let parts = id.pieces(separatedBy: "-")
    for count in parts.indices.dropFirst() {
      let name = parts[..<count].joined(separator: "-")
      guard !["", ".", ".."].contains(name), Files.isFolder("\(folder)/\(name)") else { continue }
      if let path = find(parts[count...].joined(separator: "-"), in: "\(folder)/\(name)") { return path }
    }
    return nil
  }
}
