import PopcueBasics
import PopcueCalendars
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `agenda` and `join`.
extension Context {
  /// A repeat of every second would otherwise fill the agenda.
  private static let mostDatesOfRequest = 500
  /// An opener that is still running after this long has become the browser.
  private static let openingTime: Span = .seconds(2)

  func agenda() throws -> ExitStatus {
    let time = try typedTime.pinned(by: options)
    let keys = AgendaItem(event: CalendarEvent()).jsonMembers(in: .utc).map(\.key)
    let template = try template(keys: keys)
    let named = try operands.first.flatMap(calendars(named:))
    guard let operand = operands.first, named == nil else {
      if let stray = ([.before, .me] + [Option].serverAccess).first(where: options.has) {
        throw Failure(.invalid, tr("\(stray.spelling) goes only with a SOURCE"))
      }
      guard options.has(.follow) else { return try print(storedItems(in: named, time), template, time) }
      try follow(template) {
        let time = try TimeContext(now: SystemClock.now).pinned(by: options)
        let items = try storedItems(in: named, time)
        // The range moves on at midnight, and one that starts now loses each item as that starts.
        let change = items.map(\.times.start).first { $0 > time.now }
        return (rows(of: items, time), min(change ?? .latest, time.zone.startOfDay(1, from: time.now)))
      }
    }
    try require(
      !options.has(.follow), tr("--follow goes with the calendars that have been added, and not with a SOURCE"))
    return try print(items(ofSource: operand, time), template, time)
  }

  func join() throws -> ExitStatus {
    let time = TimeContext(now: SystemClock.now)
    let events = try client.all(Interface.listEvents, Query(during: time.now - .minutes(5)..<Instant.latest))
    // A silent calendar may be somebody else's, so its meetings come only after the person's own.
    guard let event = events.filter({ !$0.reminders.isEmpty }).meeting(at: time.now) ?? events.meeting(at: time.now),
      let link = event.meeting
    else { throw Failure(.unknownID, tr("no meeting with a link is on, or in the next five weeks")) }
    let when = event.times.inWords(now: time.now, zone: time.zone)
    if options.has(.dryRun) {
      say(tr("\(event.headline.quoted), \(when)"))
      if !wantsJSON { try Output.print(exactly: link) }
    } else {
      let host = try WebAddress(link).host
      say(tr("joining \(event.headline.quoted), \(when), at \(host)"))
      try open(link)
      try client.call(Interface.markJoined, Query(app: nil, id: event.id))
    }
    if wantsJSON { try Output.print(json: .object(AgendaItem(event: event).jsonMembers(in: time.zone))) }
    return .done
  }

  private func open(_ link: String) throws {
    let command = Launch.opener(of: link)
    let endings = try Mailbox<Int32>()
    try Launch(command).start().whenEnded { endings.post($0.status) }
    awaitReadiness(reading: [endings.descriptor], timeout: Self.openingTime)
    guard let status = endings.takeAll().first, status != 0 else { return }
    throw Failure(.unavailable, Cause(.exited, number: Int(status)).saying(about: command[0]))
  }

  // MARK: Items

  /// The calendars that an operand names, unless it is a path or an address.
  private func calendars(named operand: String) throws -> [CalendarID]? {
    guard operand != "-", !operand.contains(":"), operand.fileExtension != "ics" else { return nil }
    if case let found = addedCalendars.map(\.source).calendarIDs(named: [operand]), !found.isEmpty { return found }
    let isSource = Files.exists(operand) || operand == CalendarSource.desktopAddress
    try require(
      isSource || operand.contains("/") || operand.contains("."),
      tr("there is no calendar or file \(operand.quoted). To choose days, use --from and --until."))
    return nil
  }

  private func items(ofSource operand: String, _ time: TimeContext) throws -> [AgendaItem] {
    let range = try time.agendaRange(options)
    var source = try source(typed: operand).source
    let reading = try advisingLogin { try source.read(range, zone: time.pinnedZone) }
    for problem in [reading.failure?.description].compactMap({ $0 }) + reading.problems { warn(problem) }
    source.calendars = reading.calendars
    let events = reading.events.map { read in
      var event = read.described(by: source, in: time.zone)
      event.calendarName = reading.calendars.first { $0.id == read.calendar }?.title ?? ""
      return event
    }
    return try chosen(from: events.merged.map { AgendaItem(event: $0) }, in: range)
  }

  private func storedItems(in calendars: [CalendarID]?, _ time: TimeContext) throws -> [AgendaItem] {
    let range = try time.agendaRange(options)
    let sources = try client.calendarSources()
    var events = try client.events(in: range, of: sources, time, warn: warn)
    if !sources.isEmpty, !options.has(.from) {
      let known = Set(events.map(\.key))
      events += try client.all(Interface.listEvents, Query.with { $0.until = range.lowerBound })
        .filter { $0.times.kind == .task && !known.contains($0.key) }
    }
    var items = events.filter { calendars?.contains($0.calendar) ?? true }.merged.map { AgendaItem(event: $0) }
    guard calendars == nil else { return try chosen(from: items, in: range) }
    for pending in try pending(before: range.upperBound) where pending.request.event == nil && pending.slot != .nag {
      let schedule = pending.slot == .main ? pending.request.schedule : Schedule()
      let isExcepted = schedule.exceptions(among: events, of: sources)
      let zone = schedule.zone.flatMap { try? Zone(named: $0) } ?? time.systemZone
      let dates = schedule.dates(of: pending, in: range, limit: Self.mostDatesOfRequest, zone: zone, except: isExcepted)
      items += dates.map { AgendaItem(pending, at: $0, in: zone) }
    }
    return try chosen(from: items, in: range)
  }

  /// The list is by date, so it is read only as far as the range goes.
  private func pending(before end: Instant) throws -> [Pending] {
    var found: [Pending] = []
    var next: Query? = Query()
    while let query = next {
      let page = try client.call(Interface.listPending, query)
      let inRange = page.items.filter { $0.due ?? .latest < end }
      found += inRange
      next = inRange.count == page.items.count ? query.continuing(after: page) : nil
    }
    // A row that is paused for a holiday has dates after that.
    try client.each(Interface.listPending, .with { $0.onlyUndated = true }) { row in
      if row.isOnHoliday { found.append(row.withoutHolidayPause) }
    }
    return found
  }

  /// Scripts get what starts in the range. A person also sees what is still going on, such as a week's leave, and
  /// the tasks that are overdue.
  private func chosen(from items: [AgendaItem], in range: Range<Instant>) throws -> [AgendaItem] {
    let isForScript = wantsJSON || options.has(.format)
    let isOpen = { (times: EventTimes) in
      times.covers(range.lowerBound)
        || (times.kind == .task && times.start < range.lowerBound && times.nextDue ?? .latest > range.lowerBound
          && !options.has(.from))
    }
    let inRange = items.filter { range.contains($0.times.start) || (!isForScript && isOpen($0.times)) }
    let limit = try options.count(.limit)
    try require(limit != 0, tr("--limit must be at least 1"))
    return Array(inRange.sorted { $0.times.start < $1.times.start }.prefix(limit ?? .max))
  }

  // MARK: Output

  private func rows(of items: [AgendaItem], _ time: TimeContext) -> [FormattedRow] {
    items.map { FormattedRow(json: .object($0.jsonMembers(in: time.zone)), date: $0.times.start) }
  }

  private func print(_ items: [AgendaItem], _ template: Template?, _ time: TimeContext) throws -> ExitStatus {
    if wantsJSON || (template != nil && !items.isEmpty) {
      try Output.print(rows(of: items, time).text(by: template, at: time.now))
    } else if !items.isEmpty {
      try Table(items, now: time.now, zone: time.zone).print()
    } else if template == nil {
      let isUsual = !options.has(.from) && !options.has(.until)
      say(isUsual ? tr("nothing is on today or tomorrow. --until looks further.") : tr("nothing is on in that time"))
    }
    return .done
  }
}
