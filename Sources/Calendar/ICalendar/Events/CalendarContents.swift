package import PopcueBasics
package import PopcueModel
package import PopcueTime

/// The events and tasks of one calendar, which may be spread over many texts.
package struct CalendarContents {
  private struct SeriesKey: Hashable {
    let kind: String
    let uid: String
    /// Tells apart the entries that have no UID.
    var number: Int = 0
  }

  /// What could not be used as it is, each with the reason. A problem costs only the event that has it.
  package private(set) var problems: [String] = []
  private let finder: ZoneFinder
  private var groups: [(uid: String, item: String, entries: [Entry])] = []
  private var positions: [SeriesKey: Int] = [:]
  private var unknownZones: Set<String> = []

  /// `zone` is the person's, in which dates and floating times are read.
  package init(in zone: Zone) {
    finder = ZoneFinder(home: zone)
  }

  /// How many events and tasks have a date. One that repeats counts once.
  package var count: Int { groups.count }

  /// Takes in the entries of a text. `item` names the file or the resource that the text is.
  package mutating func add(_ bytes: [UInt8], from item: String) throws {
    for calendar in try Component.calendars(in: bytes) {
      let times = TimeReader(of: calendar, in: bytes, finder: finder)
      let isWithdrawn = calendar[.method]?.word == "CANCEL"
      for component in calendar.children where component.isEntry {
        do {
          if let entry = try Entry(component, times: times, isWithdrawn: isWithdrawn) { add(entry, from: item) }
        } catch {
          problems.append(tr("\(component.label) is left out: \(Failure(error).description)"))
        }
      }
      for name in times.unknownZones.sorted() where unknownZones.insert(name).inserted {
        problems.append(tr("the time zone \(name.quoted) is unknown, so its times are taken as local"))
      }
    }
  }

  /// See ``Series/events(in:uid:for:)``. A task gets its item if `isWritable` says so of that item, and Popcue knows how
  /// to complete it. Throws only if the calendar as a whole has too many occurrences.
  package mutating func events(in range: Range<Instant>, for addresses: [String], isWritable: (String) -> Bool) throws
    -> [CalendarEvent]
  {
    var all: [CalendarEvent] = []
    for (uid, item, entries) in groups {
      let series = Series(entries)
      do {
        var events = try series.events(in: range, uid: uid, for: addresses)
        if !events.isEmpty { problems += Self.doubts(about: entries, master: series.master) }
        if !uid.isEmpty, series.canBeCompleted, isWritable(item) {
          for index in events.indices { events[index].item = item }
        }
        all += events
      } catch {
        problems.append(tr("\(entries[0].component.label) is left out: \(Failure(error).description)"))
      }
      guard all.count > Limits.occurrences else { continue }
      throw Failure(.overLimit, tr("it has more occurrences in the range than the limit of \(Limits.occurrences)"))
    }
    return all
  }

  /// The task with this UID.
  func task(uid: String) -> Series? { positions[SeriesKey(kind: "VTODO", uid: uid)].map { Series(groups[$0].entries) } }

  private mutating func add(_ entry: Entry, from item: String) {
    let uid = entry.component.text(.uid)
    let key = SeriesKey(kind: entry.component.kind, uid: uid, number: uid.isEmpty ? groups.count : 0)
    if let position = positions[key] { return groups[position].entries.append(entry) }
    positions[key] = groups.count
    groups.append((uid, item, [entry]))
  }

  private static func doubts(about entries: [Entry], master: Entry?) -> [String] {
    let rivals = entries.filter {
      $0.recurrenceID == nil && $0.sequence == master?.sequence && $0.start.instant != master?.start.instant
    }
    return rivals.map { tr("\($0.component.label) is left out: another event has its UID") }
      + entries.flatMap { entry in
        entry.alarmFaults.map { tr("an alarm of \(entry.component.label) is left out: \($0.description)") }
      }
  }
}

extension Component {
  /// What a message calls an event.
  fileprivate var label: String {
    (text(.summary).nonEmpty ?? text(.uid).nonEmpty)?.quoted ?? tr("an event with no title")
  }
}
