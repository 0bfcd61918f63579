package import PopcueBasics

/// What one turn did to the schedule, beside what history records.
package struct ScheduleChanges: Record {
  package struct Change: Record {
    package enum Event: String, NamedCase { case scheduled, edited, snoozed, paused, resumed }

    package var event: Event = .scheduled
    package var key: Key = Key()
    package var title: String = ""
    package var due: Instant?

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field.always("event", &event)
      key.map(&field)
      field.always("title", &title)
      field("next", &due)
    }
  }

  /// The most changes that are listed. Listing each request of a large import would take as long as storing it.
  private static let mostNamed = 100

  /// Empty if there are too many changes to list.
  package private(set) var changes: [Change] = []
  package private(set) var count: Int = 0

  package init() {}

  package mutating func append(_ event: Change.Event, _ request: Request, due: Instant?) {
    count += 1
    guard count <= Self.mostNamed else { return changes.removeAll() }
    var change = Change()
    change.event = event
    change.key = request.key
    change.title = request.content.title
    change.due = due
    changes.append(change)
  }

  package mutating func map(_ field: inout FieldMap) {
    field("changes", &changes)
    field.always("count", &count)
  }
}
