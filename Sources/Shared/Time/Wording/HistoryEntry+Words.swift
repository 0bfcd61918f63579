internal import PopcueBasics
package import PopcueModel

extension HistoryEntry {
  /// `Taken at 08:12`, `missed: no answer before the next`. Its dates are given as seen from ``listedDate``.
  package func outcomeInWords(in dates: some DateWording) -> String {
    if isWarning, let occurrence {
      return "early warning for \(dates.brief(occurrence, now: listedDate))" + warningNote
    }
    let commandNote = command.flatMap { [.running: "command running", .succeeded: "command succeeded"][$0] }
    let why = outcome == .replaced && isMissed ? "no answer before the next" : reason.nonEmpty ?? commandNote
    let notes = [outcome == .shown && hasExpired ? "expired" : nil, hasFailedRequest ? "failed" : nil, why].compactMap {
      $0
    }
    let what = answer.map { "\(words(for: $0)) at \(dates.brief(date, now: listedDate))" }
    return (what ?? (isMissed ? "missed" : outcome.rawValue))
      + (notes.isEmpty ? "" : ": " + notes.joined(separator: ", ")) + earlierOccurrences(in: dates)
  }

  /// The reason for a command that failed says so itself.
  private var hasFailedRequest: Bool {
    command == .failed && cause.map { ![.exited, .killed, .folderGone, .notStarted].contains($0.code) } == true
  }

  private var warningNote: String { outcome == .skipped || outcome == .suppressed ? ", not shown: \(reason)" : "" }

  private func words(for answer: Answer) -> String {
    let choice =
      switch answer.kind {
      case .default: "clicked"
      case .dismiss: "dismissed"
      default: label.nonEmpty ?? (willReturn && answer.id == "snooze" ? "snoozed" : "answered \(answer.name)")
      }
    return choice + (text.map { " " + $0.quoted } ?? "")
  }

  private func earlierOccurrences(in dates: some DateWording) -> String {
    guard count > 1 else { return "" }
    let start = firstDue.map { ", from \(dates.brief($0, now: listedDate))" } ?? ""
    return "; \(count - 1) before it \(outcome == .skipped ? "skipped" : "missed")\(start)"
  }
}
