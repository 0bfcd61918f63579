import PopcueBasics
import PopcueGTK
import PopcueTime
import PopcueWindowModel

/// A row whose button opens a calendar. GTK's calendar says nothing to a screen reader, so the day can also be typed.
@MainActor final class DayChooser {
  private let button: DayButton
  private let time: LocalTime

  init(in row: TitledRow, time: LocalTime, onChange: @escaping @MainActor (CivilDate) -> Void) {
    let layout = Layout(PackageResources.day_ui)
    let words: Field = layout["words"]
    let question = QuestionBox(layout["question"])
    self.time = time
    button = layout["button"]
    row.hold(control: button)
    words.onChange { text in
      let failure = text.isEmpty ? nil : Failure.catching { _ = try time.date(spelled: text) }
      question.show(failure.flatMap(Question.init))
      words.style("error", if: failure != nil && failure.flatMap(Question.init) == nil)
    }
    question.onAnswer = { [button, weak question] spelling in
      guard let date = try? time.date(spelled: spelling) else { return question?.focus() ?? () }
      words.text = ""
      question?.show(nil)
      button.close()
      onChange(date)
    }
    words.onReturn { question.onAnswer(words.text) }
    button.onChange { year, month, day in onChange(CivilDate(year: year, month: month, day: day)) }
  }

  func focus() { button.focus() }

  func show(_ date: CivilDate) { button.show((date.year, date.month, date.day), as: time.date(date.dayNumber)) }
}
