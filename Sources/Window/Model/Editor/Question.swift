package import PopcueBasics

/// The readings of what has been typed, for a person to choose from.
package struct Question: Equatable, Sendable {
  package struct Answer: Equatable, Sendable {
    /// Its date, and its title if that is not the same in every answer.
    package let label: String
    /// What the field is to hold in place of what was typed.
    package let spelling: String
  }

  package let text: String
  /// The likeliest comes first.
  package let answers: [Answer]

  /// `nil` if the failure leaves nothing to choose.
  package init?(_ failure: Failure) {
    guard let advice = failure.advice, advice.isQuestion else { return nil }
    let reason = advice.reason.asSentence
    text = advice.template == nil ? tr("\(reason). Choose one:") : tr("\(reason). Choose one, or type on:")
    answers = advice.readings.compactMap { reading in
      reading.meaning.map { meaning in
        let title = advice.showsTitles && !meaning.title.isEmpty ? "\n" + meaning.title.inQuotes : ""
        return Answer(label: meaning.when.asSentence + title, spelling: reading.spelling)
      }
    }
  }
}
