internal import CPopcueGLib
package import PopcueModel
internal import PopcueSystem

/// An installed app's `.desktop` file.
package struct DesktopEntry {
  /// The name and icon, and the `Exec` line as a command with no files to open.
  package let identity: Identity
  package let workingFolder: String?

  /// Reads the file directly. GIO's own index of entries would start a thread and watch every folder.
  package init?(app: String) {
    guard !app.utf8.contains(UInt8(ascii: "/")),
      let path = Environment.dataFolders.lazy.map({ "\($0)/applications/\(app).desktop" }).first(where: Files.exists),
      let file = g_key_file_new()
    else { return nil }
    defer { g_key_file_unref(file) }
    let group = "Desktop Entry"
    guard g_key_file_load_from_file(file, path, .init(0), nil) != 0,
      g_key_file_get_boolean(file, group, "Hidden", nil) == 0
    else {
      return nil
    }
    var identity = Identity()
    identity.name = String(consuming: g_key_file_get_locale_string(file, group, "Name", nil, nil)) ?? ""
    identity.icon = String(consuming: g_key_file_get_string(file, group, "Icon", nil)) ?? ""
    let words = Self.words(of: String(consuming: g_key_file_get_string(file, group, "Exec", nil)) ?? "")
    let codes: [String: [String]] = [
      "%c": [identity.name], "%k": [path], "%i": identity.icon.isEmpty ? [] : ["--icon", identity.icon],
    ]
    identity.launchCommand = words.flatMap { codes[$0] ?? Self.withoutFieldCodes($0) }
    self.identity = identity
    workingFolder = String(consuming: g_key_file_get_string(file, group, "Path", nil))?.nonEmpty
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
  init?(consuming pointer: UnsafeMutablePointer<gchar>?) {
    guard let pointer else { return nil }
    defer { g_free(pointer) }
    self.init(cString: pointer)
  }
}
