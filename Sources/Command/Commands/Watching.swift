import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueTime
import PopcueWire

// `watch`.
extension Context {
  func watch() throws -> ExitStatus {
    let zone = Zone.local
    let rules = [Interface.changed.matchRule] + (options.has(.all) ? [Interface.rescheduled.matchRule] : [])
    let subscription = try client.subscribe(to: rules)
    say(tr("watching; Ctrl-C ends it"))
    while true {
      for event in try subscription.next() {
        if let entry = event.payload(of: Interface.changed), isWatched(entry.key) {
          try Output.print(
            json: entry.jsonView(in: zone).adding(["event": entry.hasExpired ? "expired" : entry.outcome.rawValue]
            ))
        }
        if let changes = event.payload(of: Interface.rescheduled) { try print(changes, in: zone) }
      }
    }
  }

  private func print(_ batch: ScheduleChanges, in zone: Zone) throws {
    guard !batch.changes.isEmpty else {
      return try Output.print(json: .object(["event": "rescheduled", "count": batch.count]))
    }
    for change in batch.changes where isWatched(change.key) {
      try Output.print(json: change.value.adding(["next": change.due.map(zone.rfc3339).value]))
    }
  }

  private func isWatched(_ key: Key) -> Bool {
    options.app == nil || options.app == key.app
  }
}
