internal import CPopcueGTK
internal import PopcueBasics

/// Offers one of some texts. A long one is cut.
package final class DropDown: Widget {
  private var options: [String] = []

  package convenience init(onChange: @escaping @MainActor (String) -> Void) {
    self.init(gtk_drop_down_new(nil, nil))
    let factory = gtk_signal_list_item_factory_new()
    connect(UnsafeMutableRawPointer(factory), "bind") { arguments in
      let item = OpaquePointer(arguments.read(1, g_value_get_object))
      let label = Label(cut: Object(raw: gtk_list_item_get_item(item))["string"])
      gtk_list_item_set_child(item, label.cast())
      label.parent.name(label.text)
    }
    gtk_drop_down_set_factory(opaque, factory)
    g_object_unref(UnsafeMutableRawPointer(factory))
    on("notify::selected") { [self] in options.dropFirst(self["selected"]).first.map(onChange) }
  }

  package func show(_ new: [String], chosen: String) {
    if new != options {
      options = new
      let titles = gtk_string_list_new(nil)
      for option in new { gtk_string_list_append(titles, option.displayable.shortened(toBytes: 400)) }
      quietly { gtk_drop_down_set_model(opaque, titles) }
      g_object_unref(UnsafeMutableRawPointer(titles))
    }
    self["selected"] = options.firstIndex(of: chosen) ?? 0
  }

  package override func name(_ name: String) {
    super.name(name)
    children.first?.name(name)
  }
}
