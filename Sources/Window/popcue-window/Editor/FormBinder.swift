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

  /// GTK's calendar says nothing to a screen reader, so the day can also be typed, in `words`.
  func bind(_ button: DayButton, words: Field, question: QuestionBox, to path: Path<CivilDate>, time: LocalTime) {
    words.onChange { text in
      let failure = text.isEmpty ? nil : Failure.catching { _ = try time.date(spelled: text) }
      question.show(failure.flatMap(Question.init))
      words.style("error", if: failure != nil && failure.flatMap(Question.init) == nil)
    }
    question.onAnswer = { [self, weak question] spelling in
      guard let date = try? time.date(spelled: spelling) else { return question?.focus() ?? () }
      words.text = ""
      question?.show(nil)
      button.close()
      change { $0[keyPath: path] = date }
    }
    words.onReturn { question.onAnswer(words.text) }
    follow { fields in
      let date = fields[keyPath: path]
      button.show((date.year, date.month, date.day), as: time.date(date.dayNumber))
    }
    button.onChange { [self] year, month, day in
      change { $0[keyPath: path] = CivilDate(year: year, month: month, day: day) }
    }
  }

  func show(_ widget: Widget, while condition: @escaping (ReminderFields) -> Bool) {
    follow { widget.isVisible = condition($0) }
  }
}
