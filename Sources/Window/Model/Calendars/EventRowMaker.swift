internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Puts an occurrence in a calendar, or its reminder, into words. Neither can be edited here, since the calendar decides.
@MainActor struct EventRowMaker {
  let actions: CenterActions

  /// For the day on which the occurrence takes place.
  func look(of event: CalendarEvent, reminder: Pending?) -> RowLook {
    let (time, times) = (actions.time, event.times)
    var look = RowLook(title: event.headline.oneLine, body: event.location.oneLine)
    look.time = times.isAllDay ? "" : time.clock(times.start)
    let end = times.isAllDay || times.end <= times.start ? nil : time.brief(times.end, now: time.now)
    let span = end.map { times.covers(time.now) ? tr("Now, until \($0)") : tr("Until \($0)") }
    look.detail =
      [times.kind == .task ? tr("Task") : times.isAllDay ? tr("All day") : span, event.calendarName.oneLine].dotted
    look.accessory = event.meeting.map { actions.joinCommand($0, of: event.id) }
    if let reminder { addCommands(for: reminder, to: &look) }
    return look
  }

  /// For the date on which its reminder is due.
  func look(of reminder: Pending, showsDay: Bool) -> RowLook {
    let (time, request) = (actions.time, reminder.request)
    var look = RowLook(title: request.withShownTitle.content.headline.oneLine, body: request.content.body.oneLine)
    look.time = reminder.due.map(time.clock) ?? ""
    let day = reminder.due.map(time.day).flatMap { showsDay ? time.shortHeading(day: $0) : nil }
    let when = request.event?.times.inWords(now: reminder.due ?? time.now, zone: time.zone, wording: time)
    let state = reminder.slot == .snooze ? tr("Snoozed") : reminder.slot == .nag ? tr("Nagging") : nil
    look.detail = [day, state, when, request.event?.calendarName.oneLine].dotted
    addCommands(for: reminder, to: &look)
    return look
  }

  private func addCommands(for reminder: Pending, to look: inout RowLook) {
    let title = reminder.request.content.headline
    let history = actions.historyCommand(for: reminder.key, title: title)
    let drop = RowAction(tr("Do Not Remind Me")) { actions.undo.hold(.delete(reminder)) }
    look.open = history
    look.remove = drop
    look.menu = {
      let join = reminder.request.joinButton.map { [actions.joinCommand($0.target, of: reminder.key.id)] } ?? []
      let canMove = reminder.due != nil && reminder.slot != .nag
      return [
        join + [history], canMove ? actions.snoozeCommands(for: reminder.key, title: title, due: reminder.due) : [],
        reminder.pausedAt == nil ? [] : actions.pauseCommands(for: reminder), [drop],
      ]
    }
  }
}
