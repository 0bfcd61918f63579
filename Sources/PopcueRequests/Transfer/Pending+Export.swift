internal import FoundationEssentials
internal import PopcueModel
internal import PopcueSystem
internal import PopcueTime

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
