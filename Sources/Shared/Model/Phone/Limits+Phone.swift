package import PopcueBasics

// The limits of the phone that the manual states.
extension Limits {
  /// The notifications that are on the phone at once, and the dates that are left with its server at once.
  package static let phoneMessages: Int = 100
  /// The dates of one request that are left with the server at once.
  package static let phoneDatesPerRequest: Int = 12
  /// How far ahead ntfy takes messages, unless it is set up otherwise.
  package static let phoneHorizon: Span = .days(3)
  /// How long an unanswered notification stays on the phone.
  package static let phoneAge: Span = .days(7)
  /// How long overdue notifications wait for the phone's taps to be read.
  package static let tapWait: Span = .seconds(8)
  package static let longestPhoneWait: Span = .days(1)
  /// What the public ntfy server takes in a day. It stands in for the limit of a server that does not name its own.
  package static let usualPhoneMessagesPerDay: Int = 250
  package static let phoneTitleBytes: Int = 250
  package static let phoneBodyBytes: Int = 2000
}
