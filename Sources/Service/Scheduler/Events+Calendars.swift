package import PopcueCalendars
package import PopcueModel

// The events that concern calendars. A reading is laid out a slice at a time, and each slice can be repeated, since the
// service lays out every source afresh when it starts.
extension Events {
  /// Throws if the source could not be stored. Nothing is written.
  package func check(_ source: CalendarSource) throws {
    try parts.sources.check(source)
  }

  /// Changes the settings of a source or of one of its calendars, and returns the source. Its reminders follow when it
  /// is next laid out.
  package func changeCalendar(_ name: String, to settings: CalendarSettings, unsetting unset: [String]) throws
    -> CalendarSource
  {
    try parts.sources.change(name, to: settings, unsetting: unset)
  }

  /// Marks a source as removed, and returns it. It goes, with its reminders, when it is next laid out.
  package func removeCalendar(_ name: String) throws -> CalendarSource {
    try parts.sources.remove(name)
  }

  package func note(_ reading: Reading, of source: CalendarSource, as attempt: ReadingAttempt) throws {
    try parts.sources.note(reading, of: source, as: attempt)
  }

  /// Stores an occurrence with its reminder, and returns its key. `has` says which keys the reading has.
  package func take(_ event: CalendarEvent, has: (EventKey) -> Bool) throws -> EventKey {
    try parts.eventReminders.take(event, has: has)
  }

  /// Goes over a slice of a source's stored occurrences, and removes each that `isGone`. For those that are `inDoubt`,
  /// because their calendar could not be read, only the settings are applied. Returns where to go on, if anywhere.
  package func sweepEvents(
    of source: SourceID, afterRow row: Int, isGone: (EventKey) -> Bool, inDoubt: (EventKey) -> Bool
  ) throws -> Int? {
    var last: Int?
    for (row, key) in try parts.eventReminders.storedKeys(of: source, afterRow: row, limit: 500) where !isTurnFull {
      if inDoubt(key) {
        try parts.eventReminders.update(key.id)
      } else if isGone(key) {
        try parts.eventReminders.remove(key)
      }
      last = row
    }
    return last
  }

  /// Plans a slice of the repeats that except calendars again. Returns where to go on, if anywhere.
  package func replanAroundCalendars(afterRow row: Int) throws -> Int? {
    try parts.timetable.replanAroundCalendars(afterRow: row)
  }

  package func layoutEnded(of source: SourceID) throws {
    try parts.eventReminders.pruneLedgers()
    try parts.sources.forget(source)
  }

  package func joined(_ id: RequestID) throws {
    try parts.eventReminders.joined(id)
  }

  /// Whether a caller with a long job should go on in another turn.
  package var isTurnFull: Bool { router.turn.isFull }
}
