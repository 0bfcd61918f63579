internal import CPopcueGTK

/// One key of GSettings.
@MainActor package final class DesktopSetting {
  private let settings: UnsafeMutablePointer<GSettings>
  private let key: String

  /// `nil` where the desktop that it belongs to is not installed.
  package init?(_ key: String, of name: String) {
    guard let source = g_settings_schema_source_get_default(),
      let schema = g_settings_schema_source_lookup(source, name, 1), g_settings_schema_has_key(schema, key) != 0,
      let settings = g_settings_new(name)
    else { return nil }
    self.settings = settings
    self.key = key
  }

  /// As `gsettings get` prints it.
  package var value: String? { Self.text(of: g_settings_get_value(settings, key)) }
  /// `nil` unless the user has set it.
  package var chosenValue: String? { Self.text(of: g_settings_get_user_value(settings, key)) }

  package func onChange(_ handler: @escaping @MainActor () -> Void) {
    connect(settings, "changed::" + key) { _ in handler() }
  }

  private static func text(of value: OpaquePointer?) -> String? {
    guard let value, let text = g_variant_print(value, 0) else { return nil }
    defer {
      g_free(text)
      g_variant_unref(value)
    }
    return String(cString: text)
  }
}
