package import PopcueBasics

/// What became of a request that was accepted.
package struct Receipt: Record {
  package enum Status: String, Choice { case scheduled, shown, queued, suppressed }

  package var key: Key = Key()
  package var status: Status = .scheduled
  /// Why it is queued or suppressed.
  package var cause: Cause?
  /// The cause in words, which are added on the way to the caller.
  package var reason: String = ""
  package var due: Instant?
  /// History entries with a greater serial belong to this request.
  package var mark: Int = 0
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
