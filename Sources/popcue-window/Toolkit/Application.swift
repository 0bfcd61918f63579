import CPopcueGTK
import PopcueModel

/// Owns one window.
@MainActor protocol Screen: AnyObject {
  var window: Widget { get }
}

@MainActor enum Application {
  private static let style = """
    .headline { font-size: 1.25em; font-weight: bold; }
    .strong { font-weight: bold; }
    .small { font-size: 0.9em; }
    .fault { color: #e01b24; }
    .panel { padding: 12px 16px; border-radius: 8px; border: 1px solid alpha(currentColor, 0.12); background: alpha(currentColor, 0.03); }
    listview { background: none; }
    picture, video { border-radius: 6px; }
    """

  /// Shows the screen that `make` returns, if any, until its last window closes.
  ///
  /// With `isUnique`, a second run brings the first one's window forward.
  static func run(isUnique: Bool, _ make: @escaping () throws -> (any Screen)?) throws {
    g_set_prgname(popcueDesktopID)
    g_set_application_name("Popcue")
    // These windows are small and short-lived, and setting up OpenGL would take longer than drawing them.
    g_setenv("GSK_RENDERER", "cairo", 0)
    guard gtk_init_check() != 0 else { throw Failure(.unavailable, "there is no display to open a window on") }
    let application = UnsafeMutableRawPointer(popcue_application_new(popcueDesktopID, isUnique ? 1 : 0))
    var screen: (any Screen)?
    var failure: Failure?
    connect(application, "activate") { _ in
      if screen == nil {
        applyStyle()
        failure = Failure.catching { screen = try make() }
      }
      screen?.window.present()
    }
    g_application_run(application?.assumingMemoryBound(to: GApplication.self), 0, nil)
    if let failure { throw failure }
  }

  private static func applyStyle() {
    gtk_window_set_default_icon_name(popcueDesktopID)
    let provider = gtk_css_provider_new()
    gtk_css_provider_load_from_data(provider, style, -1)
    gtk_style_context_add_provider_for_display(
      gdk_display_get_default(), OpaquePointer(provider), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))

    // GNOME's dark style is a setting that GTK itself does not follow.
    let name = "org.gnome.desktop.interface"
    guard let source = g_settings_schema_source_get_default(),
      let schema = g_settings_schema_source_lookup(source, name, 1),
      g_settings_schema_has_key(schema, "color-scheme") != 0, let settings = g_settings_new(name)
    else { return }
    let isDark = { g_settings_get_enum(settings, "color-scheme") == 1 }
    connect(settings, "changed::color-scheme") { _ in popcue_prefer_dark(isDark() ? 1 : 0) }
    if isDark() { popcue_prefer_dark(1) }
  }
}
