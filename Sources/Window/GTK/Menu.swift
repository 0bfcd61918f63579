internal import CPopcueGTK
internal import PopcueBasics

package struct MenuItem {
  let title: String
  let action: @MainActor () -> Void

  package init(_ title: String, action: @escaping @MainActor () -> Void) {
    self.title = title
    self.action = action
  }
}

extension Container {
  /// Opens a menu beside `anchor`. It belongs to this container, so it outlasts a row that is taken away under it.
  package func showMenu(_ sections: [[MenuItem]], at anchor: Widget) {
    let model = g_menu_new()
    let group = g_simple_action_group_new()
    let previous = Widget(gtk_root_get_focus(gtk_widget_get_root(cast())))
    for (number, items) in sections.enumerated() where !items.isEmpty {
      let section = g_menu_new()
      for (index, item) in items.enumerated() {
        let name = "item\(number)-\(index)"
        let action = g_simple_action_new(name, nil)
        // After the menu has given the focus back.
        connect(UnsafeMutableRawPointer(action), "activate") { _ in MainLoop.run(item.action) }
        g_action_map_add_action(OpaquePointer(group), action)
        g_menu_append(section, item.title, "menu." + name)
        g_object_unref(UnsafeMutableRawPointer(action))
      }
      g_menu_append_section(model, nil, UnsafeMutablePointer(section))
      g_object_unref(UnsafeMutableRawPointer(section))
    }
    let menu = Widget(gtk_popover_menu_new_from_model(UnsafeMutablePointer(model)))
    gtk_widget_insert_action_group(menu.cast(), "menu", OpaquePointer(group))
    for object in [UnsafeMutableRawPointer(model), UnsafeMutableRawPointer(group)] { g_object_unref(object) }
    // Beside its anchor it can slide up or down, where above or below a long one would be cut.
    gtk_popover_set_position(menu.cast(), GTK_POS_LEFT)
    menu["has-arrow"] = false
    menu.name(tr("Menu"))
    gtk_widget_set_parent(menu.cast(), cast())
    var bounds = graphene_rect_t()
    if gtk_widget_compute_bounds(anchor.cast(), cast(), &bounds) != 0 {
      var area = GdkRectangle(
        x: Int32(bounds.origin.x), y: Int32(bounds.origin.y), width: Int32(bounds.size.width),
        height: Int32(bounds.size.height))
      gtk_popover_set_pointing_to(menu.cast(), &area)
    }
    menu.on("closed") {
      previous.focus()
      MainLoop.run { if menu.raw != nil { gtk_widget_unparent(menu.cast()) } }
    }
    gtk_popover_popup(menu.cast())
    menu.nameMenuItems()
  }
}
