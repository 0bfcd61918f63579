internal import CPopcueGTK
internal import PopcueBasics
internal import PopcueModel

package class Window: Widget {
  package static func about(version: String) -> Window {
    let window = Window(adw_about_window_new())
    window["application-name"] = "Popcue"
    window["application-icon"] = popcueDesktopID
    window["comments"] =
      tr("Reminders and notifications that fire after their sender has exited, after sleep and after a reboot")
    adw_about_window_set_license_type(window.opaque, GTK_LICENSE_MIT_X11)
    window["version"] = version
    return window
  }

  package func setTitle(_ title: String) { self["title"] = title.shortened(toBytes: 200) }

  /// The program runs for as long as it has a window. One with a `parent` stays above that.
  package func present(over parent: Window? = nil) {
    guard raw != nil else { return }
    keepProgramRunning()
    if let parent { gtk_window_set_transient_for(cast(), parent.cast()) }
    gtk_window_present(cast())
  }

  /// For one that is to be presented in a moment.
  package func keepProgramRunning() {
    gtk_window_set_application(cast(), UnsafeMutablePointer(OpaquePointer(g_application_get_default())))
  }

  package var isOpen: Bool { raw != nil && isVisible }

  /// Takes the height that its content now asks for. GTK does that only as a window opens.
  package func fitHeight() {
    guard raw != nil, gtk_widget_get_mapped(cast()) != 0 else { return }
    let state = gdk_toplevel_get_state(gtk_native_get_surface(opaque))
    let fixed = [GDK_TOPLEVEL_STATE_TILED, GDK_TOPLEVEL_STATE_MAXIMIZED, GDK_TOPLEVEL_STATE_FULLSCREEN]
    guard fixed.allSatisfy({ state.rawValue & $0.rawValue == 0 }) else { return }
    gtk_window_set_default_size(cast(), Int32(self["default-width"] as Int), -1)
  }

  package func clearFocus() { if raw != nil { gtk_window_set_focus(cast(), nil) } }

  /// As the window manager would.
  package func requestClose() { if raw != nil { gtk_window_close(cast()) } }
  package func destroy() { if raw != nil { gtk_window_destroy(cast()) } }

  /// The window stays, unless the handler destroys it.
  package func onCloseRequest(_ handler: @escaping @MainActor () -> Void) {
    intercept(raw, "close-request") { _ in
      handler()
      return true
    }
  }

  package func onHide(_ handler: @escaping @MainActor () -> Void) { on("unmap", handler) }

  package func closeOn(_ keys: String) {
    onKeys(keys, isFirst: false) { [self] in
      requestClose()
      return true
    }
  }
}

/// A question with a few answers, which closes on any of them.
package final class Dialog: Window {
  package convenience init(
    _ question: String, text: String, cancel: String, destructive: String, action: @escaping @MainActor () -> Void
  ) {
    self.init(adw_message_dialog_new(nil, question, text))
    adw_message_dialog_add_response(cast(), "close", cancel)
    adw_message_dialog_add_response(cast(), "accept", destructive)
    adw_message_dialog_set_response_appearance(cast(), "accept", ADW_RESPONSE_DESTRUCTIVE)
    self["modal"] = true
    onAccept { [self] in
      // The action may destroy the parent, which GTK would still point to.
      gtk_window_set_transient_for(cast(), nil)
      action()
    }
  }

  package override func setTitle(_ title: String) { self["heading"] = title }

  package func setAccept(title: String, isEnabled: Bool) {
    adw_message_dialog_set_response_label(cast(), "accept", title)
    adw_message_dialog_set_response_enabled(cast(), "accept", isEnabled ? 1 : 0)
  }

  package func onAccept(_ handler: @escaping @MainActor () -> Void) { on("response::accept", handler) }
}
