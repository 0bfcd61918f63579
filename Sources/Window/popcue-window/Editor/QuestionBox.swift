import PopcueGTK
import PopcueWindowModel

/// A question under a field, with a button for each answer. It takes no room while there is none.
@MainActor final class QuestionBox {
  /// It gets the spelling of the answer that was chosen.
  var onAnswer: (String) -> Void = { _ in }

  private let box: Container
  private var shown: Question?
  private var firstButton: Button?

  init(_ box: Container) {
    self.box = box
    box.isVisible = false
  }

  func show(_ question: Question?) {
    guard question != shown else { return }
    // The dates say how far off they are, so they change with the clock. That must not take the keyboard away.
    let isSame = question?.answers.map(\.spelling) == shown?.answers.map(\.spelling)
    guard !isSame || !box.hasFocus else { return }
    shown = question
    box.removeAll()
    box.isVisible = question != nil
    let buttons = (question?.answers ?? []).map(button)
    firstButton = buttons.first
    guard let question else { return }
    box.append(Label(wrapping: question.text))
    for button in buttons { box.append(button) }
  }

  /// Gives the keyboard to the likeliest answer.
  func focus() { firstButton?.focus() }

  private func button(for answer: Question.Answer) -> Button {
    let button = Button(holding: Label(wrapping: answer.label)) { [weak self] in self?.onAnswer(answer.spelling) }
    button.style("flat", if: false)
    button.style("answer")
    button.name(answer.label.oneLine)
    return button
  }
}
