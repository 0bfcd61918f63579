internal import CPopcueGLib
internal import PopcueBasics

/// GLib's reader of files in the format of desktop entries.
package final class KeyFile {
  private typealias ErrorPointer = UnsafeMutablePointer<GError>?

  private let file: OpaquePointer = g_key_file_new()

  package init(_ text: String) throws {
    _ = try Self.checking { g_key_file_load_from_data(file, text, gsize(text.utf8.count), .init(0), &$0) }
  }

  package init(path: String) throws {
    _ = try Self.checking { g_key_file_load_from_file(file, path, .init(0), &$0) }
  }

  deinit {
    g_key_file_unref(file)
  }

  package func has(group: String) -> Bool { g_key_file_has_group(file, group) != 0 }
  package func isTrue(_ key: String, in group: String) -> Bool { g_key_file_get_boolean(file, group, key, nil) != 0 }

  package func keys(in group: String) -> [String] {
    var count: gsize = 0
    let keys = g_key_file_get_keys(file, group, &count, nil)
    defer { g_strfreev(keys) }
    return UnsafeBufferPointer(start: keys, count: Int(count)).compactMap { $0.map { String(cString: $0) } }
  }

  /// It throws for an escape that the format lacks.
  package func text(_ key: String, in group: String) throws -> String? {
    try Self.checking { String(consuming: g_key_file_get_string(file, group, key, &$0)) }
  }

  package func localizedText(_ key: String, in group: String) -> String? {
    String(consuming: g_key_file_get_locale_string(file, group, key, nil, nil))
  }

  private static func checking<T>(_ call: (inout ErrorPointer) -> T) throws -> T {
    var error: ErrorPointer = nil
    let result = call(&error)
    guard let error else { return result }
    defer { g_error_free(error) }
    throw Failure(.invalid, String(cString: error.pointee.message).shortened(toBytes: 300))
  }
}

extension String {
  /// Copies a string that GLib allocated, and frees it.
  package init?(consuming pointer: UnsafeMutablePointer<CChar>?) {
    guard let pointer else { return nil }
    defer { g_free(pointer) }
    self.init(cString: pointer)
  }

  /// The words of an `Exec` line, of which there is at least one.
  package var shellWords: [String]? {
    var count: gint = 0
    var words: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>?
    guard g_shell_parse_argv(self, &count, &words, nil) != 0 else { return nil }
    defer { g_strfreev(words) }
    return UnsafeBufferPointer(start: words, count: Int(count)).compactMap { $0.map { String(cString: $0) } }
  }
}
