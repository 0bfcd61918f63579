import PopcueBasics
import PopcueGTK
import PopcueWindowModel

/// The field that takes a reminder in words, and shows what it makes of them.
@MainActor final class AddBar {
  let widget: Widget
  /// The editor calls the closure once it has saved.
  var openEditor: (ReminderForm, _ saved: @escaping () -> Void) -> Void = { _, _ in }

  private let field: Field
  private let button: Button
  private let card: Widget
  private let labels: PreviewLabels
  private let actions: CenterActions
  /// The latest line that the service refused, and why.
  private var refused: (text: String, failure: Failure)?

  init(in layout: Layout, actions: CenterActions) {
    self.actions = actions
    widget = layout["adding"]
    field = layout["sentence"]
    button = layout["add"]
    card = layout["preview"]
    labels = PreviewLabels(in: layout)
    field.onChange { [self] _ in refresh() }
    field.onReturn(add)
    field.onKeys("Escape") { [self] in
      start(with: "")
      return true
    }
    labels.question.onAnswer = { [self] in start(with: $0) }
    button.onClick(add)
    (layout["details"] as Button).onClick(continueInEditor)
    refresh()
  }

  func focus() { field.focus() }

  /// For the Down key in the field, unless there is a preview to go down to.
  func onDown(_ handler: @escaping @MainActor () -> Bool) {
    field.onKeys("Down|KP_Down") { [card] in !card.isVisible && handler() }
  }

  func start(with text: String) {
    focus()
    field.text = text
    refresh()
  }

  func continueInEditor() {
    openEditor(draft.form(time: actions.time)) { [self] in
      field.text = ""
      refresh()
    }
  }

  func refresh() {
    let draft = draft
    card.isVisible = !field.text.trimmed.isEmpty
    let failure = refused?.text == field.text ? refused?.failure : nil
    labels.show(failure.map(Preview.init) ?? draft.preview, describing: field)
    button.isEnabled = draft.request != nil
  }

  private var draft: ReminderDraft {
    ReminderDraft(field.text, in: actions.currentList, time: actions.time, settings: actions.ownSettings)
  }

  private func add() {
    guard let request = draft.request else {
      refresh()
      return labels.question.focus()
    }
    let typed = field.text
    refused = nil
    start(with: "")
    actions.add(request) { [self] failure in
      guard let failure else { return }
      guard field.text.isEmpty else { return actions.finished(with: failure.at(tr("\(typed.quoted) was not added"))) }
      refused = (typed, failure)
      start(with: typed)
    }
  }
}
