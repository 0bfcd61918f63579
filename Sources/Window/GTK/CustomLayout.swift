internal import CPopcueGTK

/// Sizes a widget, and places its children, in place of GTK. Its height follows from its width.
@MainActor protocol CustomLayout: AnyObject {
  func widths(of widget: Widget) -> (least: Int, natural: Int)
  func height(of widget: Widget, at width: Int) -> Int
  func place(childrenOf widget: Widget, at width: Int)
}

private let layoutKey = "popcue-layout"

@MainActor private final class LayoutBox {
  let layout: any CustomLayout

  init(_ layout: any CustomLayout) { self.layout = layout }

  nonisolated static func use<T: Sendable>(
    of widget: UnsafeMutablePointer<GtkWidget>?, _ body: @MainActor (any CustomLayout, Widget) -> T
  ) -> T? {
    nonisolated(unsafe) let widget = widget
    return MainActor.assumeIsolated {
      let wrapper = Widget(widget)
      return g_object_get_data(wrapper.cast(), layoutKey).map {
        body(Unmanaged<LayoutBox>.fromOpaque($0).takeUnretainedValue().layout, wrapper)
      }
    }
  }
}

private func makeLayoutManager() -> UnsafeMutablePointer<GtkLayoutManager>? {
  gtk_custom_layout_new(
    { _ in GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH },
    { widget, orientation, width, least, natural, _, _ in
      let sizes = LayoutBox.use(of: widget) { layout, widget in
        guard orientation == GTK_ORIENTATION_VERTICAL else { return layout.widths(of: widget) }
        let height = layout.height(of: widget, at: width < 0 ? layout.widths(of: widget).natural : Int(width))
        return (height, height)
      }
      least?.pointee = Int32(clamping: sizes?.least ?? 0)
      natural?.pointee = Int32(clamping: sizes?.natural ?? 0)
    },
    { widget, width, _, _ in _ = LayoutBox.use(of: widget) { $0.place(childrenOf: $1, at: Int(width)) } })
}

extension Widget {
  func adopt(_ layout: any CustomLayout) {
    g_object_set_data_full(cast(), layoutKey, Unmanaged.passRetained(LayoutBox(layout)).toOpaque()) { data in
      data.map { Unmanaged<AnyObject>.fromOpaque($0).release() }
    }
    gtk_widget_set_layout_manager(cast(), makeLayoutManager())
  }

  /// With a `width`, its heights at that, and otherwise its widths.
  func measure(at width: Int? = nil) -> (least: Int, natural: Int) {
    var least: Int32 = 0
    var natural: Int32 = 0
    let orientation = width == nil ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL
    gtk_widget_measure(cast(), orientation, Int32(clamping: width ?? -1), &least, &natural, nil, nil)
    return (Int(least), Int(natural))
  }
}
