import PopcueBasics
import PopcueCalendars
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `calendar`.
extension Context {
  private enum Verb { case add, list, set, refresh, remove }

  /// The sources that are followed, for a command that can do without them. Only a user who has calendars has copies of
  /// them, so nobody else pays for the call or has the service started by it.
  var addedCalendars: [SourceStatus] {
    Files.names(in: DataFolder().calendars).isEmpty ? [] : (try? client.calendarSources()) ?? []
  }

  func calendar() throws -> ExitStatus {
    let word = operands.first ?? "list"
    try require(
      !word.contains("/") && word.fileExtension != "ics", tr("to follow that calendar, put 'add' before it"))
    let verb = try word.choice(among: [
      "add": Verb.add, "list": .list, "set": .set, "refresh": .refresh, "remove": .remove,
    ])
    let operand = operands.dropFirst().first
    let isSetting = verb == .add || verb == .set
    if let stray = options.without(.common).given.first(where: { !isSetting || ($0.option == .name && verb == .set) }) {
      throw Failure(.invalid, tr("\(stray.option.spelling) does not go with 'calendar \(word)'"))
    }
    try require(verb == .set || options.removed.isEmpty, tr("--no-… goes only with 'calendar set'"))
    let name = { try operand.required(tr("NAME is missing. 'popcue calendar list' has the names.")) }
    switch verb {
    case .add: return try addCalendar(operand.required(tr("SOURCE is missing. See 'popcue help calendar'.")))
    case .list: return try listCalendars(named: operand)
    case .set: return try changeCalendar(name())
    case .refresh: return try refreshCalendars(named: operand)
    case .remove: return try removeCalendar(name())
    }
  }

  /// The address and the login that the operand and the options give. With `-`, the first line of standard input is the
  /// address, and the next is the password.
  func source(typed operand: String) throws -> (address: String, source: CalendarSource) {
    let typed = try operand == "-" ? Self.lineOfInput().required(tr("standard input has no address")) : operand
    let address = try CalendarSource.address(typed: typed)
    var source = try CalendarSource(address: address)
    source.access = try access(to: source.kind.isOnWeb ? source.address : nil)
    source.settings = try CalendarSettings(options)
    return (address, source)
  }

  /// Adds the likely next step to a server's refusal.
  func advisingLogin<T>(_ body: () throws -> T) throws -> T {
    do { return try body() } catch var failure as Failure where failure.code == .notAllowed {
      let advice =
        options.has(.user) || options.has(.tokenFile)
        ? tr("Many providers need an app password, and not the account's own.") : tr("Log in with --user.")
      failure.message += ". " + advice
      throw failure
    }
  }

  /// Refuses an `--except-calendar` that names no calendar, since that would leave out nothing.
  func requireExceptedCalendars(of request: Request) throws {
    guard options.has(.exceptCalendar) else { return }
    let sources = try client.calendarSources().map(\.source)
    for name in request.schedule.exceptedCalendars {
      guard let failure = Failure.catching({ _ = try sources.find(name) }) else { continue }
      let advice = sources.isEmpty ? " " + tr("Add it first, with 'popcue calendar add SOURCE --silent'.") : ""
      throw Failure(.invalid, failure.message + advice).at(Option.exceptCalendar.spelling)
    }
  }

  private func addCalendar(_ operand: String) throws -> ExitStatus {
    let (address, source) = try source(typed: operand)
    var order = CalendarOrder()
    order.address = address
    order.name = options[.name]
    order.settings = source.settings
    order.access = source.access
    order.allowsHTTP = options.has(.allowHTTP)
    let status = try advisingLogin { try client.call(Interface.addCalendar, order) }
    let count = status.eventCount
    let found = tr(count, one: "\(count) event", other: "\(count) events")
    let titles = status.calendars.count > 1 ? tr("\(found) in \(status.calendars.map(\.title).inWords)") : found
    say(tr("added \(status.name.quoted): \(titles)"))
    try confirm(status, named: status.name)
    if status.kind == .desktop, EvolutionPopups.areOn {
      let command = EvolutionPopups.commandToTurnOff.joined(separator: " ")
      note(tr("Evolution shows popups of its own for these events. To turn those off: \(command)"))
    }
    return .done
  }

  private func changeCalendar(_ name: String) throws -> ExitStatus {
    try require(
      !options.without(.common).given.isEmpty || !options.removed.isEmpty,
      tr("say what to change, as in --before 5m or --off. See 'popcue help calendar'."))
    try require(options.removed.allSatisfy { $0.value == nil }, tr("a calendar's --no-… takes no value"))
    var change = CalendarChange()
    change.name = name
    change.settings = try CalendarSettings(options)
    change.unset = options.removed.map { $0.option == .silent ? "mode" : $0.option.name }
    change.access = try access(to: nil)
    change.allowsHTTP = options.has(.allowHTTP)
    let status = try advisingLogin { try client.call(Interface.changeCalendar, change) }
    say(tr("changed \(name.quoted)"))
    try confirm(status, named: name)
    return .done
  }

  private func refreshCalendars(named name: String?) throws -> ExitStatus {
    let statuses = try client.call(Interface.refreshCalendars, CalendarChoice(name: name)).items
    if statuses.isEmpty { sayThatThereAreNoCalendars() }
    for status in statuses {
      let count = status.eventCount
      if let failure = status.health.failure.nonEmpty {
        complain(Failure(.unavailable, tr("\(status.name.quoted): \(failure). Its reminders stay as they were.")))
      } else {
        say(tr(count, one: "\(status.name.quoted): \(count) event", other: "\(status.name.quoted): \(count) events"))
      }
      for problem in status.health.problems { warn(tr(recorded: problem)) }
    }
    if wantsJSON { try Output.print(json: .list(statuses.map { $0.jsonView(in: .local) })) }
    return statuses.allSatisfy(\.health.failure.isEmpty) ? .done : .notDelivered
  }

  private func removeCalendar(_ name: String) throws -> ExitStatus {
    let status = try client.call(Interface.removeCalendar, CalendarChoice(name: name))
    say(tr("removed \(status.name.quoted) and its reminders"))
    try printIfJSON(["name": status.name, "status": "removed"])
    return .done
  }

  private func listCalendars(named name: String?) throws -> ExitStatus {
    let all = try client.calendarSources()
    let chosen = try name.map { try all.map(\.source).find($0).source.id }
    let statuses = all.filter { chosen ?? $0.id == $0.id }
    if wantsJSON {
      try Output.print(json: .list(statuses.map { $0.jsonView(in: .local) }))
    } else if statuses.isEmpty {
      sayThatThereAreNoCalendars()
    } else {
      try Table(statuses, TimeContext(now: SystemClock.now)).print()
      for status in statuses {
        for problem in status.health.problems { warn(tr("\(status.name.quoted): \(tr(recorded: problem))")) }
      }
    }
    return .done
  }

  /// Says which reminder of a source or of one of its calendars is next, and what is wrong with the source.
  private func confirm(_ status: SourceStatus, named name: String) throws {
    if options.has(.phone) { warnUnlessPaired(about: "--phone") }
    let time = TimeContext(now: SystemClock.now)
    let chosen = [status.source].calendarIDs(named: [name])
    let events = try client.all(Interface.listEvents, Query()).filter { chosen.contains($0.calendar) }
    let due = events.filter { event in
      event.reminders.contains { $0 <= time.now && !event.times.isOver(forReminderAt: $0, at: time.now) }
    }.map(\.headline.quoted)
    if let first = due.first {
      let count = due.count
      let several = tr(count, one: "\(count) reminder is due already", other: "\(count) reminders are due already")
      say(count == 1 ? tr("the reminder of \(first) is due already") : several)
    }
    let coming = events.compactMap { event in
      event.reminders.first { $0 > time.now }.map { (title: event.headline, date: $0) }
    }
    let next = coming.min { $0.date < $1.date }
    if let next {
      say(tr("the next reminder is \(next.title.quoted), \(time.describe(next.date))"))
    } else if due.isEmpty,
      status.calendars.contains(where: { chosen.contains($0.id) && $0.settings.reminds })
    {
      say(tr("it has no reminder in the next five weeks"))
    }
    for problem in [status.health.failure] + status.health.problems where !problem.isEmpty {
      warn(tr(recorded: problem))
    }
    guard wantsJSON else { return }
    try Output.print(
      json: status.jsonView(in: time.zone).adding([
        "next": next.map { time.zone.rfc3339($0.date) }.value, "next-title": next?.title,
      ]))
  }

  private func sayThatThereAreNoCalendars() { say(tr("there are no calendars. See 'popcue help calendar'.")) }
}
