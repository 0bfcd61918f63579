package import PopcueBasics

/// What became of a request that was accepted.
package struct Receipt: Record {
  package enum Status: String, NamedCase { case scheduled, shown, queued, suppressed }

  package var key: Key = Key()
  package var status: Status = .scheduled
  /// Why the request is queued or suppressed.
  package var cause: Cause?
  /// The cause in words. The service fills this in on the way to the caller.
  package var reason: String = ""
  package var due: Instant?
  /// The date of the occurrence that was marked as done.
  package var doneDate: Instant?
  /// The history entries with this request's id that come after this mark belong to this request.
  package var mark: HistoryMark = .start
  /// The serial of the showing that an immediate request started or updated. It does not cross the bus.
  package var serial: Int?
  /// How many requests were changed, for a call about all of an app's requests.
  package var count: Int?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field.always("status", &status)
    field("cause", &cause)
    field("reason", &reason)
    field("next", &due)
    field("done", &doneDate)
    field.always("mark", &mark)
    field("count", &count)
  }
}
