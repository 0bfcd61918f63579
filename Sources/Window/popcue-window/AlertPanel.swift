import PopcueBasics
import PopcueClient
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel

/// An alert or an action sheet, which lives as long as the stream from its app.
@MainActor final class AlertPanel {
  let window: Window
  private let layout = Layout(PackageResources.alert_ui)
  private let stream: RecordStream<Alert>
  private var state: AlertState
  private var fields: [Field] = []
  private var buttons: [Button] = []

  init(_ file: OpenFile) throws {
    stream = RecordStream(file)
    let alert = try stream.readFirst().required(tr("no alert came on standard input"))
    try alert.validate()
    state = AlertState(alert)

    window = layout["window"]
    window.setTitle(alert.title.nonEmpty ?? alert.message)
    fields = alert.fields.enumerated().map(makeField)
    buttons = alert.buttons.enumerated().map(makeButton)
    arrange()
    refresh()
    (fields.first ?? state.initialFocus.map { buttons[$0] })?.focus()
    listen()
  }

  private func makeField(_ index: Int, _ description: Alert.Field) -> Field {
    let field = Field(placeholder: description.placeholder, isSecure: description.kind == .secure)
    if description.kind == .numeric { field.takeNumbers(where: description.kind.accepts) }
    field.onChange { [self] in report(state.typed($0, in: index)) }
    field.onReturn { [self] in report(state.pressReturn()) }
    return field
  }

  private func makeButton(_ index: Int, _ description: Alert.Button) -> Button {
    let button = Button(description.title) { [self] in report(state.choose(index)) }
    button.style("destructive-action", if: description.role == .destructive)
    button.style("suggested-action", if: description.role != .destructive && index == state.alert.preferred)
    button.style("apart", if: state.alert.isSheet && index == state.cancel)
    return button
  }

  private func arrange() {
    let fieldBox: Container = layout["fields"]
    let buttonBox: Container = layout["buttons"]
    for field in fields { fieldBox.append(field) }
    fieldBox.isVisible = !fields.isEmpty
    buttonBox.isRow = state.isRow
    buttonBox.isEven = state.isRow
    for index in state.order { buttonBox.append(buttons[index]) }
  }

  private func listen() {
    window.onKeys("Escape") { [self] in
      report(state.pressEscape())
      return true
    }
    window.onCloseRequest { [self] in report(state.close()) }
    MainLoop.watch(stream.descriptor) { [self] in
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
    (layout["title"] as Label).text = state.alert.title
    (layout["message"] as Label).text = state.alert.message
    window.describe(state.alert.message)
    for (button, description) in zip(buttons, state.alert.buttons) { button.isEnabled = description.isEnabled }
    for (field, text) in zip(fields, state.texts) { field.text = text }
  }

  private func report(_ event: Alert.Event?) {
    guard let event else { return }
    stream.write(event)
    if event.isFinal { ThisProcess.exit(0) }
  }
}
