internal import PopcueBasics

/// Why a phrase was not read.
struct Refusal: Error {
  enum Kind: Equatable {
    /// The token at this index has no place in the phrase.
    case stray(Int)
    /// Each token fits, but together they name too little, or too much.
    case incomplete
    /// It is plainly meant as a time, but there is no such time.
    case invalid
    /// A part of it has several readings, which the suggestions spell. The rest may rule out all but one.
    case ambiguous
  }

  let kind: Kind
  /// A clause without a full stop.
  let reason: String
  /// Whole phrases, the likeliest first.
  var suggestions: [String]
  /// As ``Advice/template``.
  var template: String?

  init(_ kind: Kind, _ reason: String, try suggestions: [String] = [], template: String? = nil) {
    self.kind = kind
    self.reason = reason
    self.suggestions = suggestions
    self.template = template
  }

  /// The words were meant as a time, as opposed to being other text.
  var concernsTime: Bool { kind == .invalid || kind == .ambiguous }

  var advice: Advice { Advice(reason, try: suggestions, template: template) }
  var failure: Failure { Failure(.invalid, tr("\(reason)."), advice: suggestions.isEmpty ? nil : advice) }
}

/// Throws an `invalid` refusal unless `condition` holds.
func refuse(unless condition: Bool, _ reason: @autoclosure () -> String) throws {
  if !condition { throw Refusal(.invalid, reason()) }
}
