import PopcueBasics
import PopcueGTK
import PopcueTime
import PopcueWindowModel

/// Keeps controls and the fields of a form in step, both ways.
@MainActor final class FormBinder {
  typealias Path<T> = WritableKeyPath<ReminderFields, T>

  private(set) var form: ReminderForm
  var onChange: () -> Void = {}

  private var updates: [(ReminderFields) -> Void] = []

  init(_ form: ReminderForm) {
    self.form = form
  }

  func follow(_ update: @escaping (ReminderFields) -> Void) {
    updates.append(update)
    update(form.fields)
  }

  func change(_ edit: (inout ReminderFields) -> Void) {
    form.change(edit)
    for update in updates { update(form.fields) }
    onChange()
  }

  func bind(_ field: Field, to path: Path<String>) {
    follow { field.text = $0[keyPath: path] }
    field.onChange { [self] text in change { $0[keyPath: path] = text } }
  }

  func bind(_ buffer: TextBuffer, to path: Path<String>) {
    buffer.text = form.fields[keyPath: path]
    buffer.onChange { [self] text in change { $0[keyPath: path] = text } }
  }

  func bind(_ toggle: Toggle, to path: Path<Bool>) {
    follow { toggle.isOn = $0[keyPath: path] }
    toggle.onChange { [self] isOn in change { $0[keyPath: path] = isOn } }
  }

  func bind(_ stepper: Stepper, to path: Path<Int>) {
    stepper.number = form.fields[keyPath: path]
    stepper.onChange { [self] number in change { $0[keyPath: path] = number } }
  }

  func bind<T>(_ picker: Picker<T>, to path: Path<T>, offering choices: [(title: String, value: T)]) {
    picker.offer(choices) { [self] value in change { $0[keyPath: path] = value } }
    follow { picker.select($0[keyPath: path]) }
  }

  func bind(dayIn row: TitledRow, to path: Path<CivilDate>, time: LocalTime) {
    let chooser = DayChooser(in: row, time: time) { [self] date in change { $0[keyPath: path] = date } }
    follow { chooser.show($0[keyPath: path]) }
  }

  func show(_ widget: Widget, while condition: @escaping (ReminderFields) -> Bool) {
    follow { widget.isVisible = condition($0) }
  }
}
