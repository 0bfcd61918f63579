internal import CPopcueGTK
internal import PopcueBasics

package class Button: Widget {
  /// A label that is too long is cut, rather than stretching the window.
  package convenience init(_ title: String, action: @escaping @MainActor () -> Void) {
    self.init(gtk_button_new_with_label(title.displayable))
    fitLabel()
    onClick(action)
  }

  package func showTooltip(_ text: String) { gtk_widget_set_tooltip_text(cast(), text.displayable) }

  /// It has no frame. Give it a name.
  package convenience init(holding content: Widget, action: @escaping @MainActor () -> Void) {
    self.init(gtk_button_new())
    gtk_button_set_child(cast(), content.cast())
    style("flat")
    onClick(action)
  }

  package var title: String {
    get { self["label"] }
    set {
      self["label"] = newValue
      fitLabel()
    }
  }

  package func onClick(_ handler: @escaping @MainActor () -> Void) { on("clicked", handler) }

  private func fitLabel() {
    guard title.count > 12 else { return }
    let label = OpaquePointer(gtk_button_get_child(cast()))
    gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END)
    gtk_label_set_max_width_chars(label, 32)
  }
}

/// A switch, a check button or a toggle button.
package final class Toggle: Widget {
  package convenience init(_ title: String) {
    self.init(gtk_toggle_button_new_with_label(title.displayable))
  }

  /// A check button. Give it a name.
  package convenience init(beside label: Widget) {
    self.init(gtk_check_button_new())
    gtk_widget_set_valign(label.cast(), GTK_ALIGN_CENTER)
    gtk_check_button_set_child(cast(), label.cast())
  }

  package var isOn: Bool {
    get { self["active"] }
    set { self["active"] = newValue }
  }

  package func onChange(_ handler: @escaping @MainActor (Bool) -> Void) {
    on("notify::active") { [self] in handler(isOn) }
  }
}

/// One line of text: an entry, or a row that is one.
package final class Field: Widget {
  package convenience init(placeholder: String, isSecure: Bool = false) {
    self.init(isSecure ? gtk_password_entry_new() : gtk_entry_new())
    self["hexpand"] = true
    self["width-chars"] = 6
    show(placeholder: placeholder)
    if placeholder.isEmpty { name(isSecure ? tr("Password") : tr("Text")) }
  }

  package func show(placeholder: String) {
    self["placeholder-text"] = placeholder
    name(placeholder)
  }

  package func limit(toCharacters count: Int) { self["max-length"] = count }

  /// A plain `focus` would select its text, and the next key would replace that.
  package func resumeTyping() { gtk_entry_grab_focus_without_selecting(cast()) }

  package var text: String {
    get { self["text"] }
    set {
      guard raw != nil, newValue != text else { return }
      self["text"] = newValue
      gtk_editable_set_position(opaque, -1)
    }
  }

  package func onChange(_ handler: @escaping @MainActor (String) -> Void) { on("changed") { [self] in handler(text) } }

  package func onReturn(_ handler: @escaping @MainActor () -> Void) {
    guard isOfType(adw_entry_row_get_type()) else { return on("activate", handler) }
    nameIconButtons(tr("Apply"), tr("Show Password"))
    for signal in ["entry-activated", "apply"] { on(signal, handler) }
  }

  /// For a row with an Apply button, which would stay up.
  package func clearApplied() {
    text = ""
    for isShown in [false, true] { self["show-apply-button"] = isShown }
  }

  /// Once typing has paused.
  package func onSearch(_ handler: @escaping @MainActor (String) -> Void) {
    on("search-changed") { [self] in handler(text) }
  }

  /// What `accepts` refuses cannot be typed or pasted.
  package func takeNumbers(where accepts: @escaping (String) -> Bool) {
    gtk_entry_set_input_purpose(cast(), GTK_INPUT_PURPOSE_NUMBER)
    let editor = UnsafeMutableRawPointer(gtk_editable_get_delegate(opaque))
    connect(editor, "insert-text") { arguments in
      let typed = arguments.read(1, g_value_get_string).map { String(cString: $0) } ?? ""
      if !accepts(typed) { g_signal_stop_emission_by_name(editor, "insert-text") }
    }
  }
}

/// The text of a text view.
package final class TextBuffer: Object {
  package var text: String {
    get { self["text"] }
    set { self["text"] = newValue }
  }

  package func onChange(_ handler: @escaping @MainActor (String) -> Void) { on("changed") { [self] in handler(text) } }
}

package final class Stepper: Widget {
  package var number: Int {
    get { self["value"] }
    set { self["value"] = newValue }
  }

  /// It also follows digits as they are typed, which GTK takes in only when the focus leaves.
  package func onChange(_ handler: @escaping @MainActor (Int) -> Void) {
    on("changed") { [self] in if let typed = Int(self["text"] as String), typed > 0 { handler(min(typed, limit)) } }
  }

  private var limit: Int { Int(gtk_adjustment_get_upper(gtk_spin_button_get_adjustment(opaque))) }
}

/// A row that offers one of some values.
package final class Picker<Value: Equatable>: TitledRow {
  private var values: [Value] = []

  package func offer(_ choices: [(title: String, value: Value)], onChange: @escaping @MainActor (Value) -> Void) {
    show(choices)
    for popover in descendants(ofType: gtk_popover_get_type()) { popover.on("map", popover.nameListRows) }
    on("notify::selected") { [self] in
      if let value = values.dropFirst(self["selected"]).first { onChange(value) }
    }
  }

  /// Changes what is on offer.
  package func show(_ choices: [(title: String, value: Value)]) {
    guard choices.map(\.value) != values else { return }
    let titles = gtk_string_list_new(nil)
    for choice in choices { gtk_string_list_append(titles, choice.title.displayable) }
    quietly { adw_combo_row_set_model(cast(), titles) }
    g_object_unref(UnsafeMutableRawPointer(titles))
    values = choices.map(\.value)
  }

  package func select(_ value: Value) { self["selected"] = values.firstIndex(of: value) ?? 0 }
}

/// A button that opens a calendar.
package final class DayButton: Widget {
  package typealias Day = (year: Int, month: Int, day: Int)

  private lazy var calendar = descendants(ofType: gtk_calendar_get_type()).first ?? Widget(raw: nil)
  private var shown: Day = (0, 0, 0)

  package func show(_ day: Day, as title: String) {
    self["label"] = title
    shown = day
    guard calendar.raw != nil, day != chosen,
      let date = g_date_time_new_local(gint(day.year), gint(day.month), gint(day.day), 12, 0, 0)
    else { return }
    quietly { gtk_calendar_select_day(calendar.opaque, date) }
    g_date_time_unref(date)
  }

  /// Turning to another month changes the day too, and leaves the calendar open.
  package func onChange(_ handler: @escaping @MainActor (Day) -> Void) {
    calendar.nameIconButtons(tr("Previous Month"), tr("Next Month"), tr("Previous Year"), tr("Next Year"))
    for signal in ["day-selected", "next-month", "prev-month", "next-year", "prev-year"] {
      on(signal, of: calendar.raw) { [self] in
        let day = chosen
        if signal == "day-selected", day.year == shown.year, day.month == shown.month {
          close()
        }
        handler(day)
      }
    }
  }

  package func close() { gtk_menu_button_popdown(opaque) }

  private var chosen: Day { (calendar["year"], calendar["month"] + 1, calendar["day"]) }
}
