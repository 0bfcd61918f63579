import PopcueModel
import PopcueTime

// The objects that `--json` prints. Their keys are a promise: add to them, never rename.

/// Every key of an object, with `nil` for those that it leaves out.
typealias JSONFields = [String: (any ValueConvertible)?]

extension Request {
  fileprivate func jsonFields(adding more: JSONFields) -> JSONFields {
    let own: JSONFields = [
      "id": key.id, "app": key.app, "title": content.title, "body": content.body, "subtitle": content.subtitle.nonEmpty,
      "category": content.category.nonEmpty, "thread": content.thread.nonEmpty, "progress": content.progress,
      "badge": content.badge, "info": content.userInfo.nonEmpty.flatMap { try? Value(json: $0.utf8) },
      "actions": actions.isEmpty ? nil : actions, "on": commands.isEmpty ? nil : commands,
      "attachments": content.attachments.isEmpty ? nil : content.attachments.map(\.path),
      "nag": schedule.nag?.spelling(), "before": schedule.warningSpellings, "synced": origin?.file,
    ]
    return own.merging(more) { $1 }
  }
}

extension Pending {
  func jsonView(in zone: Zone) -> Value { .object(jsonFields(in: zone)) }

  func jsonFields(in zone: Zone) -> JSONFields {
    let schedule = request.schedule
    return request.jsonFields(adding: [
      "next": due.map(zone.rfc3339).value,
      "every": slot == .main && schedule.repeats ? schedule.trigger.ruleSpelling : nil,
      "tz": schedule.zone, "near": schedule.trigger.region, "paused": pausedAt == nil ? nil : true,
      "paused-until": pausedUntil.map(zone.rfc3339), "follow-up": slot == .main ? nil : slot,
    ])
  }
}

extension Showing {
  func jsonView(in zone: Zone) -> Value { .object(jsonFields(in: zone)) }

  func jsonFields(in zone: Zone) -> JSONFields {
    request.jsonFields(adding: [
      "at": zone.rfc3339(date), "due": zone.rfc3339(due), "next": Value.null, "state": stateInWords,
      "warning-of": request.isWarning ? request.occurrence.map(zone.rfc3339) : nil,
    ])
  }
}

extension HistoryEntry {
  func jsonView(in zone: Zone) -> Value {
    .object([
      "id": key.id, "app": key.app, "title": title, "body": body, "outcome": outcome, "at": zone.rfc3339(date),
      "due": due.map(zone.rfc3339), "action": answer?.name, "text": text, "reason": reason.nonEmpty, "count": count,
      "expired": hasExpired ? true : nil, "command": command, "label": label.nonEmpty, "missed": isMissed ? true : nil,
      "occurrence": zone.rfc3339(listedDate), "first-due": firstDue.map(zone.rfc3339),
    ])
  }
}
