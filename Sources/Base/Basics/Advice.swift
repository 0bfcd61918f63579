/// What could be typed in place of a phrase that was not read.
package struct Advice: Hashable, Sendable {
  /// What a spelling turns out to mean when it is read.
  package struct Meaning: Hashable, Sendable {
    /// The date that the spelling names, or whatever else it names, in words.
    package let when: String
    /// Empty unless the phrase holds a title.
    package let title: String

    package init(_ when: String, title: String = "") {
      self.when = when
      self.title = title
    }
  }

  /// One way to understand the phrase.
  package struct Reading: Hashable, Sendable {
    /// What to type in place of the whole phrase.
    package var spelling: String
    /// `nil` until the spelling has been tried.
    package var meaning: Meaning?

    package init(_ spelling: String, meaning: Meaning? = nil) {
      self.spelling = spelling
      self.meaning = meaning
    }
  }

  /// Where the person's own words go in ``template``.
  package static let gap: String = "\u{FFFC}"

  /// Why the phrase was not read, as a clause.
  package var reason: String
  /// The likeliest comes first.
  package var readings: [Reading]
  /// A spelling with a ``gap``, for a phrase that lacks something and so has more readings than can be listed.
  package var template: String?

  package init(_ reason: String, try spellings: [String], template: String? = nil) {
    self.reason = reason
    readings = spellings.map { Reading($0) }
    self.template = template
  }

  /// Whether the readings can be offered to a person as a choice, because each is known to work.
  package var isQuestion: Bool { readings.first?.meaning != nil }

  /// Whether to show the readings' titles: they differ, or there is only one reading.
  package var showsTitles: Bool { readings.count == 1 || Set(readings.map(\.meaning?.title)).count > 1 }

  /// The same advice for a longer text, of which the phrase is a part.
  package func respelled(by whole: (String) -> String) -> Advice {
    Advice(reason, try: readings.map { whole($0.spelling) }, template: template.map(whole))
  }

  /// `" Try 'a' or 'b'."`, or an empty string if there are no readings.
  package func inWords(quoting quote: (String) -> String = \.pasteable) -> String {
    readings.map(\.spelling).asAdvice(quoting: quote)
  }
}

extension Failure {
  /// The refusal of a phrase that has several readings.
  package init(_ doubt: Advice, about phrase: String) {
    self.init(.invalid, tr("cannot read \(phrase.quoted): \(doubt.reason)."), advice: doubt)
  }
}

extension String {
  /// The text in quotes and never shortened, so that it can be pasted into a shell.
  package var pasteable: String { shellQuoted == self ? "'\(self)'" : shellQuoted }
}

extension [String] {
  /// `" Try 'a' or 'b'."`, or an empty string if there are no spellings.
  package func asAdvice(quoting quote: (String) -> String = \.pasteable) -> String {
    guard !isEmpty else { return "" }
    var choices = quote(self[0])
    for spelling in dropFirst() { choices = tr("\(choices) or \(quote(spelling))") }
    return " " + tr("Try \(choices).")
  }
}
