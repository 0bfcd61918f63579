import PopcueBasics
import PopcueModel
import PopcueTime

// The objects that `--json` prints. Their keys are a promise: add to them, never rename.

extension Request {
  var jsonMembers: JSONObject.Members {
    let content = content
    return [
      "id": key.id.value, "app": key.app.value, "title": content.title.value, "body": content.body.value,
      "subtitle": content.subtitle.nonEmpty?.value, "category": content.category.nonEmpty?.value,
      "thread": content.thread.nonEmpty?.value, "progress": content.progress?.value, "badge": content.badge?.value,
      "info": content.userInfo.nonEmpty.flatMap { try? Value(json: $0.utf8) },
      "actions": actions.isEmpty ? nil : actions.value, "on": commands.isEmpty ? nil : commands.value,
      "attachments": content.attachments.isEmpty ? nil : content.attachments.map(\.path).value,
      "nag": schedule.nag?.spelling().value, "before": schedule.warningSpellings?.value, "synced": origin?.file.value,
    ]
  }
}

extension Pending {
  func jsonView(in zone: Zone) -> JSONObject { JSONObject(request.jsonMembers).adding(jsonMembers(in: zone)) }

  /// Those beyond its request's.
  func jsonMembers(in zone: Zone) -> JSONObject.Members {
    let schedule = request.schedule
    return [
      "next": due.map(zone.json) ?? .null,
      "every": slot == .main && schedule.repeats ? schedule.trigger.ruleSpelling?.value : nil,
      "tz": schedule.zone?.value, "near": schedule.trigger.region?.value, "paused": pausedAt == nil ? nil : .bool(true),
      "paused-until": pausedUntil.map(zone.json), "follow-up": slot == .main ? nil : slot.value,
    ]
  }
}

extension Showing {
  func jsonView(in zone: Zone) -> JSONObject { JSONObject(request.jsonMembers).adding(jsonMembers(in: zone)) }

  /// Those beyond its request's.
  func jsonMembers(in zone: Zone) -> JSONObject.Members {
    [
      "at": zone.json(date), "due": zone.json(due), "next": .null, "state": stateInWords.value,
      "warning-of": request.isWarning ? request.occurrence.map(zone.json) : nil,
    ]
  }
}

extension HistoryEntry {
  func jsonView(in zone: Zone) -> JSONObject {
    JSONObject([
      "id": key.id.value, "app": key.app.value, "title": title.value, "body": body.value, "outcome": outcome.value,
      "at": zone.json(date), "due": due.map(zone.json), "action": answer?.name.value, "text": text?.value,
      "reason": reason.nonEmpty?.value, "count": count.value, "expired": hasExpired ? .bool(true) : nil,
      "command": command?.value, "label": label.nonEmpty?.value, "missed": isMissed ? .bool(true) : nil,
      "occurrence": zone.json(listedDate), "first-due": firstDue.map(zone.json),
    ])
  }
}

extension Zone {
  fileprivate func json(_ date: Instant) -> Value { .text(rfc3339(date)) }
}
