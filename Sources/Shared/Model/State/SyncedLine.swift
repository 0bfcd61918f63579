package import PopcueBasics

/// A line that has been synced. It outlives its request, so that what has fired or was skipped is not added again.
package struct SyncedLine: Record {
  /// A file that is synced while half written loses lines for a moment. Within this time they come back as they were.
  package static let returnTime: Span = .days(1)

  package var key: Key = Key()
  package var origin: SyncOrigin = SyncOrigin()
  package var title: String = ""
  /// When its file was first seen without it.
  package var removedAt: Instant?
  /// What was pending or unanswered then.
  package var removedRows: [Pending] = []

  package init() {}

  /// `nil` if the request is from no file.
  package init?(_ request: Request) {
    guard let origin = request.origin else { return nil }
    key = request.key
    self.origin = origin
    title = request.content.headline.shortened(toBytes: 200)
  }

  /// Whether it has been out of its file for too long to come back as it was.
  package func hasLapsed(at now: Instant) -> Bool { now - (removedAt ?? now) > Self.returnTime }

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    origin.map(&field)
    field("title", &title)
    field("removed-at", &removedAt)
    field("removed-rows", &removedRows)
  }
}

/// The earlier form of a time that is being changed. What the new words leave open or leave alone is taken from it.
package struct Precedent: Record {
  /// The number of the synced line that it is for.
  package var line: Int = 0
  package var schedule: Schedule = Schedule()
  package var created: Instant?
  /// As in ``SyncOrigin``.
  package var boundTimes: [String: Instant] = [:]

  package init() {}

  /// Whether there is anything to take from it.
  package var matters: Bool {
    schedule.trigger.rule != nil || schedule.from != nil || schedule.until != nil || !boundTimes.isEmpty
  }

  package mutating func map(_ field: inout FieldMap) {
    field("line", &line)
    schedule.map(&field)
    field("created", &created)
    field("bound-times", &boundTimes)
  }
}
