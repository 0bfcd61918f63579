import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime

// The objects that `--json` prints. Their keys are a promise: add to them, never rename.

extension Request {
  var jsonMembers: OptionalFields {
    let content = content
    return [
      "id": key.id, "app": key.app, "title": content.title, "body": content.body,
      "subtitle": content.subtitle.nonEmpty, "category": content.category.nonEmpty,
      "thread": content.thread.nonEmpty, "progress": content.progress, "badge": content.badge,
      "info": content.userInfo.nonEmpty.flatMap { try? Value(json: $0.utf8) },
      "actions": actions.isEmpty ? nil : actions, "on": commands.isEmpty ? nil : commands,
      "attachments": content.attachments.isEmpty ? nil : content.attachments.map(\.path),
      "nag": schedule.nag?.spelling(), "before": schedule.warningSpellings, "synced": origin?.file,
      "calendar": event?.calendarName, "list": list.nonEmpty, "alarm": content.isAlarm ? true : nil,
      "phone": goesToPhone ? true : nil, "wake": schedule.wakes ? true : nil,
      "after-done": schedule.countsFromDone ? true : nil, "cycle": schedule.trigger.cycle?.spelling,
      "except-calendar": schedule.exceptedCalendars.isEmpty ? nil : schedule.exceptedCalendars,
    ]
  }
}

extension Pending {
  func jsonView(in zone: Zone) -> Value { Value.object(request.jsonMembers).adding(jsonMembers(in: zone)) }

  /// Those beyond its request's.
  func jsonMembers(in zone: Zone) -> OptionalFields {
    let schedule = request.schedule
    let cycle = slot == .main ? schedule.trigger.cycle : nil
    let holidays = holidays.map { Value.object(["from": zone.json($0.from), "until": zone.json($0.until)]) }
    return [
      "next": due.map(zone.json) ?? Value.null,
      "every": slot == .main && schedule.repeats ? schedule.trigger.ruleSpelling : nil,
      "tz": schedule.zone, "near": schedule.trigger.region, "paused": pausedAt == nil ? nil : true,
      "paused-until": pausedUntil.map(zone.json), "follow-up": slot == .main ? nil : slot,
      "next-after-pause": pausedAt == nil
        ? nil : dateAfterPause(TimeContext(now: SystemClock.now, zone: zone)).map(zone.json),
      "holidays": holidays.isEmpty ? nil : holidays, "left": timeLeftInPause,
      "step": cycle?.step(at: firedCount)?.name, "round": cycle?.round(at: firedCount),
    ]
  }
}

extension Showing {
  func jsonView(in zone: Zone) -> Value { Value.object(request.jsonMembers).adding(jsonMembers(in: zone)) }

  /// Those beyond its request's.
  func jsonMembers(in zone: Zone) -> OptionalFields {
    [
      "at": zone.json(date), "due": zone.json(due), "next": Value.null, "state": listedState.rawValue,
      "ringing": ringEnd == nil ? nil : true, "warning-of": request.isWarning ? request.occurrence.map(zone.json) : nil,
    ]
  }
}

extension HistoryEntry {
  func jsonView(in zone: Zone) -> Value { .object(jsonMembers(in: zone)) }

  func jsonMembers(in zone: Zone) -> OptionalFields {
    [
      "id": key.id, "app": key.app, "title": title, "body": body, "outcome": outcome,
      "at": zone.json(date), "due": due.map(zone.json), "action": answer?.name, "text": text,
      "reason": reason.nonEmpty, "count": count, "expired": hasExpired ? true : nil,
      "command": command, "label": label.nonEmpty, "missed": isMissed ? true : nil,
      "cleared": isCleared ? true : nil, "early": isDoneEarly ? true : nil, "occurrence": zone.json(listedDate),
      "first-due": firstDue.map(zone.json), "from-phone": isFromPhone ? true : nil,
    ]
  }
}

extension Zone {
  fileprivate func json(_ date: Instant) -> Value { .text(rfc3339(date)) }
}
