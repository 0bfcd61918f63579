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

  /// The name and icon, and the `Exec` line as a command with no files to open.
  package let identity: Identity
  package let workingFolder: String?
  package let actions: [Action]

  /// Where an app's entry may be. The first is the user's own, and the first that exists counts.
  package static func paths(of app: String) -> [String] {
    Environment.dataFolders.map { "\($0)/applications/\(app).desktop" }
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
    let words = Self.words(of: text("Exec", in: group))
    let codes: [String: [String]] = [
      "%c": [identity.name], "%k": [path], "%i": identity.icon.isEmpty ? [] : ["--icon", identity.icon],
    ]
    identity.launchCommand = words.flatMap { codes[$0] ?? Self.withoutFieldCodes($0) }
    self.identity = identity
    workingFolder = text("Path", in: group).nonEmpty
    actions = text("Actions", in: group).split(separator: ";").map { id in
      let group = "Desktop Action \(id)"
      return Action(
        id: String(id), name: text("Name", in: group), icon: text("Icon", in: group),
        command: Self.words(of: text("Exec", in: group)), details: text(Action.detailsKey, in: group))
    }
  }

  private static func words(of line: String) -> [String] {
    var count: gint = 0
    var words: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>?
    guard g_shell_parse_argv(line, &count, &words, nil) != 0 else { return [] }
    defer { g_strfreev(words) }
    return UnsafeBufferPointer(start: words, count: Int(count)).compactMap { $0.map { String(cString: $0) } }
  }

  private static func withoutFieldCodes(_ word: String) -> [String] {
    var result = ""
    var rest = word[...]
    while let character = rest.popFirst() {
      if character != "%" || rest.popFirst() == "%" { result.append(character) }
    }
    return result.isEmpty && !word.isEmpty ? [] : [result]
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
