internal import PopcueBasics
internal import PopcueModel

/// Picks stored records by a few of their fields, so that the records which it rejects need not be decoded.
package struct Sieve {
  /// A stored request has one of these keys only if it was scheduled, asks something or has buttons.
  private static let answerKeys = [
    "in", "at", "calendar", "region", "question", "awaited", "nag", "actions", "category",
  ]
  private static let textKeys = ["title", "subtitle", "body", "markup", "output"]

  private let keys: [String]
  private let admits: (Value) -> Bool

  /// Passes reminders, questions and requests that have buttons.
  package static var awaitingAnswer: Sieve { Sieve(keys: answerKeys) { $0.fields?.isEmpty == false } }

  /// Passes the records whose title, subtitle and body, taken together, satisfy `matches`.
  package static func text(_ matches: @escaping (String) -> Bool) -> Sieve {
    Sieve(keys: textKeys) { fields in
      var content = Content()
      content.body = fields["body"]?.text ?? ""
      content.isMarkup = fields["markup"] != nil
      content.isOutput = fields["output"] != nil
      return matches("\(fields["title"]?.text ?? "")\n\(fields["subtitle"]?.text ?? "")\n\(content.plainBody)")
    }
  }

  /// A record that cannot be read passes, so that the code which decodes it can set it aside.
  package func passes(_ record: [UInt8]) -> Bool {
    (try? Value(cbor: record, keeping: keys)).map(admits) ?? true
  }
}
