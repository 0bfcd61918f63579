package import PopcueBasics

/// What became of a request that was accepted.
package struct Receipt: Record {
  package enum Status: String, NamedCase { case scheduled, shown, queued, suppressed }

  package var key: Key = Key()
  package var status: Status = .scheduled
  /// Why it is queued or suppressed.
  package var cause: Cause?
  /// The cause in words, which are added on the way to the caller.
  package var reason: String = ""
  package var due: Instant?
  /// The history entries of its id after this mark belong to this request.
  package var mark: HistoryMark = .start
  /// The showing that an immediate request started or updated. It does not cross the bus.
  package var serial: Int?
  /// How many requests a call about all of them changed.
  package var count: Int?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field.always("status", &status)
    field("cause", &cause)
    field("reason", &reason)
    field("next", &due)
    field.always("mark", &mark)
    field("count", &count)
  }
}
