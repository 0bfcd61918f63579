package import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
package import PopcueTime
internal import PopcueWire

/// A holiday that is being planned: its days, the list that it is for, and what it would skip.
@MainActor package final class HolidayPlan {
  private static let mostRead = 1000
  private static let mostNamed = 30

  package let lists: [String]
  package var onChange: () -> Void = {}
  /// `nil` is for every reminder.
  package var list: String? {
    didSet { read() }
  }
  /// Moving one end past the other takes that one along.
  package var firstDay: CivilDate {
    didSet { if lastDay.dayNumber < firstDay.dayNumber { lastDay = firstDay } }
  }
  package var lastDay: CivilDate {
    didSet { if lastDay.dayNumber < firstDay.dayNumber { firstDay = lastDay } }
  }

  private let actions: CenterActions
  private let reader: Reader
  private var pending: PagedList<Pending>?

  init(for list: String?, among lists: [String], actions: CenterActions) {
    self.list = list
    self.lists = lists
    self.actions = actions
    firstDay = CivilDate(dayNumber: actions.time.today + 1)
    lastDay = CivilDate(dayNumber: actions.time.today + 7)
    reader = Reader(service: actions.service)
    reader.onProgress = { [weak self] in self?.onChange() }
    actions.undo.commitAll()
    read()
  }

  package var time: LocalTime { actions.time }

  package var problem: String? {
    guard holiday.until > time.now else { return tr("Those days have passed") }
    return reader.failure?.sentence
  }

  /// Each reminder that has a date within the holiday, with what becomes of that.
  package var consequences: [RowLook] {
    guard let pending, pending.isLoaded, problem == nil else { return [] }
    let (holiday, context) = (holiday, time.context)
    let affected = pending.items.compactMap { $0.paused(for: holiday, context) }
    let looks = affected.prefix(Self.mostNamed).map { row in
      let skips = PausedDates(of: row, context)?.inWords(context).asSentence
      let date = row.dueBeforePause.map(time.label) ?? ""
      let single =
        row.request.event == nil ? tr("Is due \(date), and waits until the holiday is over") : tr("Skips \(date)")
      return RowLook(title: row.request.content.headline.oneLine, detail: skips ?? single)
    }
    let unnamed = affected.count - looks.count
    let rest =
      pending.hasMore
      ? tr("And any others that are due then")
      : unnamed > 0
        ? tr(unnamed, one: "And \(unnamed) more", other: "And \(unnamed) more")
        : looks.isEmpty ? tr("Nothing is due on those days") : nil
    return looks + (rest.map { [RowLook(title: $0)] } ?? [])
  }

  package func save(then done: @escaping @MainActor (Failure?) -> Void) {
    let holiday = holiday
    var order = Rescheduling()
    (order.change, order.isAll, order.list, order.from, order.until) = (.pause, true, list, holiday.from, holiday.until)
    actions.service.call(Interface.reschedule, order) { [actions] result in
      done(result.failure)
      guard result.failure == nil else { return }
      actions.display?.tell(tr("Planned a holiday: \(holiday.daysInWords(actions.time))"))
      actions.changed()
    }
  }

  /// It lasts through the whole of its last day.
  private var holiday: Holiday {
    let start = time.instant(day: firstDay.dayNumber, time: 0)
    return Holiday(from: max(start, time.now), until: time.instant(day: lastDay.dayNumber, time: Vocabulary.endOfDay))
  }

  private func read() {
    var query = Query(app: Key.defaultApp)
    query.list = list
    pending = PagedList(Interface.listPending, query, first: Self.mostRead, reader: reader)
  }
}

extension Holiday {
  fileprivate func daysInWords(_ time: LocalTime) -> String {
    let (first, last) = (time.date(time.day(of: from)), time.date(time.day(of: until)))
    return first == last ? first : tr("\(first) to \(last)")
  }

  @MainActor func look(endedBy actions: CenterActions) -> RowLook {
    var look = RowLook(title: daysInWords(actions.time))
    look.detail = list.isEmpty ? tr("All reminders") : tr("The list \(list.inQuotes)")
    look.accessory = actions.command(ending: self)
    return look
  }
}
