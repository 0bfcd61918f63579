internal import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
internal import PopcueRequests
internal import PopcueTime

/// A reminder in the editor. Each field that has changed becomes an option of `popcue edit`, so all else stays as it
/// was.
package struct ReminderForm {
  package private(set) var fields: ReminderFields
  /// `nil` for a new one.
  let stored: Pending?

  private let base: Request
  private let initial: ReminderFields
  /// The day on which it comes next, which is not where an ongoing repeat starts.
  private let nextDay: CivilDate
  /// Its zone, if that is not the viewer's.
  private let otherZone: String?
  private let cycle: HourCycle

  package init(editing pending: Pending, time: LocalTime) {
    let next = pending.due ?? pending.dueBeforePause ?? pending.request.occurrence ?? time.now
    self.init(pending.request, stored: pending, next: next, time: time)
  }

  init(adding request: Request, time: LocalTime) {
    let next = time.context.dates(of: request.schedule, from: time.now, count: 1).first
    self.init(request, stored: nil, next: next ?? time.now, time: time)
  }

  /// A new one, for the next full hour.
  package init(title: String, notes: String = "", list: String = "", time: LocalTime, settings: Settings = Settings()) {
    var request = Request.newReminder.following(settings)
    request.content.title = title
    request.content.body = notes
    request.list = list
    let hour = WallTime(seconds: (time.zone.wallTime(at: time.now).seconds / 3600 + 1) * 3600)
    request.schedule.trigger = Moment.wall(hour).trigger
    request.schedule.zone = time.context.pinnedZone
    self.init(adding: request, time: time)
  }

  private init(_ request: Request, stored: Pending?, next: Instant, time: LocalTime) {
    base = request
    self.stored = stored
    let zone = time.context.zone(of: request.schedule)
    var fields = ReminderFields(request, next: next, firedCount: stored?.firedCount ?? 0, zone: zone, cycle: time.cycle)
    nextDay = fields.when.date
    // A new hour or weekday counts from today, unless that would bring back what has been skipped.
    let hasSkipped = time.context.dates(of: request.schedule, from: time.now, count: 1).first ?? next < next
    if stored != nil, fields.repeats, !hasSkipped, !fields.when.repeats.dependsOnFirstDay {
      fields.when.date = zone.wallTime(at: max(time.now, request.schedule.from ?? time.now)).date
    }
    cycle = time.cycle
    initial = fields
    self.fields = fields
    otherZone = request.schedule.zone == time.context.pinnedZone ? nil : request.schedule.zone
  }

  package var isNew: Bool { stored == nil }
  package var isChanged: Bool { fields != initial }
  /// One that waits for a place has none, and a cycle has its steps instead.
  package var hasDate: Bool { base.schedule.trigger.region == nil && !isCycle }
  package var isCycle: Bool { base.schedule.trigger.cycle != nil }

  /// The usual ones, its own, and a file that has been chosen.
  package var sounds: [(title: String, value: Sound?)] {
    let own = [initial.sound, isChanged(\.sound) ? fields.sound : nil].compactMap { $0 }.filter {
      !Sound.usual.contains($0)
    }
    return [(tr("None", context: "no sound"), nil)] + (own + Sound.usual).map { ($0.title, $0) }
  }

  /// What a person should know about it that no control shows.
  package var remarks: [String] {
    let shownButtons = base.actions.indices.filter {
      base.actions[$0].isDone || base.actions[$0].snooze != nil || $0 == base.linkButton
    }
    let commands = base.commands.count
    let files = base.content.attachments.count
    let buttons = base.actions.count - shownButtons.count
    let counts: [(count: Int, words: String)] = [
      (commands, tr(commands, one: "\(commands) command", other: "\(commands) commands")),
      (files, tr(files, one: "\(files) attachment", other: "\(files) attachments")),
      (buttons, tr(buttons, one: "\(buttons) other button", other: "\(buttons) other buttons")),
    ]
    let kept = counts.filter { $0.count > 0 }.map(\.words).joined(separator: ", ").nonEmpty
    let remarks: [String?] = [
      base.origin.map { tr("It comes from \($0.file), and goes back to that when its line changes.") },
      base.schedule.trigger.region.map { tr("It is due \($0.inWords).") },
      otherZone.map { tr("Its times are those of \(Zone.words(forName: $0)).") },
      stored?.pausedAt.map { _ in tr("Saving does not end its pause.") }, kept.map { tr("It keeps its \($0).") },
    ]
    return remarks.compactMap { $0 }
  }

  /// Other fields follow, so that each choice starts from what the last one meant.
  package mutating func change(_ edit: (inout ReminderFields) -> Void) {
    let (old, wasAlarm, hadSound) = (fields.when, fields.isAlarm, fields.sound != nil)
    edit(&fields)
    let new = fields.when
    if fields.isAlarm, fields.sound == nil, !wasAlarm { fields.sound = Sound() }
    if hadSound, fields.sound == nil { fields.isAlarm = false }
    if new.repeats.frequency == .inWords, ![.inWords, .never].contains(old.repeats.frequency) {
      fields.when.repeats.words = old.repeats.wholeSpelling(from: old.date, at: old.clock, cycle: cycle) ?? ""
    }
    if new.date != old.date, old.repeats.weekdays == [old.date.weekday] {
      fields.when.repeats.weekdays = [new.date.weekday]
    }
    if new.date == initial.when.date, new.repeats.dependsOnFirstDay, !old.repeats.dependsOnFirstDay {
      fields.when.date = nextDay
    }
  }

  package func preview(at time: LocalTime) -> Preview {
    Preview {
      let request = try build(time)
      let schedule = request.schedule
      var row = stored ?? Pending()
      row.request = request
      if isNew || !schedule.hasSameRhythm(as: base.schedule) {
        row.slot = .main
        row.due = time.context.dates(of: schedule, from: time.now, count: 1).first
      }
      var preview = Preview(
        of: request, dates: row.dates(count: 3, time.context), firedCount: row.firedCount, time: time)
      if request.borrowsDone {
        preview.warnings.append(tr("It has a Done button for as long as it nags, since only a button ends a nag."))
      }
      if request.content.isAlarm, let silence = request.content.alarmSound.silenceInWords {
        preview.warnings.append(silence.asSentence)
      }
      if request.content.hasText { try request.validate() } else { preview.hint = tr("Add a title") }
      return preview
    }
  }

  package func request(at time: LocalTime) throws -> Request {
    let request = try build(time)
    try require(request.content.hasText, tr("add a title"))
    try request.validate()
    return request
  }

  private func build(_ time: LocalTime) throws -> Request {
    var request = base
    var options = try contentOptions(settingOn: &request)
    try addTiming(to: &options, time)
    try request.edit(options)
    try addButtons(to: &request)
    // Its warning is about options, and the preview shows the outcome itself.
    _ = try time.context.replan(&request.schedule, options, firedCount: stored?.firedCount ?? 0)
    if isNew { try time.context.requireFuture(request.schedule, TimingNotes(), from: time.now) }
    return request
  }

  // MARK: Fields as options

  private func isChanged<T: Equatable>(_ field: KeyPath<ReminderFields, T>) -> Bool {
    fields[keyPath: field] != initial[keyPath: field]
  }

  private func contentOptions(settingOn request: inout Request) throws -> Options {
    var options = Options()
    if isChanged(\.title) { options.given.append((.title, fields.title.trimmed)) }
    if isChanged(\.warnings) { options.replace(.before, with: try fields.warnings.all().map { $0.spelling() }) }
    if isChanged(\.nag) { options.replace(.nag, with: try fields.nag.all().map { $0.spelling() }) }
    // A button that stays is the same button, with its id, its looks and its command.
    let snoozes = try fields.snoozes.all()
    for action in base.actions where action.snooze.map(snoozes.contains) == false || (action.isDone && !fields.hasDone)
    {
      options.removed.append((.action, action.id))
    }
    if isChanged(\.doneLabel), let done = base.actions.firstIndex(where: \.isDone) {
      request.actions[done].title = doneLabel
      request.actions[done].isStock = false
    }
    // Lengths that were chosen no longer follow the setting.
    for index in request.actions.indices where isChanged(\.snoozes) && request.actions[index].snooze != nil {
      request.actions[index].isStock = false
    }
    if isChanged(\.linkLabel), let button = request.linkButton { request.actions[button].title = linkLabel }
    if isChanged(\.linkLabel), request.linkButton == nil, request.link != nil {
      request.content.defaultActionTitle = linkLabel
    }
    if isChanged(\.notes) {
      request.content.body = fields.notes
      request.content.isMarkup = false
      request.content.isOutput = false
    }
    request.content.sound = fields.sound
    request.content.level = fields.level
    request.content.isAlarm = fields.isAlarm
    request.schedule.wakes = fields.wakes
    request.goesToPhone = fields.goesToPhone
    request.list = fields.list.trimmed
    request.schedule.countsFromDone = fields.countsFromDone && fields.repeats
    guard isChanged(\.link) else { return options }
    switch (request.linkButton, try fields.link.trimmed.nonEmpty?.asLink()) {
    case (let button?, let target?): request.actions[button].target = target
    case (let button?, nil): options.removed.append((.open, request.actions[button].id))
    case (nil, let target) where request.link != nil: request.link = target
    case (nil, let target): target.map { request.actions.insertLink(to: $0, titled: linkLabel, at: 0) }
    }
    return options
  }

  // Popcue's own labels are shown translated, and stored in English.
  private var doneLabel: String {
    ["", tr("Done")].contains(fields.doneLabel.trimmed) ? "Done" : fields.doneLabel.trimmed
  }
  private var linkLabel: String {
    ["", tr("Open")].contains(fields.linkLabel.trimmed) ? "Open" : fields.linkLabel.trimmed
  }

  private func addButtons(to request: inout Request) throws {
    var options = Options()
    if fields.hasDone, !initial.hasDone { options.given.append((.done, doneLabel)) }
    options.given += try fields.snoozes.all().filter { !initial.snoozes[$0] }.map { (.snooze, $0.spelling()) }
    try request.actions.apply(options)
  }

  private func addTiming(to options: inout Options, _ time: LocalTime) throws {
    let when = fields.when
    let frequency = when.repeats.frequency
    var endsByWords = false
    if isChanged(\.steps) { options.given.append((.cycle, fields.steps)) }
    if isChanged(\.when), frequency == .inWords {
      let words = try when.repeats.spelling(from: when.date, at: "")
      // Words that are no rule are refused when the options are read, with the spellings to choose from.
      let bounds = (try? RulePhrase(spelling: words))?.bounds
      endsByWords = bounds?.hasEnd == true
      options.given.append((.rule, words))
      let startsLater = base.schedule.from == nil && when.date.dayNumber > time.today
      if bounds?.hasStart == false, startsLater || isChanged(\.when.date) {
        options.given.append((.from, when.date.iso))
      }
    } else if isChanged(\.when) {
      let clock = try when.times(time).map { HourCycle.twentyFour.spelling(of: $0, padded: true) }.joined(
        separator: ",")
      let moment = "\(when.date.iso) \(clock)"
      if frequency == .never {
        let zone = time.context.zone(of: base.schedule)
        try require(
          Moment(spelling: moment, now: time.now, zone: zone).instant(in: zone) > time.now, tr("that time has passed"))
        options.given.append((.moment, moment))
      } else {
        options.given.append((.rule, try when.repeats.spelling(from: when.date, at: clock)))
        options.given.append((.from, frequency == .hourly ? moment : when.date.iso))
      }
    }
    guard frequency != .never, isChanged(\.end) || isChanged(\.when.repeats.frequency) else { return }
    try require(!endsByWords || fields.end.kind == .never, tr("the words already say when it ends"))
    options.replace(.until, with: fields.end.kind == .onDate ? [fields.end.date.iso] : [])
    options.replace(.times, with: fields.end.kind == .afterTimes ? ["\(fields.end.times)"] : [])
  }
}

extension Options {
  /// With no `values`, it is taken away.
  fileprivate mutating func replace(_ option: Option, with values: [String]) {
    if values.isEmpty { removed.append((option, nil)) } else { given += values.map { (option, $0) } }
  }
}
