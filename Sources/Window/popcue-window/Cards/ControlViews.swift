import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueWindowModel

final class ButtonView: ElementView {
  private let button: Button

  init(_ element: CardElement, _ context: CardContext) {
    button = Button("") { [id = element.id] in context.changed(id, to: nil) }
    button.align(toCentre: false)
  }

  var widget: Widget { button }

  func show(_ element: CardElement, isInRow: Bool) {
    button.title = element.label.oneLine
    button.name(element.label)
    button.style("suggested-action", if: element.style == .suggested)
    button.style("destructive-action", if: element.style == .destructive)
  }
}

final class ToggleView: ElementView {
  private let label = Label(wrapping: "")
  private let toggle: Toggle

  init(_ element: CardElement, _ context: CardContext) {
    label.stretches = true
    toggle = Toggle(beside: Group.wrappingRow([label]))
    toggle.onChange { [id = element.id] in context.changed(id, to: .bool($0)) }
    toggle.stretches = true
  }

  var widget: Widget { toggle }

  func show(_ element: CardElement, isInRow: Bool) {
    label.text = element.label.breakable
    toggle.name(element.label)
    toggle.isOn = element.value == .bool(true)
  }
}

/// Its label is above it, where it stays in sight once something has been typed.
final class FieldView: ElementView {
  private enum Editor {
    case line(Field)
    case area(TextArea)
  }

  let widget: Widget
  private let caption = Label(wrapping: "")
  private let editor: Editor

  init(_ element: CardElement, _ context: CardContext) {
    let id = element.id
    if let lines = element.size, lines > 1 {
      let area = TextArea(lines: lines, mostCharacters: CardLimits.fieldCharacters)
      area.style("area")
      area.buffer.onChange { context.changed(id, to: .text($0)) }
      editor = .area(area)
      widget = Group.captioned(area, by: caption)
    } else {
      let field = Field(placeholder: "")
      field.limit(toCharacters: CardLimits.fieldCharacters)
      field.onChange { context.changed(id, to: .text($0)) }
      field.onReturn { context.changed(id, to: .text(field.text), isSubmitted: true) }
      editor = .line(field)
      widget = Group.captioned(field, by: caption)
    }
    widget.stretches = true
  }

  func show(_ element: CardElement, isInRow: Bool) {
    let text = element.value?.text ?? ""
    caption.text = element.label.breakable
    switch editor {
    case .line(let field):
      field.name(element.label)
      field.text = text
    case .area(let area):
      area.name(element.label)
      area.buffer.text = text
    }
  }

  func focus() {
    switch editor {
    case .line(let field): field.resumeTyping()
    case .area(let area): area.focus()
    }
  }
}

final class ChoiceView: ElementView {
  let widget: Widget
  private let label = Label(wrapping: "")
  private let menu: DropDown

  init(_ element: CardElement, _ context: CardContext) {
    menu = DropDown { [id = element.id] in context.changed(id, to: .text($0)) }
    label.stretches = true
    widget = Group.wrappingRow([label, menu])
    widget.stretches = true
  }

  func show(_ element: CardElement, isInRow: Bool) {
    label.text = element.label.breakable
    menu.show(element.options, chosen: element.value?.text ?? "")
    menu.name(element.label)
  }

  func focus() { menu.focus() }
}
