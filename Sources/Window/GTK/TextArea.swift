internal import CPopcueGTK

/// Several lines of text, which scroll. Tab leaves it.
package final class TextArea: Widget {
  private lazy var view = Widget(gtk_text_view_new())
  package private(set) lazy var buffer: TextBuffer = TextBuffer(gtk_text_view_get_buffer(view.cast()))

  /// No more than `mostCharacters` can be typed or pasted.
  package convenience init(lines: Int, mostCharacters: Int) {
    self.init(gtk_scrolled_window_new())
    gtk_scrolled_window_set_child(opaque, view.cast())
    gtk_scrolled_window_set_policy(opaque, GTK_POLICY_EXTERNAL, GTK_POLICY_AUTOMATIC)
    self["min-content-height"] = lines * 22 + 16
    gtk_text_view_set_wrap_mode(view.cast(), GTK_WRAP_WORD_CHAR)
    connect(buffer.raw, "changed") { [buffer, view] _ in
      gtk_text_view_set_wrap_mode(view.cast(), buffer.text.hasEndlessWord ? GTK_WRAP_CHAR : GTK_WRAP_WORD_CHAR)
    }
    view["accepts-tab"] = false
    for side in ["top", "bottom", "left", "right"] { view[side + "-margin"] = 8 }
    connect(buffer.raw, "insert-text") { [buffer, view] arguments in
      let added = arguments.read(2, g_value_get_string).map { g_utf8_strlen($0, -1) } ?? 0
      let present = Int(gtk_text_buffer_get_char_count(buffer.cast()))
      guard !buffer.isBeingSet, present + added > mostCharacters else { return }
      g_signal_stop_emission_by_name(buffer.raw, "insert-text")
      gtk_widget_error_bell(view.cast())
    }
  }

  package override func name(_ name: String) { view.name(name) }
  package override func focus() { view.focus() }
}
