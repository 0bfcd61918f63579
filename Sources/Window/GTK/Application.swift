internal import CPopcueGTK
internal import PopcueBasics
internal import PopcueModel

@MainActor package enum Application {
  /// Calls `start`, and runs until the last window has gone.
  ///
  /// With a `request`, only one such process runs, and each later one hands its request to that and leaves.
  package static func run(
    style: [UInt8], request: String? = nil, start: @escaping () throws -> Void, requested: @escaping (String) -> Void
  ) throws {
    g_set_prgname(popcueDesktopID)
    g_set_application_name("Popcue")
    guard gtk_init_check() != 0 else { throw Failure(.unavailable, tr("there is no display to open a window on")) }
    chooseRenderer()
    let application = Object(raw: popcue_application_new(popcueDesktopID, request == nil ? 0 : 1))
    var failure: Failure?
    var isStarted = false
    var latest = ""
    let action = g_simple_action_new("request", g_variant_type_new("s"))
    connect(UnsafeMutableRawPointer(action), "activate") { arguments in
      latest = String(cString: g_variant_get_string(arguments.read(1, g_value_get_variant), nil))
    }
    g_action_map_add_action(application.opaque, action)
    application.on("activate") {
      if !isStarted {
        isStarted = true
        apply(style)
        failure = Failure.catching(start)
      }
      if failure == nil { requested(latest) }
      latest = ""
    }
    if let request = request?.nonEmpty, g_application_register(application.cast(), nil, nil) != 0 {
      g_action_group_activate_action(application.opaque, "request", g_variant_new_string(request))
    }
    g_application_run(application.cast(), 0, nil)
    if let failure { throw failure }
  }

  /// Whatever windows are open.
  package static func quit() { g_application_quit(g_application_get_default()) }

  /// These windows are small and short-lived, and setting up OpenGL would take longer than drawing them.
  private static func chooseRenderer() {
    guard g_getenv("GSK_RENDERER") == nil else { return }
    // GTK reads the variable once, for its first renderer. The apps that a window starts must not inherit it.
    g_setenv("GSK_RENDERER", "cairo", 0)
    let surface = gdk_surface_new_toplevel(gdk_display_get_default())
    let renderer = gsk_renderer_new_for_surface(surface)
    gsk_renderer_unrealize(renderer)
    g_object_unref(UnsafeMutableRawPointer(renderer))
    gdk_surface_destroy(surface)
    g_unsetenv("GSK_RENDERER")
  }

  private static func apply(_ style: [UInt8]) {
    gtk_window_set_default_icon_name(popcueDesktopID)
    let provider = gtk_css_provider_new()
    gtk_css_provider_load_from_data(provider, String(decoding: style, as: UTF8.self), -1)
    gtk_style_context_add_provider_for_display(
      gdk_display_get_default(), OpaquePointer(provider), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
  }
}
