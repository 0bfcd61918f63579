import PopcueGTK
import PopcueWindowModel

/// The labels in which a layout shows a ``Preview``.
@MainActor struct PreviewLabels {
  let question: QuestionBox
  private let labels: [(label: Label, text: (Preview) -> String)]

  init(in outer: Layout) {
    let layout = Layout(PackageResources.preview_ui)
    (outer["preview-labels"] as Bin).hold(layout["labels"])
    question = QuestionBox(layout["question"])
    labels = [
      (layout["title"], \.title), (layout["when"], \.when), (layout["then"], \.then),
      (layout["warnings"], { $0.warnings.joined(separator: "\n") }), (layout["refusal"], \.refusal),
      (layout["hint"], \.hint),
    ]
  }

  /// A screen reader has it as the description of `control`.
  func show(_ preview: Preview, describing control: Widget) {
    for (label, text) in labels { label.text = text(preview) }
    question.show(preview.question)
    control.describe(
      (labels.map { $0.text(preview) } + [preview.question?.text ?? ""]).filter { !$0.isEmpty }.joined(separator: ". "))
  }
}
