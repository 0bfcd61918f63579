package import PopcueBasics

// The limits on calendars that the manual states.
extension Limits {
  package static let calendarSources: Int = 100
  package static let calendarsPerSource: Int = 1000
  package static let sourceBytes: Int = 64 << 20
  /// The occurrences of one calendar in the range that is read.
  package static let occurrences: Int = 20_000
  /// The days and times that one event's rules may have to try. This is about a tenth of a second's work.
  package static let ruleSteps: Int = 1_000_000
  package static let alarmsPerEvent: Int = 100
  package static let calendarNameBytes: Int = 200
  /// What one run of `popcue-calendar` may take: in all, of the processor, and in bytes.
  package static let readingTime: Span = .minutes(10)
  package static let readingWork: Span = .seconds(60)
  package static let readingMemory: Int = 2 << 30
  /// How far ahead reminders are laid out.
  package static let calendarWindow: Span = .days(35)
}
