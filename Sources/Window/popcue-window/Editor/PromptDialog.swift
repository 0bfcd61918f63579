import PopcueGTK
import PopcueWindowModel

extension Dialog {
  /// Asks for a length or a time, and shows what it comes to.
  static func asking(_ prompt: TimePrompt, clock: DesktopClock) -> Dialog {
    let layout = Layout(PackageResources.prompt_ui)
    let dialog: Dialog = layout["dialog"]
    let field: Field = layout["time"]
    let labels = PreviewLabels(in: layout)
    var typed = ""
    let refresh = { @MainActor (text: String) in
      typed = text
      let preview = prompt.preview(text, at: clock.time)
      labels.show(preview, describing: field)
      dialog.setAccept(title: prompt.verb, isEnabled: preview.isAcceptable)
    }
    field.name(prompt.question)
    dialog.setTitle(prompt.title)
    dialog.onAccept { prompt.submit(typed, at: clock.time) }
    field.onChange(refresh)
    labels.question.onAnswer = { spelling in
      field.resumeTyping()
      field.text = spelling
      refresh(spelling)
    }
    refresh("")
    MainLoop.run(field.focus)
    return dialog
  }
}
