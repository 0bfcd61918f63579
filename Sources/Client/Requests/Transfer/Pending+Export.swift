internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueSystem
internal import PopcueTime

extension Pending {
  private static let exporters = [Option].editable.compactMap { option in
    option.effect?.export.map { (option.name, $0) }
  }

  /// A complete import line. It uses the options' spellings where they are exact, so that a person can edit it.
  ///
  /// A file that cannot be read is left out, and passed to `omit` with the reason.
  func exported(_ time: TimeContext, omit: (_ path: String, Failure) -> Void) throws -> Value {
    var copy = self
    copy.mark = .start
    copy.request.nonce = ""
    copy.request.fileFolder = nil
    copy.request.created = nil
    copy.request.isAwaited = false
    copy.request.dropWithheldButtons()
    let files = copy.request.content.embedFiles(omit: omit)
    let timing = spelledTiming(time)
    if timing != nil {
      copy.request.schedule.trigger = .now
      copy.request.schedule.repeats = false
    }
    copy.request.content.userInfo = ""
    let date = { (instant: Instant?) in instant.map { Value.text(time.zone.rfc3339($0, isExact: true)) } }
    var fields = copy.value.fields ?? [:]
    for (name, export) in Self.exporters where fields[name] != nil {
      if let spelling = try export(request, time.zone) { fields[name] = spelling }
    }
    return Value.fields(fields).adding([
      "info": try request.content.userInfo.nonEmpty.map { try Value(json: $0.utf8) },
      "files": files.isEmpty ? nil : files, "next": date(due), "next-before-pause": date(dueBeforePause),
      "paused-at": date(pausedAt), "paused-until": date(pausedUntil), timing?.key ?? "at": timing?.spelling,
    ])
  }

  /// `nil` if no spelling parses back to exactly this trigger.
  private func spelledTiming(_ time: TimeContext) -> (key: String, spelling: String)? {
    let schedule = request.schedule
    switch schedule.trigger {
    case .now, .push, .region: return nil
    case .cycle(let cycle): return (try? Cycle(spelling: cycle.spelling)) == cycle ? ("cycle", cycle.spelling) : nil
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

extension Content {
  /// Renames each file to a key of the result, which holds its contents in base64.
  fileprivate mutating func embedFiles(omit: (String, Failure) -> Void) -> [String: String] {
    var files: [String: String] = [:]
    var lostName: String?
    relocateFiles { path, limit in
      do {
        let name = "/\(files.count + 1)/\(path.lastPathPiece)"
        files[name] = try Files.bytes(of: path, limit: limit).base64
        return name
      } catch {
        omit(path, Failure(error))
        lostName = path.lastPathPiece
        return ""
      }
    }
    guard let lostName else { return files }
    dropFiles { path, _ in path.isEmpty }
    // An import refuses an empty notification, and one that only sounds would not say what it is about.
    if !isVisible, badge == nil { title = lostName }
    return files
  }
}
