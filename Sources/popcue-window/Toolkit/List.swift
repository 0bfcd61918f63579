import CPopcueGTK
import PopcueWindowModel

/// A scrolling list that makes widgets only for the rows in and near view.
@MainActor final class List<Row: Equatable> {
  let widget: Widget
  var makeRow: (Row) -> Widget = { _ in .label("") }
  var activated: (Row) -> Void = { _ in }

  /// GTK needs an object for each row. Their strings are empty.
  private let model = gtk_string_list_new(nil)
  private let area: Widget
  private let placeholder: Widget
  private var rows: [Row] = []

  init(name: String, whenEmpty: String) {
    let factory = gtk_signal_list_item_factory_new()
    let view = Widget(gtk_list_view_new(gtk_no_selection_new(model), factory)).named(name)
    gtk_list_view_set_single_click_activate(view.opaque, 1)
    area = .scrolling(view)
    placeholder = .label(whenEmpty, isCentered: true).styled("dim-label").expanding(vertically: true)
    widget = .column(spacing: 0, [area, placeholder])
    area.setVisible(false)
    connect(UnsafeMutableRawPointer(factory), "bind") { [unowned self] arguments in
      let item = OpaquePointer(arguments.read(1, g_value_get_object))
      gtk_list_item_set_child(item, row(at: gtk_list_item_get_position(item)).map(makeRow)?.raw)
    }
    connect(view.raw, "activate") { [unowned self] in row(at: $0.read(1, g_value_get_uint)).map(activated) }
  }

  func show(_ new: [Row]) {
    let adjustment = gtk_scrolled_window_get_vadjustment(area.opaque)
    let wasAtTop = gtk_adjustment_get_value(adjustment) == 0
    let splices = new.splices(from: rows)
    for (position, removed, added) in splices {
      // GTK may ask for any row during a splice, so the rows change in step with its model.
      rows.replaceSubrange(position..<position + removed, with: new[position..<position + added])
      "".withCString { empty in
        gtk_string_list_splice(model, guint(position), guint(removed), Array(repeating: empty, count: added) + [nil])
      }
    }
    area.setVisible(!rows.isEmpty)
    placeholder.setVisible(rows.isEmpty)
    // GTK holds the old first row in place, which would hide what has just come.
    if wasAtTop, !splices.isEmpty { onMainLoop(afterMilliseconds: 40) { gtk_adjustment_set_value(adjustment, 0) } }
  }

  private func row(at position: guint) -> Row? { Int(position) < rows.count ? rows[Int(position)] : nil }
}
