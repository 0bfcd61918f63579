package import PopcueBasics

// The limits that the manual states.
extension Limits {
  package static let titleBytes: Int = 4 << 10
  package static let bodyBytes: Int = 64 << 10
  package static let identifierBytes: Int = 1 << 10
  package static let userInfoBytes: Int = 256 << 10
  package static let userInfoDepth: Int = 32
  package static let actions: Int = 16
  package static let attachments: Int = 10
  package static let hints: Int = 64
  package static let warnings: Int = 16
  package static let categoriesPerApp: Int = 256
  package static let pendingPerApp: Int = 100_000
  package static let requestsAtOnce: Int = 250
  package static let listedDays: Int = 1000
  package static let dayStride: Int = 3660
  package static let monthStride: Int = 120
  /// The alternatives and exceptions of one calendar rule, in all.
  package static let ruleParts: Int = 64
  /// The length of a time as people write it. There is room for a rule that lists every minute of the day.
  package static let phraseBytes: Int = 16 << 10
  /// The words of a sentence that could name a time. Each could belong to the title instead, and is weighed against all
  /// the others.
  package static let timeWordsPerSentence: Int = 100
  package static let shortestRepeat: Span = .seconds(1)
  package static let cycleSteps: Int = 16
  package static let cycleRounds: Int = 1000
  /// How long an alarm rings. An alarm that fires later than this after its date does not ring at all.
  package static let ringTime: Span = .minutes(10)
  /// The holidays that one request may have ahead of it.
  package static let holidays: Int = 16
  package static let quietRanges: Int = 32
  /// How many new popups of one app may wait in one lane. Beyond that, the oldest go to the delivered list.
  package static let queuedPopups: Int = 250
  package static let listedPerApp: Int = 50_000
  package static let historyEntries: Int = 50_000
  package static let historyAge: Span = .days(90)
  package static let importBytes: Int = 1 << 30
  package static let importLines: Int = 5_000_000
  /// The length of one line of an import, not counting the files that are embedded in it.
  package static let importLineBytes: Int = 64 << 20
  package static let syncBytes: Int = 16 << 20
  /// Subscriptions and registrations together.
  package static let channels: Int = 100
  /// The messages that one topic may send in a burst, live or in a replay. Further messages are dropped and counted.
  package static let messagesAtOnce: Int = 3000
  /// The largest whole number that JSON keeps exactly.
  package static let largestCount: Int = 1 << 53 - 1
  package static let largestBadge: Int = 1 << 31 - 1

  package static func check<Kind>(identifier id: Identifier<Kind>, _ field: @autoclosure () -> String) throws {
    try check(identifier: id.text, field())
  }

  package static func check(identifier text: String, _ field: @autoclosure () -> String) throws {
    try require(!text.isEmpty, tr("\(field()) is empty"))
    try check(exact: text, field(), bytes: identifierBytes)
  }
}
