package import PopcueBasics
package import PopcueModel

/// What `popcue-calendar` is asked to do: bring a source's copy up to date, and list its occurrences in a range.
package struct ReadingOrder: Record {
  package var source: CalendarSource = CalendarSource()
  /// The file that holds the source's last good copy. With `nil`, nothing is kept.
  package var copyPath: String?
  /// Whether to ask the source itself. Otherwise only the copy is read.
  package var fetches: Bool = true
  /// The occurrences are not wanted if the source has not changed, since the caller has them already.
  package var skipsUnchanged: Bool = false
  package var from: Instant = .epoch
  package var until: Instant = .epoch
  /// The zone of times that name none. `nil` means the system's.
  package var zone: String?
  /// The session bus on which evolution-data-server is.
  package var busAddress: String?
  /// A task to complete at the source first.
  package var task: CalendarEvent?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("source", &source)
    field("copy", &copyPath)
    field("fetches", &fetches, default: true)
    field("skips-unchanged", &skipsUnchanged)
    field.always("from", &from)
    field.always("until", &until)
    field("tz", &zone)
    field("bus", &busAddress)
    field("task", &task)
  }
}

/// What `popcue-calendar` answers.
package struct Reading: Record {
  /// Why the source, or some of it, could not be read.
  package var failure: Failure?
  package var isTaskDone: Bool = false
  /// Why the order's task could not be completed.
  package var taskFailure: Failure?
  /// Whether the fields below say what the source holds. After a failure they do so from the last good copy, if there
  /// is one.
  package var hasContents: Bool = false
  package var kind: CalendarSource.Kind = .file
  package var calendars: [SourceCalendar] = []
  /// The occurrences that are under way or have an alarm in the range, and the tasks that are overdue by then.
  package var events: [CalendarEvent] = []
  package var problems: [String] = []
  /// The folders, or the calendars of the desktop, in which a change would change the reading.
  package var watched: [String] = []

  package init() {}

  package init(failure: Failure) {
    self.failure = failure
  }

  package mutating func map(_ field: inout FieldMap) {
    field("failure", &failure)
    field("task-done", &isTaskDone)
    field("task-failure", &taskFailure)
    field("has-contents", &hasContents)
    field.always("kind", &kind)
    field("calendars", &calendars)
    field("events", &events)
    field("problems", &problems)
    field("watched", &watched)
  }
}

/// A failure is written as its code and its words.
extension Failure: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    self.init(try value.read("code") ?? .unavailable, try value.read("message") ?? "")
  }

  package var value: Value { .object(["code": code, "message": description]) }
}
