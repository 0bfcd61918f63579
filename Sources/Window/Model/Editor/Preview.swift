package import PopcueBasics
internal import PopcueModel
internal import PopcueRequests

/// What was made of something that is being typed, or why it is refused.
package struct Preview: Equatable, Sendable {
  package var title: String = ""
  /// The first date.
  package var when: String = ""
  /// How it goes on.
  package var then: String = ""
  package var warnings: [String] = []
  package var refusal: String = ""
  /// Something is missing, as it is with any line that has only been begun.
  package var hint: String = ""
  /// Set in place of all else, if what is typed has several readings.
  package var question: Question?

  package var isAcceptable: Bool { refusal.isEmpty && hint.isEmpty && question == nil }
}

extension Preview {
  package init(_ failure: Failure) {
    if let question = Question(failure) { self.init(question: question) } else { self.init(refusal: failure.sentence) }
  }

  init(catching make: () throws -> Preview) {
    do { self = try make() } catch { self.init(Failure(error)) }
  }

  init(of request: Request, dates: [Instant], firedCount: Int = 0, time: LocalTime) {
    self.init()
    let schedule = request.schedule
    when = dates.first.map(time.describe) ?? ""
    let later = dates.dropFirst().map(time.label).inWords.nonEmpty.map { tr("Then \($0)") }
    then = [time.describeRepeats(of: schedule, firedCount: firedCount)?.asSentence, later].compactMap { $0 }.joined(
      separator: "\n")
    warnings = dates.first.map { time.context.remarks(onWarningsOf: schedule, dueAt: $0).map(\.asSentence) } ?? []
    var row = Pending()
    row.request = request
    row.due = dates.first
    row.firedCount = firedCount
    guard let held = time.heldDate(of: row) else { return }
    let end = time.brief(held.end, now: held.date)
    let date = time.readable(held.date, now: time.now)
    warnings.append(
      held.isNext
        ? tr("It is quiet then, until \(end). A time-sensitive one gets through.")
        : tr("It is quiet on \(date), until \(end). A time-sensitive one gets through."))
  }
}
