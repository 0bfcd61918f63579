internal import CPopcueGTK

/// What draws one row of a ``ListView``, and is used again for another.
@MainActor package protocol RowView: AnyObject {
  var widget: Widget { get }
}

/// A scrolling list that has views only for the rows in and near sight.
package final class ListView<View: RowView>: Widget {
  package var onActivation: (_ position: Int) -> Void = { _ in }
  package var onNearingEnd: () -> Void = {}

  /// GTK needs an object for each row. Their strings are empty.
  private let model = gtk_string_list_new(nil)
  /// By their `GtkListItem`.
  private var views: [OpaquePointer?: View] = [:]
  /// GTK makes and drops its items as rows come and go, and views are slow to build.
  private var spare: [View] = []
  private var fill: (View, Int) -> Bool = { _, _ in false }
  private var adjustment: UnsafeMutablePointer<GtkAdjustment>? { gtk_scrollable_get_vadjustment(opaque) }

  /// `fill` shows the row at a position, and returns whether that can be activated.
  package func start(make: @escaping () -> View, fill: @escaping (View, _ position: Int) -> Bool) {
    self.fill = fill
    let factory = gtk_signal_list_item_factory_new()
    connect(UnsafeMutableRawPointer(factory), "bind") { [self] arguments in
      let item = OpaquePointer(arguments.read(1, g_value_get_object))
      let view = views[item] ?? spare.popLast() ?? make()
      if views.updateValue(view, forKey: item) == nil { gtk_list_item_set_child(item, view.widget.cast()) }
      refresh(item)
    }
    connect(UnsafeMutableRawPointer(factory), "teardown") { [self] arguments in
      let item = OpaquePointer(arguments.read(1, g_value_get_object))
      guard let view = views.removeValue(forKey: item) else { return }
      gtk_list_item_set_child(item, nil)
      spare.append(view)
    }
    gtk_list_view_set_factory(opaque, factory)
    gtk_list_view_set_model(opaque, gtk_no_selection_new(model))
    connect(raw, "activate") { [self] in onActivation(Int($0.read(1, g_value_get_uint))) }
    for signal in ["changed", "value-changed"] {
      on(signal, of: adjustment) { [self] in MainLoop.run { [self] in if isNearEnd { onNearingEnd() } } }
    }
  }

  package var isAtTop: Bool { gtk_adjustment_get_value(adjustment) == 0 }

  /// The row that has the keyboard.
  package var focused: (view: View, position: Int)? {
    views.first { position(of: $0.key) != nil && $0.value.widget.parent.hasFocus }.flatMap { item, view in
      position(of: item).map { (view, $0) }
    }
  }

  package func splice(at position: Int, removing removed: Int, adding added: Int) {
    "".withCString { empty in
      gtk_string_list_splice(model, guint(position), guint(removed), Array(repeating: empty, count: added) + [nil])
    }
  }

  /// Fills every view again.
  package func refresh() { for item in views.keys { refresh(item) } }

  package func scrollToTop() {
    if g_list_model_get_n_items(model) > 0 {
      gtk_widget_activate_action_variant(cast(), "list.scroll-to-item", g_variant_new_uint32(0))
    }
  }

  package func focus(position: Int) {
    views.first { self.position(of: $0.key) == position }?.value.widget.parent.focus()
  }

  private var isNearEnd: Bool {
    guard raw != nil, gtk_widget_get_mapped(cast()) != 0 else { return false }
    let screen = gtk_adjustment_get_page_size(adjustment)
    return gtk_adjustment_get_value(adjustment) + 2 * screen >= gtk_adjustment_get_upper(adjustment)
  }

  private func position(of item: OpaquePointer?) -> Int? {
    gtk_list_item_get_item(item) == nil ? nil : Int(gtk_list_item_get_position(item))
  }

  private func refresh(_ item: OpaquePointer?) {
    guard let view = views[item], let position = position(of: item) else { return }
    gtk_list_item_set_activatable(item, fill(view, position) ? 1 : 0)
  }
}
