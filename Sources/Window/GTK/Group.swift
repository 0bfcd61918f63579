internal import CPopcueGTK

/// Keeps a widget while it has no parent, so that it can be moved to another.
@MainActor package final class Kept<Kind: Widget> {
  package let widget: Kind
  private nonisolated(unsafe) let reference: gpointer?

  package init(_ widget: Kind) {
    self.widget = widget
    reference = g_object_ref_sink(widget.raw)
  }

  deinit {
    g_object_unref(reference)
  }
}

/// A box whose children can be changed without disturbing those that stay.
package final class Group: Widget {
  package static func column(spacing: Int, _ children: [Widget] = []) -> Group {
    Group(GTK_ORIENTATION_VERTICAL, spacing: spacing, children)
  }

  package static func row(spacing: Int, _ children: [Widget]) -> Group {
    Group(GTK_ORIENTATION_HORIZONTAL, spacing: spacing, children)
  }

  /// It also serves around wrapping text. In a plain box, GTK searches for that text's width by wrapping it many times.
  package static func wrappingRow(_ children: [Widget] = []) -> Group {
    let group = row(spacing: 0, children)
    group.adopt(WrappingRow())
    return group
  }

  /// A control below its caption. In a wrapping row, its neighbours line up with the control.
  package static func captioned(_ control: Widget, by caption: Label) -> Group {
    caption.style("caption-heading")
    let group = column(spacing: 4, [caption, control])
    group.style(WrappingRow.captionedStyle)
    return group
  }

  private convenience init(_ orientation: GtkOrientation, spacing: Int, _ children: [Widget]) {
    self.init(gtk_box_new(orientation, Int32(spacing)))
    hold(children)
  }

  /// One that is in another group is taken from it. Keep such a one in a ``Kept``.
  package func hold(_ wanted: [Widget]) {
    guard raw != nil, case let present = children, present.map(\.raw) != wanted.map(\.raw) else { return }
    let staying = Set(wanted.map(\.raw))
    for child in present where !staying.contains(child.raw) { release(child) }
    var previous: Widget?
    for child in wanted {
      if child.parent.raw != raw { release(child) }
      gtk_widget_insert_after(child.cast(), cast(), previous?.cast())
      previous = child
    }
  }

  /// Left to itself, GTK would move the focus on after the next frame, even from a child that is back by then.
  private func release(_ child: Widget) {
    if child.hasFocus { gtk_root_set_focus(gtk_widget_get_root(child.cast()), nil) }
    gtk_widget_unparent(child.cast())
  }
}
