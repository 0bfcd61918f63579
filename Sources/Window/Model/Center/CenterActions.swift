package import PopcueBasics
package import PopcueModel
internal import PopcueRequests
internal import PopcueTime
internal import PopcueWire

/// What the centre's buttons and menus do.
@MainActor package final class CenterActions {
  private static let snoozeSpans: [Span] = [.minutes(10), .hours(1), .hours(3)]

  weak var display: (any CenterDisplay)?
  var go: (Place) -> Void = { _ in }
  var changed: () -> Void = {}
  var quietHours: QuietHours = QuietHours()
  /// The list that is on show, to which new reminders belong.
  package internal(set) var currentList: String = ""
  /// Popcue's own app, to which new reminders belong.
  var ownApp: App = App()
  let undo: UndoStack
  private(set) var failureCount = 0

  let service: any ServiceAccess
  private let clock: @MainActor () -> LocalTime

  init(service: any ServiceAccess, undo: UndoStack, clock: @escaping @MainActor () -> LocalTime) {
    self.service = service
    self.undo = undo
    self.clock = clock
  }

  package var ownSettings: Settings { ownApp.settings }

  package var time: LocalTime {
    var time = clock()
    time.quietHours = quietHours
    return time
  }

  // MARK: Adding and editing

  package func add(_ request: Request, then done: @escaping @MainActor (Failure?) -> Void) {
    save(Interface.add, request, saying: tr("Added \(request.content.headline.inQuotes)"), then: done)
  }

  package func save(_ form: ReminderForm, then done: @escaping @MainActor (Failure?) -> Void) {
    do {
      let request = try form.request(at: time)
      guard let old = form.stored else { return add(request, then: done) }
      let edit = RequestEdit(from: old.request, to: request)
      save(Interface.edit, edit, saying: tr("Saved \(request.content.headline.inQuotes)"), then: done)
    } catch {
      done(Failure(error))
    }
  }

  /// Opens the editor on what is to come under the id, or else on `shown`.
  func edit(_ key: Key, shown: Showing? = nil) {
    undo.commit(about: key)
    service.call(Interface.listPending, Query(app: key.app, id: key.id)) { [self] result in
      guard let page = try? result.get(), let row = page.items.editTarget(orElse: shown) else {
        return finished(with: result.failure ?? Failure(.unknownID, tr("it is no longer scheduled")))
      }
      display?.present(ReminderForm(editing: row, time: time))
    }
  }

  private func save<Input>(
    _ method: Method<Input, Receipt>, _ input: Input, saying message: String,
    then done: @escaping @MainActor (Failure?) -> Void
  ) {
    service.call(method, input) { [self] result in
      done(result.failure)
      guard let receipt = try? result.get() else {
        failureCount += 1
        return
      }
      display?.tell([message, receipt.due.map(time.label), receipt.reasonInWords].dotted)
      changed()
    }
  }

  // MARK: Snoozing and pausing

  /// For the date `due`, or for the showing with that `serial`.
  func snoozeCommands(for key: Key, title: String, due: Instant? = nil, serial: Int? = nil) -> [RowAction] {
    let time = time
    let start = due ?? time.now
    var order = Rescheduling(.snooze, of: key)
    order.due = due
    order.serial = serial
    let snooze = { @MainActor [self, order] (end: Expiry) in
      let date = time.brief(end.date(from: due ?? clock().now), now: time.now)
      reschedule(order.ending(end), saying: tr("Snoozed \(title.inQuotes) until \(date)"))
    }
    let morning = time.instant(day: time.day(of: start) + 1, time: Vocabulary.morning)
    let prompt = TimePrompt(snoozing: title, from: due, then: snooze)
    return Self.snoozeSpans.map { span in RowAction(tr("Snooze \(span.inWords)")) { snooze(.after(span)) } } + [
      RowAction(tr("Snooze Until \(time.label(morning))")) { snooze(.at(morning)) },
      RowAction(tr("Snooze Until…")) { [self] in display?.present(prompt) },
    ]
  }

  func pauseCommands(for pending: Pending) -> [RowAction] {
    let title = pending.request.content.headline
    let holiday = pending.holidays.first { $0.from > time.now }
    let exemption: [RowAction] =
      holiday.map { holiday -> [RowAction] in
        var order = Rescheduling(.resume, of: pending.key)
        order.from = holiday.from
        return [
          RowAction(tr("Keep On During the Holiday")) { [self] in
            reschedule(order, saying: tr("\(title.inQuotes) goes on during the holiday"))
          }
        ]
      } ?? []
    guard pending.pausedAt == nil || (holiday != nil && holiday == pending.pausingHoliday) else {
      let resume = RowAction(tr("Resume")) { [self] in
        reschedule(.init(.resume, of: pending.key), saying: tr("Resumed \(title.inQuotes)"))
      }
      return [resume]
    }
    let order = Rescheduling(.pause, of: pending.key)
    let prompt = TimePrompt(pausing: pending) { [self] end in
      let date = end.date(from: time.now)
      reschedule(
        order.ending(.at(date)), saying: tr("Paused \(title.inQuotes) until \(time.brief(date, now: time.now))"))
    }
    return [
      RowAction(tr("Pause")) { [self] in reschedule(order, saying: tr("Paused \(title.inQuotes)", context: "a title"))
      },
      RowAction(tr("Pause Until…")) { [self] in display?.present(prompt) },
    ] + exemption
  }

  /// The buttons of a timer's row. The row itself shows what they have done.
  func timerCommands(for timer: Pending) -> [RowAction] {
    var minute = Rescheduling(.extend, of: timer.key)
    minute.span = .minutes(1)
    let isRunning = timer.pausedAt == nil
    return [
      command(isRunning ? tr("Pause") : tr("Resume"), Rescheduling(isRunning ? .pause : .resume, of: timer.key)),
      command(tr("+1 Min"), minute), restartCommand(for: timer.key),
    ]
  }

  func restartCommand(for key: Key) -> RowAction { command(tr("Restart"), Rescheduling(.restart, of: key)) }

  /// For a cycle that is running, the command that ends its step.
  func stepCommands(for pending: Pending) -> [RowAction] {
    guard pending.isTimer, pending.request.schedule.trigger.cycle != nil, pending.due != nil else { return [] }
    return [command(tr("Skip This Step"), ListedReminder.pending(pending).order(to: .skip))]
  }

  /// Calls a holiday off, or ends it if it has begun.
  func command(ending holiday: Holiday) -> RowAction {
    var order = Rescheduling()
    (order.change, order.isAll, order.from, order.list) = (.resume, true, holiday.from, holiday.list.nonEmpty)
    return command(holiday.from > time.now ? tr("Call Off") : tr("End Now"), order)
  }

  private func command(_ title: String, _ order: Rescheduling) -> RowAction {
    RowAction(title) { [self] in reschedule(order, saying: nil) }
  }

  func reopen(_ closed: Pending) {
    perform(Interface.reschedule, Rescheduling(.reopen, of: closed.key))
  }

  private func reschedule(_ order: Rescheduling, saying message: String?) {
    undo.commit(about: order.key)
    perform(Interface.reschedule, order, saying: message)
  }

  // MARK: The rest

  /// A choice that takes text is made in the full view.
  func choose(_ choice: Notice.Button, on notice: Notice) {
    guard !choice.takesText else { return display?.present(notice) ?? () }
    perform(Interface.respond, notice.remoteAnswer(choice.answer))
  }

  func historyCommand(for key: Key, title: String) -> RowAction {
    var place = Place(.history)
    place.reminder = key
    place.reminderTitle = title.inQuotes
    return RowAction(tr("Show History")) { [self] in go(place) }
  }

  /// Opens the meeting of the occurrence with this id, which then needs no popup at its start.
  func joinCommand(_ link: String, of id: RequestID) -> RowAction {
    RowAction(MeetingService.joinLabel(for: link)) { [self] in
      display?.open(link)
      perform(Interface.markJoined, Query(app: nil, id: id))
    }
  }

  func perform<Input, Output>(_ method: Method<Input, Output>, _ input: Input, saying message: String? = nil) {
    service.call(method, input) { [self] result in
      if let message, result.failure == nil { display?.tell(message) }
      finished(with: result.failure)
    }
  }

  /// The pages are read again even after a failure, which puts back a switch that was moved in vain.
  package func finished(with failure: Failure?) {
    if let failure {
      failureCount += 1
      display?.tell(failure.sentence)
    }
    changed()
  }
}

extension Rescheduling {
  init(_ change: Change, of key: Key) {
    self.init()
    self.key = key
    self.change = change
  }

  init(_ change: Change, of missed: HistoryEntry) {
    self.init(change, of: missed.key)
    serial = missed.serial
  }
}
