internal import PopcueBasics
package import PopcueCalendars
internal import PopcueICalendar
internal import PopcueModel
internal import PopcueSystem
internal import PopcueTime

/// One kind of place that holds calendars.
protocol Source {
  /// Reads the source. What has not changed, or cannot be read this time, may be taken from the `old` copy.
  func fetch(after old: SourceCopy?) throws -> SourceCopy
  /// Has `change` rewrite one item of a calendar, unless it returns `nil`.
  func rewrite(_ item: String, of collection: SourceCopy.Collection, _ change: ([UInt8]) throws -> [UInt8]?) throws
}

/// Carries out one order of the service or of a command.
package struct SourceReader {
  private static let mostProblems = 20

  private let order: ReadingOrder
  private let zone: Zone

  package init(_ order: ReadingOrder) throws {
    self.order = order
    zone = try order.zone.map(Zone.init(named:)) ?? .local
  }

  package func read() -> Reading {
    var reading = Reading()
    let old = SourceCopy(at: order.copyPath)
    var copy = old
    if let task = order.task {
      reading.taskFailure = Failure.catching { try complete(task, in: old) }
      reading.isTaskDone = reading.taskFailure == nil
    }
    if order.fetches { reading.failure = Failure.catching { copy = try fetch(after: old) } }
    if order.source.kind.isOnDisk { reading.watched = DiskSource(order).folders }
    guard let copy else { return reading }
    if copy.kind == .desktop { reading.watched = copy.collections.map(\.key) }
    reading.kind = copy.kind
    if !order.skipsUnchanged || copy != old { list(copy, in: &reading) }
    return reading
  }

  private func source(of kind: CalendarSource.Kind) throws -> any Source {
    switch kind {
    case .file, .folder: DiskSource(order)
    case .feed: try Feed(order.source)
    case .caldav: try CalDAVAccount(order.source)
    case .web: try FeedOrAccount(order.source)
    case .desktop: try DesktopSource(busAddress: order.busAddress)
    }
  }

  private func fetch(after old: SourceCopy?) throws -> SourceCopy {
    let new = try source(of: order.source.kind).fetch(after: old)
    guard new.value != old?.value else { return new }
    try Limits.check(count: new.collections.count, tr("too many calendars"), atMost: Limits.calendarsPerSource)
    if new.kind == .feed, let old { try refuseEmptying(old, into: new) }
    if let path = order.copyPath { try new.save(at: path) }
    return new
  }

  /// A server in trouble may send a calendar with nothing in it, and that must not take away what is still to come.
  private func refuseEmptying(_ old: SourceCopy, into new: SourceCopy) throws {
    guard new.collections.allSatisfy({ $0.items.values.allSatisfy(\.isBlank) }) else { return }
    for collection in old.collections {
      var contents = contents(of: collection)
      let ahead = try? contents.events(in: SystemClock.now..<max(order.until, SystemClock.now), for: []) { _ in false }
      if ahead?.isEmpty == false { throw Failure(.badFile, tr("the feed has no events in it, although it had")) }
    }
  }

  private func complete(_ task: CalendarEvent, in copy: SourceCopy?) throws {
    guard let item = task.item, let collection = copy?.collections.first(where: { id(of: $0) == task.calendar }) else {
      throw Failure(.unknownID, tr("the task's calendar cannot be written"))
    }
    let completion = TaskCompletion(of: task, in: zone, at: SystemClock.now)
    try source(of: order.source.kind).rewrite(item, of: collection, completion.applied)
  }

  // MARK: Occurrences

  private func list(_ copy: SourceCopy, in reading: inout Reading) {
    let addresses = (copy.ownAddresses + (order.source.settings.ownAddresses ?? [])).map { $0.lowercased() }
    var problems = copy.problems
    var titles: Set<String> = []
    for collection in copy.collections {
      var calendar = order.source.knownCalendar(id(of: collection)) ?? SourceCalendar()
      calendar.id = id(of: collection)
      calendar.title = Self.freeTitle(like: collection.title, among: &titles)
      var contents = contents(of: collection)
      let failure = Failure.catching {
        guard order.source.settings(of: calendar).mode != .off else { return }
        reading.events += try contents.events(in: order.from..<max(order.from, order.until), for: addresses) {
          collection.items[$0]?.isWritable == true
        }.map { $0.placed(in: calendar.id, of: order.source.id) }
      }
      calendar.eventCount = contents.count
      calendar.fault = failure?.description ?? ""
      if let fault = failure ?? collection.fault, reading.failure == nil {
        reading.failure = copy.collections.count == 1 ? fault : fault.at(calendar.title.quoted)
      }
      problems += contents.problems
      reading.calendars.append(calendar)
    }
    let more = problems.count - Self.mostProblems
    reading.problems =
      problems.prefix(Self.mostProblems)
      + (more > 0 ? [tr(more, one: "there is \(more) more problem", other: "there are \(more) more problems")] : [])
    reading.hasContents = true
  }

  private func contents(of collection: SourceCopy.Collection) -> CalendarContents {
    var contents = CalendarContents(in: zone)
    // Each text was checked before it went into the copy.
    for (name, item) in collection.items.sorted(by: { $0.key < $1.key }) {
      try? contents.add(Array(item.text.utf8), from: name)
    }
    return contents
  }

  private func id(of collection: SourceCopy.Collection) -> CalendarID {
    CalendarID("\(order.source.id)\n\(collection.key)".digest)
  }

  /// People choose a calendar by its title, so a second `Personal` becomes `Personal 2`.
  private static func freeTitle(like given: String, among taken: inout Set<String>) -> String {
    let words = given.shortened(toBytes: Limits.calendarNameBytes - 10).split(whereSeparator: \.isWhitespace)
    let stem = words.joined(separator: " ").displayable.nonEmpty ?? tr("Calendar")
    var (title, number) = (stem, 1)
    while !taken.insert(title.lowercased()).inserted {
      number += 1
      title = "\(stem) \(number)"
    }
    return title
  }
}

extension CalendarEvent {
  fileprivate func placed(in calendar: CalendarID, of source: SourceID) -> CalendarEvent {
    var event = self
    event.calendar = calendar
    event.source = source
    return event
  }
}
