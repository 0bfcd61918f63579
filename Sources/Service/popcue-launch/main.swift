import CPopcueGIO
import PopcueBasics
import PopcueSystem

// Starts the app of a desktop entry. This is a separate program because GIO would cost the service threads and memory.

/// An app that runs for this many seconds has started, and nothing needs to wait for it any more.
let patience: guint = 30

func fail(_ message: String, status: Int32 = 1) -> Never {
  printError(message)
  ThisProcess.exit(status)
}

func fail(_ error: UnsafeMutablePointer<GError>?) -> Never {
  g_dbus_error_strip_remote_error(error)
  fail(error.map { String(cString: $0.pointee.message) } ?? tr("it cannot be started"))
}

/// A launch context that gives GIO the activation token for a call on the bus. A child process inherits the token.
func contextWithToken() -> UnsafeMutablePointer<GAppLaunchContext>? {
  let type = popcue_launch_context_subclass("PopcueLaunchContext") { methods, _ in
    methods?.assumingMemoryBound(to: GAppLaunchContextClass.self).pointee.get_startup_notify_id = { _, _, _ in
      g_strdup(g_getenv("XDG_ACTIVATION_TOKEN"))
    }
  }
  return UnsafeMutableRawPointer(g_object_new_with_properties(type, 0, nil, nil))?
    .assumingMemoryBound(to: GAppLaunchContext.self)
}

/// Loads an entry as if it had `Type=Application`. GIO wants that line to the letter, and an entry that was written by
/// hand may lack it or follow it with a space.
func load(assumingTypeOf path: String) -> OpaquePointer? {
  let file = g_key_file_new()
  guard g_key_file_load_from_file(file, path, .init(0), nil) != 0 else { return nil }
  g_key_file_set_string(file, "Desktop Entry", "Type", "Application")
  return g_desktop_app_info_new_from_keyfile(file)
}

/// Starts the app by a call on the bus, and ends this process once the app has replied.
func activate(_ entry: OpaquePointer) {
  let answered: GAsyncReadyCallback = { entry, result, _ in
    var error: UnsafeMutablePointer<GError>?
    guard g_app_info_launch_uris_finish(OpaquePointer(entry), result, &error) != 0 else { fail(error) }
    ThisProcess.exit(0)
  }
  g_app_info_launch_uris_async(entry, nil, contextWithToken(), nil, answered, nil)
}

/// Starts the app as a child. This process ends with the app's status, so that the service can report a failure.
func run(_ entry: OpaquePointer) {
  let started: GDesktopAppLaunchCallback = { _, child, _ in
    g_child_watch_add(child, { _, status, _ in ThisProcess.exit(ChildProcess.Ending(waitStatus: status).status) }, nil)
  }
  var error: UnsafeMutablePointer<GError>?
  guard popcue_launch_as_child(entry, started, &error) != 0 else { fail(error) }
}

guard ThisProcess.arguments.count == 2, case let path = ThisProcess.arguments[1], !path.hasPrefix("-") else {
  fail(tr("Usage: popcue-launch FILE.desktop"), status: 2)
}
guard let entry = g_desktop_app_info_new_from_filename(path) ?? load(assumingTypeOf: path) else {
  fail(tr("\(path.lastPathPiece.quoted) is not a desktop entry, or its program is not installed"))
}
if g_desktop_app_info_get_boolean(entry, "DBusActivatable") != 0 { activate(entry) } else { run(entry) }
g_timeout_add_seconds(patience, { _ in ThisProcess.exit(0) }, nil)
g_main_loop_run(g_main_loop_new(nil, 0))
