import CPopcueGTK
import PopcueModel

/// A GTK widget. Its parent owns it, so this is good for as long as it is in a window.
@MainActor struct Widget {
  let raw: UnsafeMutablePointer<GtkWidget>?

  init(_ raw: UnsafeMutablePointer<GtkWidget>?) {
    self.raw = raw
  }

  /// As one of GTK's final classes or interfaces.
  var opaque: OpaquePointer? { OpaquePointer(raw) }

  /// As one of GTK's derivable classes.
  func cast<T>() -> UnsafeMutablePointer<T>? { UnsafeMutablePointer(opaque) }

  @discardableResult func styled(_ classes: String...) -> Widget {
    for name in classes where !name.isEmpty { gtk_widget_add_css_class(raw, name) }
    return self
  }

  /// What a screen reader calls it.
  func named(_ name: String) -> Widget {
    popcue_set_accessible_name(raw, name.displayable)
    return self
  }

  func padded(_ vertical: Int32, _ horizontal: Int32) -> Widget {
    for set in [gtk_widget_set_margin_top, gtk_widget_set_margin_bottom] { set(raw, vertical) }
    for set in [gtk_widget_set_margin_start, gtk_widget_set_margin_end] { set(raw, horizontal) }
    return self
  }

  func expanding(vertically: Bool = false) -> Widget {
    (vertically ? gtk_widget_set_vexpand : gtk_widget_set_hexpand)(raw, 1)
    return self
  }

  /// It keeps its own height in a taller row.
  func centered() -> Widget {
    gtk_widget_set_valign(raw, GTK_ALIGN_CENTER)
    return self
  }

  @discardableResult func on(_ signal: String, _ handler: @escaping @MainActor () -> Void) -> Widget {
    connect(raw, signal) { _ in handler() }
    return self
  }

  func setEnabled(_ isEnabled: Bool) { gtk_widget_set_sensitive(raw, isEnabled ? 1 : 0) }
  func setVisible(_ isVisible: Bool) { gtk_widget_set_visible(raw, isVisible ? 1 : 0) }
  func focus() { gtk_widget_grab_focus(raw) }

  /// A label's text. An empty label takes no room.
  func show(_ text: String) {
    gtk_label_set_text(opaque, text.displayable)
    setVisible(!text.isEmpty)
  }

  /// A field's text.
  var text: String {
    get { String(cString: gtk_editable_get_text(opaque)) }
    nonmutating set {
      guard newValue != text else { return }
      gtk_editable_set_text(opaque, newValue)
      gtk_editable_set_position(opaque, -1)
    }
  }

  /// A check button's state.
  var isOn: Bool {
    get { gtk_check_button_get_active(cast()) != 0 }
    nonmutating set { gtk_check_button_set_active(cast(), newValue ? 1 : 0) }
  }

  func append(_ child: Widget) { gtk_box_append(cast(), child.raw) }

  func removeChildren() {
    while let child = gtk_widget_get_first_child(raw) { gtk_box_remove(cast(), child) }
  }
}

// Windows.
extension Widget {
  static func window(_ title: String, width: Int32, height: Int32 = -1, titleBar: Widget? = nil) -> Widget {
    let window = Widget(gtk_application_window_new(UnsafeMutablePointer(OpaquePointer(g_application_get_default()))))
    gtk_window_set_title(window.cast(), title.displayable.shortened(toBytes: 200))
    gtk_window_set_default_size(window.cast(), width, height)
    if let titleBar { gtk_window_set_titlebar(window.cast(), titleBar.raw) }
    return window
  }

  func setContent(_ content: Widget) { gtk_window_set_child(cast(), content.raw) }
  func present() { gtk_window_present(cast()) }
  func destroy() { gtk_window_destroy(cast()) }

  /// Sees each key before the focused widget does, and returns whether it used it.
  func onKey(_ handler: @escaping @MainActor (_ key: Int32, _ hasControl: Bool) -> Bool) {
    let controller = gtk_event_controller_key_new()
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE)
    intercept(UnsafeMutableRawPointer(controller), "key-pressed") { arguments in
      let modifiers = arguments.read(3, g_value_get_flags)
      return handler(
        Int32(truncatingIfNeeded: arguments.read(1, g_value_get_uint)), modifiers & GDK_CONTROL_MASK.rawValue != 0)
    }
    gtk_widget_add_controller(raw, controller)
  }
}
