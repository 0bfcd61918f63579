internal import CPopcueGTK

// Some versions of GTK and libadwaita leave parts of their own widgets with no name for a screen reader.
extension Widget {
  var children: [Widget] {
    guard raw != nil, let first = gtk_widget_get_first_child(cast()) else { return [] }
    return sequence(first: first, next: gtk_widget_get_next_sibling).map { Widget($0) }
  }

  func descendants(ofType type: GType) -> [Widget] {
    children.flatMap { ($0.isOfType(type) ? [$0] : []) + $0.descendants(ofType: type) }
  }

  /// Names the buttons in it that have only an icon, in their order.
  func nameIconButtons(_ names: String...) {
    let buttons = descendants(ofType: gtk_button_get_type()).filter { gtk_button_get_label($0.cast()) == nil }
    for (button, name) in zip(buttons, names) { button.name(name) }
  }

  func nameMenuItems() {
    for item in descendants(ofType: g_type_from_name("GtkModelButton")) {
      gtk_accessible_reset_relation(item.opaque, GTK_ACCESSIBLE_RELATION_LABELLED_BY)
      item.name(item["text"])
    }
  }

  /// Names each row of the lists in it after its label.
  func nameListRows() {
    for row in descendants(ofType: gtk_list_view_get_type()).flatMap(\.children) {
      if let label = row.descendants(ofType: gtk_label_get_type()).first { row.name(label["label"]) }
    }
  }
}
