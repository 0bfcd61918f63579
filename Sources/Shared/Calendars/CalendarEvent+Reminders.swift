package import PopcueBasics
package import PopcueModel
package import PopcueTime

extension CalendarEvent {
  /// When Popcue shows the occurrence, soonest first.
  package func reminders(under settings: CalendarSettings, in zone: Zone) -> [Instant] {
    guard settings.reminds else { return [] }
    var added: [Instant] = []
    if times.kind == .task {
      let morning = WallTime(day: zone.wallTime(at: times.start).day, time: Vocabulary.morning)
      added = [times.isAllDay ? zone.instants(at: morning).first : times.start]
    } else if !times.isAllDay {
      let leads = hasAlarms ? [] : settings.leads ?? [CalendarSettings.usualLead]
      added = leads.map { zone.date(-$0, after: times.start) } + (meeting == nil ? [] : [times.start])
    }
    return Set(alarms + added.filter { date in acknowledged.map { date > $0 } ?? true }).sorted()
  }

  /// The occurrence as callers get it: with the name of its calendar, and its reminders.
  package func described(by source: CalendarSource, in zone: Zone) -> CalendarEvent {
    guard let own = source.calendars.first(where: { $0.id == calendar }) else { return self }
    var event = self
    event.calendarName = source.name(of: own)
    event.reminders = reminders(under: source.settings(of: own), in: zone)
    return event
  }

  /// The occurrence for somebody in another zone, for whom whole days start at another moment.
  package func moved(from old: Zone, to new: Zone) -> CalendarEvent {
    guard times.isAllDay else { return self }
    var event = self
    event.times.start = new.instants(at: old.wallTime(at: times.start)).first
    event.times.end = new.instants(at: old.wallTime(at: times.end)).first
    return event
  }

  /// The request that reminds of an occurrence that has been ``described(by:in:)``.
  package func request(under settings: CalendarSettings) -> Request {
    var request = Request()
    request.key = Key(app: settings.app ?? Key.defaultApp, id: id)
    request.content.title = untranslated { headline }
    request.content.body = location
    request.content.sound = Sound()
    request.schedule.trigger = .date(times.start)
    request.schedule.nag = settings.nag
    request.actions = buttons
    request.event = .with {
      $0.calendarName = calendarName
      $0.times = times
      $0.reminders = reminders
    }
    return request
  }

  private var buttons: [Action] {
    var confirm = item == nil ? Action(id: "ok", doneTitle: "OK") : Action(id: "done", doneTitle: "Done")
    confirm.completesTask = item != nil
    var buttons = [confirm, Action(id: "snooze", snoozingFor: Settings.usualSnooze)]
    if times.kind == .event, !times.isAllDay {
      var untilStart = Action(id: "until-start", title: "Until it starts")
      untilStart.snoozeEnd = times.start
      buttons.append(untilStart)
    }
    for index in buttons.indices { buttons[index].isStock = true }
    guard let meeting else { return buttons }
    var join = Action(id: "join", title: MeetingService.joinLabel(for: meeting))
    join.target = meeting
    // A passer-by at a locked screen must not be able to switch on the person's camera and microphone.
    join.requiresUnlock = true
    return [join] + buttons
  }
}

extension Zone {
  /// The range that is laid out at `now`. It reaches a day beyond five weeks, since it moves on only once a day.
  package func calendarWindow(at now: Instant) -> Range<Instant> {
    startOfDay(-1, from: now)..<startOfDay(2, from: now) + Limits.calendarWindow
  }

  /// The midnight at which the day of `date` starts, or the day that is `offset` days later.
  package func startOfDay(_ offset: Int = 0, from date: Instant) -> Instant {
    instants(at: WallTime(day: wallTime(at: date).day + offset, time: 0)).first
  }
}
