package import PopcueBasics
package import PopcueClient
package import PopcueModel
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// Turns what the service holds into the lines of an import file.
package struct Exporter {
  /// A file that could not be read, and so was left out of its request.
  package struct Omission {
    package let key: Key
    package let reason: Failure
    /// The file no longer exists, so no later export could do better.
    package let isGone: Bool
  }

  private let client: Client
  /// `nil` exports every app.
  private let app: AppID?

  package init(client: Client, app: AppID?) {
    self.client = client
    self.app = app
  }

  /// Passes each line to `write`, and returns the number of requests.
  package func export(to write: (Value) throws -> Void, omit: (Omission) -> Void) throws -> Int {
    try exportApps(to: write)
    let time = TimeContext(now: SystemClock.now)
    if app == nil, case let hours = try client.call(Interface.quiet, QuietChange()).hours, hours != QuietHours() {
      try write(
        hours.value.adding([
          "kind": "quiet", "until": hours.until.map { time.zone.rfc3339($0, isExact: true).value },
        ]))
    }
    // By date, a repeat that fires during the export would come round again. By id, its follow-ups also come after it,
    // as they must: importing a request replaces the follow-ups of its id.
    var query = Query(app: app)
    query.isByID = true
    var count = 0
    try client.each(Interface.listPending, query) { pending in
      // Elsewhere, nothing would keep such a reminder in step with its event.
      guard pending.request.event == nil else { return }
      try write(pending.exported(time) { omit(Omission(key: pending.key, reason: $1, isGone: !Files.exists($0))) })
      count += 1
    }
    return count
  }

  private func exportApps(to write: (Value) throws -> Void) throws {
    for var app in try client.all(Interface.listApps, Query(app: app)).map(\.app) {
      app.badgeCount = 0
      app.asked = []
      if app != .with({ $0.id = app.id }) { try write(app.value.adding(["kind": "app"])) }
      let categories = try client.all(Interface.listCategories, Query(app: app.id))
      if !categories.isEmpty {
        try write(.object(["kind": "categories", "app": app.id, "categories": categories]))
      }
    }
  }
}
