internal import PopcueBasics

extension Request {
  /// Checks all that can be checked without the store. Both ends do, so that nothing huge reaches the bus.
  package func validate() throws {
    let content = content
    try Limits.check(identifier: key.app, "app id")
    try Limits.check(exact: key.id.text, "id", bytes: Limits.identifierBytes)
    try Limits.check(exact: nonce, "nonce", bytes: 64)
    guard !content.isEmpty || isSilentPush else {
      throw Failure(.noContent, "the notification is empty: give it a title or a body")
    }
    try content.validate()
    try Limits.check(exact: link ?? "", "address to open", bytes: Limits.bodyBytes)
    try schedule.validate()
    try actions.validate()
    try origin?.validate()
    try Limits.check(count: commands.count, "commands", atMost: 2 * Limits.actions + 2)
    for (answer, command) in commands {
      try Limits.check(identifier: answer, "name of a command's answer")
      try Limits.check(exact: command, "command", bytes: Limits.bodyBytes)
    }
    try Limits.check(exact: workingFolder, "folder's path", bytes: Limits.titleBytes)
    try Limits.check(exact: searchPath, "PATH", bytes: Limits.bodyBytes)
  }
}

extension Content {
  fileprivate func validate() throws {
    try Limits.check(title, "title", bytes: Limits.titleBytes)
    try Limits.check(subtitle, "subtitle", bytes: Limits.titleBytes)
    try Limits.check(body, "body", bytes: Limits.bodyBytes)
    try Limits.check(summaryArgument, "summary argument", bytes: Limits.titleBytes)
    try Limits.check(defaultActionTitle, "default action's label", bytes: Limits.identifierBytes)
    try Limits.check(exact: icon, "icon's name", bytes: Limits.titleBytes)
    let identifiers = [
      ("category id", category.text), ("thread id", thread.text), ("launch image's name", launchImage),
      ("target content id", targetContent ?? ""), ("filter criteria", filterCriteria ?? ""),
      ("sound's name", sound?.name ?? ""),
    ]
    for (name, text) in identifiers { try Limits.check(exact: text, name, bytes: Limits.identifierBytes) }
    try require((0...100).contains(progress ?? 0), "progress must be from 0 to 100, not \(progress ?? 0)")
    try require((0...Limits.largestBadge).contains(badge ?? 0), "the badge must be from 0 to \(Limits.largestBadge)")
    try require(
      (0...Limits.largestBadge).contains(summaryArgumentCount),
      "the summary argument count must be from 0 to \(Limits.largestBadge)")
    try require(expiry ?? .zero >= .zero, "the expiry is negative")
    try require(relevance.isFinite, "the relevance score is not a number")
    try require((0...1).contains(sound?.volume ?? 1), "the volume must be from 0 to 1")
    try Limits.check(count: hints.count, "hints", atMost: Limits.hints)
    for hint in hints { try hint.validate() }
    try verbatim?.validate()
    try validateFiles()
    try validateUserInfo()
  }

  private func validateFiles() throws {
    try Limits.check(count: attachments.count, "attachments", atMost: Limits.attachments)
    for attachment in attachments {
      try Limits.check(exact: attachment.id, "attachment's id", bytes: Limits.identifierBytes)
      try Limits.check(exact: attachment.uniformType, "attachment's type", bytes: Limits.identifierBytes)
    }
    for (path, _) in files {
      try Limits.check(exact: path, "file's path", bytes: Limits.titleBytes)
      try require(path.isAbsolutePath, "the path \(path.quoted) is not absolute")
    }
  }

  private func validateUserInfo() throws {
    guard !userInfo.isEmpty else { return }
    try Limits.check(userInfo, "user info", bytes: Limits.userInfoBytes)
    let info: Value
    do { info = try Value(json: userInfo.utf8, within: UserInfo.jsonLimit) } catch let failure as Failure
      where failure.code == .invalid
    {
      throw failure.at("the user info")
    }
    try require(info.fields != nil, "the user info must be a JSON object")
    try UserInfo.checkDepth(of: info)
  }
}

extension Hint {
  fileprivate func validate() throws {
    try Limits.check(identifier: name, "hint's name")
    try Limits.check(text, "hint's value", bytes: Limits.titleBytes)
    let isReadable =
      switch kind {
      case .boolean: flag != nil
      case .int: Int32(text) != nil
      case .double: Double(text)?.isFinite == true
      case .byte: UInt8(text) != nil
      case .string, .variant: true
      }
    try require(isReadable, "hint \(name.quoted): \(text.quoted) is not a valid \(kind.rawValue)")
  }
}

extension Schedule {
  package func validate() throws {
    switch trigger {
    case .now, .push, .date:
      try require(!repeats, "only an interval, a calendar rule or a region can repeat")
    case .interval(let span):
      try require(span > .zero, "the interval must be greater than 0")
      if repeats, span < Limits.shortestRepeat { throw Failure(.overLimit, "a repeat must be at least 1 s apart") }
    case .calendar(let rule):
      try rule.validate()
    case .region(let region):
      try require(abs(region.latitude) <= 90, "the latitude must be from -90 to 90, not \(region.latitude)")
      try require(abs(region.longitude) <= 180, "the longitude must be from -180 to 180, not \(region.longitude)")
      try require(region.radius > 0 && region.radius <= 1e7, "the radius must be above 0 and at most 10,000 km")
      try require(region.firesOnEntry || region.firesOnExit, "the region fires neither on entry nor on exit")
      try Limits.check(exact: region.id, "region's id", bytes: Limits.identifierBytes)
    }
    if let zone { try Limits.check(identifier: zone, "time zone") }
    try require(times ?? 1 > 0, "the number of times must be at least 1")
    try require(lateLimit ?? .zero >= .zero, "the lateness limit is negative")
    if let nag, nag < Limits.shortestRepeat { throw Failure(.overLimit, "nags must be at least 1 s apart") }
    try Limits.check(count: warnings.count, "early warnings", atMost: Limits.warnings)
    try require(
      warnings.allSatisfy { $0.roughly > .zero }, "an early warning must come before its date, by more than 0")
    try require(
      warnings.isEmpty || (!trigger.isImmediate && trigger.region == nil), "an early warning needs a date to warn of")
  }
}

extension [Action] {
  package func validate() throws {
    try Limits.check(count: count, "actions", atMost: Limits.actions)
    for (index, action) in enumerated() {
      try Limits.check(identifier: action.id, "action's id")
      try require(!self[..<index].contains { $0.id == action.id }, "two actions have the id \(action.id.quoted)")
      for label in [action.title, action.textButtonTitle, action.textPlaceholder, action.icon] {
        try Limits.check(label, "action's label", bytes: Limits.identifierBytes)
      }
      try Limits.check(exact: action.target, "address to open", bytes: Limits.bodyBytes)
      try Limits.check(exact: action.copiedText ?? "", "text to copy", bytes: Limits.bodyBytes)
      try action.webRequest?.validate()
      try require(action.snooze.map { $0 > .zero } ?? true, "a snooze must be longer than 0")
    }
  }
}

extension Category {
  package func validate() throws {
    try Limits.check(identifier: id, "category id")
    try actions.validate()
    try Limits.check(intents.joined(separator: ","), "intent identifiers", bytes: Limits.titleBytes)
    try Limits.check(hiddenPlaceholder, "placeholder", bytes: Limits.titleBytes)
    try Limits.check(summaryFormat, "summary format", bytes: Limits.titleBytes)
  }
}
