internal import CPopcueGTK
internal import PopcueBasics

package class Widget: Object {
  package var isVisible: Bool {
    get { self["visible"] }
    set { self["visible"] = newValue }
  }

  package var isEnabled: Bool {
    get { self["sensitive"] }
    set { self["sensitive"] = newValue }
  }

  /// It, or something in it, has the keyboard.
  package var hasFocus: Bool {
    guard raw != nil, let root = gtk_widget_get_root(cast()), let focus = gtk_root_get_focus(root) else { return false }
    return focus == cast() || gtk_widget_is_ancestor(focus, cast()) != 0
  }

  /// It takes the room that is left in its row.
  package var stretches: Bool {
    get { self["hexpand"] }
    set {
      self["hexpand"] = newValue
      self["hexpand-set"] = true
    }
  }

  /// It is no wider than it needs to be.
  package func align(toCentre isCentred: Bool) {
    gtk_widget_set_halign(cast(), isCentred ? GTK_ALIGN_CENTER : GTK_ALIGN_START)
  }

  package static func separator() -> Widget { Widget(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL)) }

  package static func spinner() -> Widget {
    let spinner = Widget(gtk_spinner_new())
    spinner["spinning"] = true
    spinner["height-request"] = 24
    spinner.name(tr("Loading"))
    return spinner
  }

  package var parent: Widget { Widget(gtk_widget_get_parent(cast())) }

  package func focus() { if raw != nil { gtk_widget_grab_focus(cast()) } }

  /// On the first thing in it that can take the keyboard.
  package func focusFirstChild() { if raw != nil, !hasFocus { gtk_widget_child_focus(cast(), GTK_DIR_TAB_FORWARD) } }

  package func style(_ name: String, if isOn: Bool = true) {
    if raw != nil { (isOn ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(cast(), name) }
  }

  /// What a screen reader calls it.
  package func name(_ name: String) { if raw != nil { popcue_set_accessible_name(raw, name.displayable) } }
  /// What a screen reader says after its name.
  package func describe(_ text: String) { if raw != nil { popcue_set_accessible_description(raw, text.displayable) } }

  /// `keys` are as GTK spells them, such as `<Control>z|Undo`. The handler returns whether it used them.
  ///
  /// With `isFirst`, it sees them before the focused widget does.
  package func onKeys(_ keys: String, isFirst: Bool = true, _ handler: @escaping @MainActor () -> Bool) {
    let action = gtk_callback_action_new(
      { _, _, data in Callback.run(data) }, Callback.retain { _ in handler() }, { Callback.release($0) })
    let controller = gtk_shortcut_controller_new()
    gtk_event_controller_set_propagation_phase(controller, isFirst ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE)
    gtk_shortcut_controller_add_shortcut(controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action))
    gtk_widget_add_controller(cast(), controller)
  }

  /// Button 1 is the primary one, and 3 the one for menus.
  package func onClick(button: Int, _ handler: @escaping @MainActor () -> Void) {
    let gesture = gtk_gesture_click_new()
    gtk_gesture_single_set_button(gesture, guint(button))
    on("released", of: UnsafeMutableRawPointer(gesture), handler)
    gtk_widget_add_controller(cast(), gesture)
  }
}

/// A box, a flow box or a group of preferences.
package final class Container: Widget {
  private var appended: [Widget] = []

  package static func row(_ children: [Widget]) -> Container {
    let box = Container(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8))
    for child in children { box.append(child) }
    return box
  }

  /// Its children are of one size.
  package var isEven: Bool {
    get { self["homogeneous"] }
    set { self["homogeneous"] = newValue }
  }

  package var isRow: Bool {
    get { gtk_orientable_get_orientation(opaque) == GTK_ORIENTATION_HORIZONTAL }
    set { gtk_orientable_set_orientation(opaque, newValue ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL) }
  }

  /// For a flow box, which wraps sooner where it has to.
  package func wrap(after count: Int) { self["max-children-per-line"] = count }

  /// For a group of preferences.
  package func show(description: String) { self["description"] = description.escaped }

  package func append(_ child: Widget) {
    appended.append(child)
    if isOfType(gtk_flow_box_get_type()) {
      gtk_flow_box_append(opaque, child.cast())
      // Or each would take two presses of Tab.
      child.parent["focusable"] = false
    } else if isOfType(adw_preferences_group_get_type()) {
      adw_preferences_group_add(cast(), child.cast())
    } else if isOfType(adw_expander_row_get_type()) {
      adw_expander_row_add_row(cast(), child.cast())
    } else {
      gtk_box_append(cast(), child.cast())
    }
  }

  /// Those that were appended.
  package func removeAll() {
    while let child = appended.popLast() {
      if isOfType(gtk_flow_box_get_type()) {
        gtk_flow_box_remove(opaque, child.cast())
      } else if isOfType(adw_preferences_group_get_type()) {
        adw_preferences_group_remove(cast(), child.cast())
      } else if isOfType(adw_expander_row_get_type()) {
        adw_expander_row_remove(cast(), child.cast())
      } else {
        gtk_box_remove(cast(), child.cast())
      }
    }
  }
}

/// Holds a widget from another layout.
package final class Bin: Widget {
  package func hold(_ child: Widget) { adw_bin_set_child(cast(), child.cast()) }
}

package final class Spinner: Widget {
  /// One that spins has its window drawn at every frame, even from a page of a stack that is not shown.
  package func spin(_ isOn: Bool) { self["spinning"] = isOn }
}

/// Shows one of its named children.
package final class Stack: Widget {
  package var shown: String {
    get { self["visible-child-name"] }
    set { self["visible-child-name"] = newValue }
  }

  package func onChange(_ handler: @escaping @MainActor () -> Void) { on("notify::visible-child-name", handler) }
}

package final class SearchBar: Widget {
  package var isOpen: Bool {
    get { self["search-mode-enabled"] }
    set { self["search-mode-enabled"] = newValue }
  }

  /// What is typed in the window, outside its other fields, goes to `field`.
  package func attach(_ field: Field, takingKeysOf window: Window) {
    gtk_search_bar_connect_entry(opaque, field.opaque)
    gtk_search_bar_set_key_capture_widget(opaque, window.cast())
    // The bar listens to the window only while it is closed, and then the field must listen to the bar.
    connect(raw, "notify::search-mode-enabled") { [self] _ in
      gtk_search_entry_set_key_capture_widget(field.opaque, isOpen ? window.cast() : cast())
    }
    field.onChange { [self] _ in if isOpen, !field.hasFocus { field.focus() } }
  }
}
