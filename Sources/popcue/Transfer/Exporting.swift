import FoundationEssentials
import PopcueModel
import PopcueSystem
import PopcueTime
import PopcueWire

// `export`.
extension Context {
  func export() throws -> ExitStatus {
    let time = TimeContext(now: SystemClock.now)
    for var app in try client.call(Interface.listApps, Query(app: options[.app])).items.map(\.app) {
      app.badgeCount = 0
      app.asked = []
      if app != .with({ $0.id = app.id }) { try Output.print(json: app.value.adding(["kind": "app"])) }
      let categories = try client.all(Interface.listCategories, Query(app: app.id))
      if !categories.isEmpty {
        try Output.print(json: .object(["kind": "categories", "app": app.id, "categories": categories]))
      }
    }
    // A repeat that fires during the export comes round again on a later page.
    var seen: Set<Key> = []
    var followUps: [Value] = []
    try client.each(Interface.listPending, Query(app: options[.app])) { pending in
      if pending.slot != .main { return followUps.append(try pending.exported(time)) }
      if seen.insert(pending.key).inserted { try Output.print(json: pending.exported(time)) }
    }
    // These come last, because importing a request replaces the follow-ups of its id.
    for line in followUps { try Output.print(json: line) }
    say("exported \((seen.count + followUps.count).counting("request"))")
    return .done
  }
}

extension Pending {
  /// A line that reads as one a person would write, as far as the options can say it, and loses nothing.
  func exported(_ time: TimeContext) throws -> Value {
    var copy = self
    copy.mark = 0
    copy.request.nonce = ""
    copy.request.fileFolder = nil
    copy.request.created = nil
    copy.request.isAwaited = false
    var files: [String: String] = [:]
    try copy.request.content.relocateFiles { path, limit in
      let name = "/\(files.count + 1)/\(path.lastPathPiece)"
      files[name] = Data(try OpenFile(regular: path, limit: limit).readAll(limit: limit)).base64EncodedString()
      return name
    }
    let schedule = request.schedule
    let content = request.content
    let timing = spelledTiming(time)
    if timing != nil {
      copy.request.schedule.trigger = .now
      copy.request.schedule.repeats = false
    }
    copy.request.content.userInfo = ""
    let date = { (instant: Instant?) in instant.map { time.zone.rfc3339($0, isExact: true) } }
    return try copy.value.adding([
      "files": files.isEmpty ? nil : files, "info": content.userInfo.nonEmpty.map { try Value(json: $0.utf8) },
      "next": date(due), "next-before-pause": date(dueBeforePause), "paused-at": date(pausedAt),
      "from": date(schedule.from), "until": date(schedule.until), "late": schedule.lateLimit?.spelling(),
      "nag": schedule.nag?.spelling(), "expire": content.expiry?.spelling(),
    ]).adding(timing.map { [$0.key: $0.spelling] } ?? [:])
  }

  /// `nil` if no spelling parses back to exactly this trigger.
  private func spelledTiming(_ time: TimeContext) -> (key: String, spelling: String)? {
    let schedule = request.schedule
    switch schedule.trigger {
    case .now, .push, .region: return nil
    case .interval(let span): return (schedule.repeats ? "every" : "in", span.spelling(usingDays: false))
    case .date(let date): return ("at", time.zone.rfc3339(date, isExact: true))
    case .calendar where schedule.repeats:
      let spelling = schedule.trigger.ruleSpelling ?? ""
      return (try? Trigger(rule: spelling, start: time.now, zone: time.zone)) == schedule.trigger
        ? ("every", spelling) : nil
    case .calendar(let rule):
      let date = CivilDate(year: rule.year ?? 0, month: rule.months.first ?? 0, day: rule.days.first ?? 0)
      guard date.exists, let second = rule.times.first, case let wall = WallTime(day: date.dayNumber, time: second)
      else {
        return nil
      }
      return Moment.wall(wall).trigger == schedule.trigger ? ("at", wall.iso) : nil
    }
  }
}
