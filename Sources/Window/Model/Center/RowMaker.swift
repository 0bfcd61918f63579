internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueTime

/// Puts a request, a notification or an entry of history into words, with what can be done about it.
@MainActor struct RowMaker {
  /// The rest are in the full view.
  private static let mostButtons = 4

  let apps: AppDirectory
  let actions: CenterActions

  func look(of row: Row) -> RowLook {
    switch row.subject {
    case .label(let look): look
    case .pending(let closed, _) where closed.slot == .closed: look(ofClosed: closed, actions.time)
    case .pending(let pending, let showsDay) where pending.request.event != nil:
      EventRowMaker(actions: actions).look(of: pending, showsDay: showsDay)
    case .event(let event, let reminder): EventRowMaker(actions: actions).look(of: event, reminder: reminder)
    case .pending(let pending, let showsDay): look(of: pending, showsDay: showsDay, actions.time)
    case .delivered(let showing, let showsApp): look(of: showing, showsApp: showsApp, actions.time)
    case .history(let entry, let showsDay, let isAmongMissed):
      look(of: entry, showsDay: showsDay, isAmongMissed: isAmongMissed, actions.time)
    }
  }

  // MARK: What is to come

  private func look(of pending: Pending, showsDay: Bool, _ time: LocalTime) -> RowLook {
    let content = pending.request.withShownTitle.content
    let title = content.headline
    var look = RowLook(title: title.oneLine, body: content.restOfText)
    let date = pending.due ?? pending.dateAfterPause(time.context)
    let left = pending.shortTimeLeft(at: time.now)
    look.time = left.flatMap { pending.due == nil ? Countdown(left: $0).text : nil } ?? date.map(time.clock) ?? ""
    // No heading names the day of a paused row.
    let day = date.map(time.day).flatMap { showsDay || pending.due == nil ? time.shortHeading(day: $0) : nil }
    let when = left == nil ? day : pending.due.map { tr("Ends \(time.brief($0, now: time.now))") } ?? tr("Paused")
    look.detail = ([when] + facts(about: pending, time) + [pending.request.list.oneLine, otherApp(pending.key)]).dotted
    if left != nil {
      look.countdownEnd = pending.due
      look.buttons = actions.timerCommands(for: pending)
    }
    look.check = doneCheck(for: .pending(pending))

    let edit = RowAction(tr("Edit…")) { actions.edit(pending.key) }
    let repeats = pending.request.schedule.repeats
    let isOneOfMany = repeats && pending.slot != .main
    let delete = RowAction(isOneOfMany ? tr("Delete Every Time") : tr("Delete")) { actions.undo.hold(.delete(pending)) }
    let skip = RowAction(tr("Skip This Time")) { actions.undo.hold(.skip(pending)) }
    let canSkip = repeats && pending.due != nil
    look.open = edit
    look.remove = RowAction(isOneOfMany && canSkip ? skip.title : delete.title) {
      actions.undo.hold(ListedReminder.pending(pending).removal)
    }
    look.menu = {
      let canMove = pending.due != nil && pending.slot != .nag
      return [
        [edit, actions.historyCommand(for: pending.key, title: title)],
        canMove ? actions.snoozeCommands(for: pending.key, title: title, due: pending.due) : [],
        (canSkip ? [skip] : []) + actions.stepCommands(for: pending) + actions.pauseCommands(for: pending), [delete],
      ]
    }
    return look
  }

  private func facts(about pending: Pending, _ time: LocalTime) -> [String?] {
    let schedule = pending.request.schedule
    // A holiday has a row of its own, so a reminder mentions it only once it is the reason for a pause.
    let pause = pending.pausedAt == nil ? nil : pending.pauseInWords(now: time.now, dates: time)?.asSentence
    let quiet = time.heldDate(of: pending)?.inWords(time.context).asSentence
    let alarm = [pending.request.content.isAlarm ? tr("Alarm") : nil, pending.request.reachInWords?.asSentence].dotted
      .nonEmpty
    guard pending.slot == .main else {
      return [pending.slot == .snooze ? tr("Snoozed") : tr("Nagging"), alarm, pause, quiet]
    }
    return [
      alarm, schedule.trigger.cycle?.stepInWords(at: pending.firedCount)?.oneLine.asSentence,
      schedule.trigger.region?.inWords.asSentence
        ?? (schedule.repeats ? time.describeRepeats(of: schedule, firedCount: pending.firedCount)?.asSentence : nil),
      pause,
      PausedDates(of: pending, time.context)?.briefly(time.context).asSentence, quiet,
      schedule.warningsInWords?.asSentence, schedule.nag.map { tr("Nags every \($0.abbreviated)") },
      pending.request.origin.map { tr("From \($0.file.lastPathPiece)") },
    ]
  }

  private func doneCheck(for reminder: ListedReminder) -> RowCheck? {
    guard reminder.canBeDone else { return nil }
    return RowCheck(action: RowAction(tr("Mark as Done")) { actions.undo.hold(.complete(reminder)) })
  }

  // MARK: What is delivered

  private func look(ofClosed closed: Pending, _ time: LocalTime) -> RowLook {
    let content = closed.request.withShownTitle.content
    var look = RowLook(title: content.headline.oneLine, body: content.restOfText)
    look.detail = [closed.request.occurrence.map(time.label), otherApp(closed.key)].dotted
    look.accessory = RowAction(tr("Bring Back")) { actions.reopen(closed) }
    look.open = look.accessory
    return look
  }

  private func look(of showing: Showing, showsApp: Bool, _ time: LocalTime) -> RowLook {
    let notice = apps.notice(of: showing, time: time)
    let title = notice.content.headline
    var look = RowLook(title: title.oneLine, body: notice.content.restOfText)
    let quiet = showing.life.stage == .hushed ? tr("Held back by quiet hours") : nil
    let ringing = showing.ringEnd == nil ? nil : tr("Ringing")
    look.isMissed = showing.hasRungOut
    look.check = showing.request.event == nil ? doneCheck(for: .shown(showing)) : nil
    look.detail =
      [time.label(notice.date), ringing, quiet, showing.request.list.oneLine, showsApp ? otherApp(notice.key) : nil]
      .dotted
    look.icon =
      notice.content.thumbnail?.path ?? notice.content.icon
    let view = RowAction(tr("Show in Full")) { actions.display?.present(notice) }
    let dismiss = RowAction(tr("Dismiss")) { actions.undo.hold(.dismiss(showing)) }
    look.open = view
    look.remove = dismiss
    look.showsRemove = true
    look.buttons = notice.choices.map { choice in
      RowAction(choice.title + (choice.takesText ? "…" : ""), isDestructive: choice.isDestructive) {
        actions.choose(choice, on: notice)
      }
    }
    if look.buttons.count > Self.mostButtons {
      look.buttons = look.buttons.prefix(Self.mostButtons - 1) + [RowAction(tr("More…"), run: view.run)]
    }
    look.menu = {
      let edit = RowAction(tr("Edit…")) { actions.edit(notice.key, shown: showing) }
      let isOwn = showing.purpose != nil
      let isEditable = !isOwn && !showing.request.schedule.trigger.isImmediate && showing.request.event == nil
      return [
        [view] + (isEditable ? [edit] : [])
          + (isEditable && showing.request.schedule.isTimer ? [actions.restartCommand(for: notice.key)] : []) + [
            actions.historyCommand(for: notice.key, title: title)
          ],
        isOwn ? [] : actions.snoozeCommands(for: notice.key, title: title, serial: notice.serial), [dismiss],
      ]
    }
    return look
  }

  // MARK: History

  private func look(of entry: HistoryEntry, showsDay: Bool, isAmongMissed: Bool, _ time: LocalTime) -> RowLook {
    let title = entry.title.nonEmpty ?? entry.body.nonEmpty ?? entry.key.id.text
    var look = RowLook(title: title.oneLine, body: outcome(of: entry, time).oneLine)
    look.time = time.clock(entry.pastDate)
    look.detail = [showsDay ? time.shortHeading(day: time.day(of: entry.pastDate)) : nil, otherApp(entry.key)].dotted
    look.isMissed = entry.includesMissed && !isAmongMissed
    if entry.includesMissed, !entry.isCleared, !actions.undo.settles(entry) {
      look.check =
        entry.isMissed && entry.due != nil
        ? RowCheck(action: RowAction(tr("Mark as Done")) { actions.undo.hold(.completeMissed(entry)) }) : nil
      look.remove = RowAction(tr("Clear")) { actions.undo.hold(.clearMissed(entry)) }
      look.showsRemove = isAmongMissed
    }
    let history = actions.historyCommand(for: entry.key, title: title)
    let again = RowAction(tr("Remind Me Again…")) {
      actions.display?.present(
        ReminderForm(title: entry.title, notes: entry.body, time: actions.time, settings: actions.ownSettings))
    }
    look.open = history
    look.menu = { [remove = look.remove] in [[history, again], remove.map { [$0] } ?? []] }
    return look
  }

  private func outcome(of entry: HistoryEntry, _ time: LocalTime) -> String {
    let date = time.brief(entry.listedDate, now: entry.pastDate)
    switch entry.cause?.code {
    case _ where entry.isWarning || entry.count > 1 || !entry.faults.isEmpty: break
    case .skipRequested: return tr("Skipped for \(date)")
    case .withdrawnEarly: return tr("Deleted before it was due")
    case .quiet: return tr("Delivered quietly")
    case _ where entry.outcome == .suppressed: return tr("No popup: \(entry.reasonInWords)")
    case nil where entry.outcome == .shown: return entry.hasExpired ? tr("Shown, and not answered") : tr("Shown")
    default: break
    }
    return entry.outcomeInWords(in: time, namesMiss: false).asSentence
  }

  private func otherApp(_ key: Key) -> String? { key.app == Key.defaultApp ? nil : apps.name(of: key.app).oneLine }
}

extension Content {
  /// What ``headline`` leaves out.
  fileprivate var restOfText: String {
    let headline = headline
    return [subtitle, shortened(plainBody, toBytes: 400)].filter { !$0.isEmpty && $0 != headline }.joined(
      separator: ": "
    ).oneLine
  }
}

extension HistoryEntry {
  /// Where it belongs in a list of the past. A date that was skipped may still be ahead.
  var pastDate: Instant { min(listedDate, date) }
}
