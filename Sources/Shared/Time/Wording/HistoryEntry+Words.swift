internal import PopcueBasics
package import PopcueModel

extension HistoryEntry {
  /// `Taken at 08:12`, `missed: no answer before the next`. Its dates are given as seen from ``listedDate``.
  ///
  /// Without `namesMiss`, it gives only the reason for a miss, for a row that is marked as missed already.
  package func outcomeInWords(in dates: some DateWording, namesMiss: Bool = true) -> String {
    if isWarning, let occurrence {
      let due = dates.brief(occurrence, now: listedDate)
      return outcome == .skipped || outcome == .suppressed
        ? tr("early warning for \(due), not shown: \(reasonInWords)") : tr("early warning for \(due)")
    }
    let why = outcome == .replaced && isMissed ? tr("no answer before the next") : reasonInWords.nonEmpty ?? commandNote
    let notes: [String?] = [
      outcome == .shown && hasExpired ? tr("expired") : nil, hasFailedRequest ? tr("failed") : nil, why,
      isCleared && isMissed ? tr("cleared") : nil,
    ]
    let list = notes.compactMap { $0 }.joined(separator: ", ")
    let answered = answer.map { words(for: $0, at: dates.brief(date, now: listedDate)) }
    guard !isMissed || namesMiss else {
      return [list.nonEmpty, count > 1 ? earlierOccurrences(in: dates) : nil].compactMap { $0 }.joined(separator: "; ")
    }
    let what = answered ?? (isMissed ? tr("missed") : outcomeName)
    let latest = list.isEmpty ? what : tr("\(what): \(list)")
    return count > 1 ? latest + "; " + earlierOccurrences(in: dates) : latest
  }

  /// The label of the button that was pressed, for a person.
  package var shownLabel: String { label.translated(asLabelOf: answer?.id ?? "") }

  /// The cause and the faults, for a person.
  package var reasonInWords: String {
    ([cause] + faults).compactMap { $0?.inWords.nonEmpty }.joined(separator: "; ").nonEmpty ?? reason
  }

  private var outcomeName: String {
    switch outcome {
    case .queued: tr("queued")
    case .shown: tr("shown")
    case .answered: tr("answered")
    case .missed: tr("missed")
    case .suppressed: tr("suppressed")
    case .skipped: tr("skipped")
    case .replaced: tr("replaced")
    case .cancelled: tr("cancelled")
    case .failed: tr("failed")
    }
  }

  private var commandNote: String? {
    command == .running ? tr("command running") : command == .succeeded ? tr("command succeeded") : nil
  }

  /// The reason for a command that failed says so itself.
  private var hasFailedRequest: Bool {
    command == .failed && cause.map { ![.exited, .killed, .folderGone, .notStarted].contains($0.code) } == true
  }

  private func words(for answer: Answer, at time: String) -> String {
    let choice =
      switch answer.kind {
      case .default: tr("clicked")
      case .dismiss: tr("dismissed")
      default:
        shownLabel.nonEmpty ?? (willReturn && answer.id == "snooze" ? tr("snoozed") : tr("answered \(answer.name)"))
      }
    guard !isFromPhone else { return tr("\(choice) on the phone at \(time)") }
    guard let text else { return isDoneEarly ? tr("\(choice) early, at \(time)") : tr("\(choice) at \(time)") }
    return tr("\(choice) \(text.quoted) at \(time)")
  }

  private func earlierOccurrences(in dates: some DateWording) -> String {
    let earlier = count - 1
    let summary =
      outcome == .skipped
      ? tr(earlier, one: "\(earlier) before it skipped", other: "\(earlier) before it skipped")
      : tr(earlier, one: "\(earlier) before it missed", other: "\(earlier) before it missed")
    guard let firstDue else { return summary }
    return tr("\(summary), from \(dates.brief(firstDue, now: listedDate))")
  }
}
