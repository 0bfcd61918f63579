package import PopcueModel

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

  package var isAcceptable: Bool { refusal.isEmpty && hint.isEmpty }
}

extension Preview {
  package init(_ failure: Failure) {
    self.init(refusal: failure.sentence)
  }

  init(catching make: () throws -> Preview) {
    do { self = try make() } catch { self.init(Failure(error)) }
  }

  init(of request: Request, dates: [Instant], firedCount: Int = 0, time: LocalTime) {
    self.init()
    let schedule = request.schedule
    when = dates.first.map(time.describe) ?? ""
    let later = dates.dropFirst().map(time.label).joined(separator: " and ").nonEmpty
    then = [time.describeRepeats(of: schedule, firedCount: firedCount), later.map { "Then " + $0 }].compactMap { $0 }
      .joined(separator: "\n")
    warnings = dates.first.map { time.context.remarks(onWarningsOf: schedule, dueAt: $0).map(\.asSentence) } ?? []
    if !request.content.level.isPressing, let first = dates.first, let end = time.endOfQuiet(at: first) {
      warnings.append("It is quiet then, until \(time.brief(end, now: first)). A time-sensitive one gets through.")
    }
  }
}
