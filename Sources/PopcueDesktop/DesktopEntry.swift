internal import CPopcueGLib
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

  /// Where an app's entry may be. The first is the user's own, and the first that exists counts.
  package static func paths(of app: String) -> [String] {
    Environment.dataFolders.map { $0 + "/applications" }.map { find(app, in: $0) ?? "\($0)/\(app).desktop" }
  }

  /// The command that starts its app.
  package var launchCommand: [String] {
    Environment.companion(named: "popcue-launch").map { [$0, path] } ?? ["gio", "launch", path]
  }

  /// Reads the file directly. GIO's own index of entries would start a thread and watch every folder.
  package init?(app: String) {
    guard !app.utf8.contains(UInt8(ascii: "/")),
      let path = Self.paths(of: app).first(where: Files.exists),
      let file = g_key_file_new()
    else { return nil }
    defer { g_key_file_unref(file) }
    let group = "Desktop Entry"
    guard g_key_file_load_from_file(file, path, .init(0), nil) != 0,
      g_key_file_get_boolean(file, group, "Hidden", nil) == 0
    else {
      return nil
    }
    func text(_ key: String, in group: String) -> String {
      String(consuming: g_key_file_get_locale_string(file, group, key, nil, nil)) ?? ""
    }
    var identity = Identity()
    identity.name = text("Name", in: group)
    identity.icon = text("Icon", in: group)
    self.path = path
    self.identity = identity
    actions = text("Actions", in: group).split(separator: ";").map { id in
      let group = "Desktop Action \(id)"
      return Action(
        id: String(id), name: text("Name", in: group), icon: text("Icon", in: group),
        command: Self.words(of: text("Exec", in: group)), details: text(Action.detailsKey, in: group))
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

  private static func words(of line: String) -> [String] {
    var count: gint = 0
    var words: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>?
    guard g_shell_parse_argv(line, &count, &words, nil) != 0 else { return [] }
    defer { g_strfreev(words) }
    return UnsafeBufferPointer(start: words, count: Int(count)).compactMap { $0.map { String(cString: $0) } }
  }
}

extension String {
  /// Copies a string that GLib allocated, and frees it.
  package init?(consuming pointer: UnsafeMutablePointer<CChar>?) {
    guard let pointer else { return nil }
    defer { g_free(pointer) }
    self.init(cString: pointer)
  }
}
