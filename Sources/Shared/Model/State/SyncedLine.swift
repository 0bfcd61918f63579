package import PopcueBasics

/// A line of a synced file. It outlives its request, so that a request that has fired or was skipped is not added
/// again.
package struct SyncedLine: Record {
  /// How long a removed line can still come back as it was. A file that is synced while half written loses lines for a
  /// moment.
  package static let returnTime: Span = .days(1)

  package var key: Key = Key()
  package var origin: SyncOrigin = SyncOrigin()
  package var title: String = ""
  /// When the file was first seen without this line.
  package var removedAt: Instant?
  /// What was pending or unanswered for the line when it was removed.
  package var removedRows: [Pending] = []

  package init() {}

  /// Returns `nil` if the request does not come from a synced file.
  package init?(_ request: Request) {
    guard let origin = request.origin else { return nil }
    key = request.key
    self.origin = origin
    title = request.content.headline.shortened(toBytes: 200)
  }

  /// Whether the line has been out of its file for too long to come back as it was.
  package func hasLapsed(at now: Instant) -> Bool { now - (removedAt ?? now) > Self.returnTime }

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    origin.map(&field)
    field("title", &title)
    field("removed-at", &removedAt)
    field("removed-rows", &removedRows)
  }
}

/// The schedule that a request had before its time was changed. It supplies whatever the new words leave open or leave
/// unchanged.
package struct Precedent: Record {
  /// The number of the synced line whose time is being changed.
  package var line: Int = 0
  package var schedule: Schedule = Schedule()
  package var created: Instant?
  /// See ``SyncOrigin/boundTimes``.
  package var boundTimes: [String: Instant] = [:]

  package init() {}

  /// Whether the precedent has anything that a new time could take over.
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
