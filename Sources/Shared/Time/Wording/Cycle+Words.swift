internal import PopcueBasics
package import PopcueModel

extension Cycle {
  /// `25m work, 5m rest x4`.
  package var spelling: String {
    steps.map { "\($0.length.spelling(usingDays: false)) \($0.name)" }.joined(separator: ", ")
      + (rounds > 1 ? " x\(rounds)" : "")
  }

  /// `Work and rest`, for a cycle that was given no title.
  package var defaultTitle: String { untranslated { namesInWords } }

  var namesInWords: String {
    let names = steps.distinct(by: \.name).map(\.name).inWords
    return names.prefix(1).uppercased() + names.dropFirst()
  }

  /// `work, round 1 of 4`.
  package func stepInWords(at position: Int) -> String? {
    step(at: position).map { rounds > 1 ? tr("\($0.name), round \(round(at: position)) of \(rounds)") : $0.name }
  }

  /// What the popup at the end of a step says.
  package func endInWords(ofStepAt position: Int) -> String? {
    guard let ended = step(at: position) else { return nil }
    guard let next = step(at: position + 1) else { return tr("End of \(ended.name). That was the last step.") }
    guard rounds > 1 else { return tr("End of \(ended.name). Now \(next.length.inWords) of \(next.name).") }
    return tr(
      "End of \(ended.name). Now \(next.length.inWords) of \(next.name), in round \(round(at: position + 1)) of \(rounds)."
    )
  }
}

extension Request {
  /// For an occurrence of a cycle: which step has ended, and what follows.
  package var endedStepInWords: String? { endedStep.flatMap { schedule.trigger.cycle?.endInWords(ofStepAt: $0) } }
}
