import CPopcueGTK
import PopcueClient
import PopcueModel
import PopcueSystem
import PopcueWindowModel

/// An alert or an action sheet, which lives as long as the stream from its app.
final class AlertPanel: Screen {
  let window: Widget
  private let stream: RecordStream<Alert>
  private var state: AlertState
  private let title = Widget.label("", isCentered: true).styled("headline")
  private let message = Widget.label("", isCentered: true)
  private var fields: [Widget] = []
  private var buttons: [Widget] = []
  private var isRefreshing = false

  init(_ file: OpenFile) throws {
    stream = RecordStream(file)
    var alerts: [Alert] = []
    while alerts.isEmpty, let more = try stream.read() { alerts = more }
    guard let alert = alerts.last else { throw Failure(.invalid, "no alert came on standard input") }
    try alert.validate()
    state = AlertState(alert)

    let noTitleBar = Widget.row([])
    noTitleBar.setVisible(false)
    window = .window(alert.title.nonEmpty ?? alert.message, width: 380, titleBar: noTitleBar)
    gtk_window_set_resizable(window.cast(), 0)
    build()
    refresh()
    (fields.first ?? state.initialFocus.map { buttons[$0] })?.focus()
    listen()
  }

  private func build() {
    fields = state.alert.fields.enumerated().map(makeField)
    buttons = state.alert.buttons.enumerated().map { index, button in
      let style =
        button.role == .destructive ? "destructive-action" : index == state.alert.preferred ? "suggested-action" : ""
      return Widget.button(button.title) { [self] in report(state.choose(index)) }.styled(style)
    }
    if state.alert.isSheet, let cancel = state.cancel { gtk_widget_set_margin_top(buttons[cancel].raw, 8) }
    let ordered = state.order.map { buttons[$0] }
    let parts: [Widget?] = [
      .scrolling(.column([title, message]), tallest: 320), fields.isEmpty ? nil : .column(fields),
      state.isRow ? .row(ordered).even() : .column(ordered),
    ]
    // With no title bar, the whole window is its handle.
    let handle = Widget(gtk_window_handle_new())
    gtk_window_handle_set_child(handle.opaque, Widget.column(spacing: 20, parts).padded(24, 24).raw)
    window.setContent(.scrolling(handle, tallest: 700))
  }

  private func makeField(_ index: Int, _ description: Alert.Field) -> Widget {
    let field = Widget.field(description.placeholder, isSecure: description.kind == .secure)
    if description.kind == .numeric {
      gtk_entry_set_input_purpose(field.cast(), GTK_INPUT_PURPOSE_NUMBER)
      let editor = UnsafeMutableRawPointer(gtk_editable_get_delegate(field.opaque))
      connect(editor, "insert-text") { arguments in
        let typed = arguments.read(1, g_value_get_string).map { String(cString: $0) } ?? ""
        if !description.kind.accepts(typed) { g_signal_stop_emission_by_name(editor, "insert-text") }
      }
    }
    return field.on("activate") { [self] in report(state.pressReturn()) }
  }

  private func listen() {
    for (index, field) in fields.enumerated() {
      field.on("changed") { [self] in if !isRefreshing { report(state.typed(field.text, in: index)) } }
    }
    window.onKey { [self] key, _ in
      if key == GDK_KEY_Escape { report(state.pressEscape()) }
      return key == GDK_KEY_Escape
    }
    window.on("close-request") { [self] in stream.write(state.close()) }
    watchInput(stream.descriptor) { [self] in
      guard let alerts = try? stream.read() else { ThisProcess.exit(0) }
      let focus = state.initialFocus
      for alert in alerts { report(state.update(to: alert)) }
      refresh()
      // Return goes to the focused button, which has to be the preferred one once that is enabled.
      if fields.isEmpty, let index = state.initialFocus, index != focus { buttons[index].focus() }
      return true
    }
  }

  private func refresh() {
    isRefreshing = true
    defer { isRefreshing = false }
    title.show(state.alert.title)
    message.show(state.alert.message)
    for (button, description) in zip(buttons, state.alert.buttons) { button.setEnabled(description.isEnabled) }
    for (field, text) in zip(fields, state.texts) { field.text = text }
  }

  private func report(_ event: Alert.Event?) {
    guard let event else { return }
    stream.write(event)
    if event.isFinal { ThisProcess.exit(0) }
  }
}
