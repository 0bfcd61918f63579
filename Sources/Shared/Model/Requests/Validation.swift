internal import PopcueBasics

extension Request {
  /// Checks all that can be checked without the store. Clients call this as well as the service, so that nothing huge
  /// reaches the bus.
  package func validate() throws {
    let content = content
    try Limits.check(identifier: key.app, tr("the app id"))
    try Limits.check(exact: key.id.text, tr("the id"), bytes: Limits.identifierBytes)
    try Limits.check(exact: nonce, tr("the nonce"), bytes: 64)
    guard !content.isEmpty || isSilentPush else {
      throw Failure(.noContent, tr("the notification is empty: give it a title or a body"))
    }
    try content.validate()
    try Limits.check(exact: link ?? "", tr("the address to open"), bytes: Limits.bodyBytes)
    try Limits.check(exact: list, tr("the list's name"), bytes: Limits.identifierBytes)
    try schedule.validate()
    try actions.validate()
    try origin?.validate()
    try Limits.check(count: commands.count, tr("too many commands"), atMost: 2 * Limits.actions + 2)
    for (answer, command) in commands {
      try Limits.check(identifier: answer, tr("the name of a command's answer"))
      try Limits.check(exact: command, tr("the command"), bytes: Limits.bodyBytes)
    }
    try Limits.check(exact: workingFolder, tr("the folder's path"), bytes: Limits.titleBytes)
    try Limits.check(exact: searchPath, tr("the PATH"), bytes: Limits.bodyBytes)
  }
}

extension Content {
  fileprivate func validate() throws {
    try Limits.check(title, tr("the title"), bytes: Limits.titleBytes)
    try Limits.check(subtitle, tr("the subtitle"), bytes: Limits.titleBytes)
    try Limits.check(body, tr("the body"), bytes: Limits.bodyBytes)
    try Limits.check(summaryArgument, tr("the summary argument"), bytes: Limits.titleBytes)
    try Limits.check(defaultActionTitle, tr("the default action's label"), bytes: Limits.identifierBytes)
    try Limits.check(exact: icon, tr("the icon's name"), bytes: Limits.titleBytes)
    try Limits.check(exact: category.text, tr("the category id"), bytes: Limits.identifierBytes)
    try Limits.check(exact: thread.text, tr("the thread id"), bytes: Limits.identifierBytes)
    try Limits.check(exact: launchImage, tr("the launch image's name"), bytes: Limits.identifierBytes)
    try Limits.check(exact: targetContent ?? "", tr("the target content id"), bytes: Limits.identifierBytes)
    try Limits.check(exact: filterCriteria ?? "", tr("the filter criteria"), bytes: Limits.identifierBytes)
    try Limits.check(exact: sound?.name ?? "", tr("the sound's name"), bytes: Limits.identifierBytes)
    try require((0...100).contains(progress ?? 0), tr("progress must be from 0 to 100, not \(progress ?? 0)"))
    try require(
      (0...Limits.largestBadge).contains(badge ?? 0), tr("the badge must be from 0 to \(Limits.largestBadge)"))
    try require(
      (0...Limits.largestBadge).contains(summaryArgumentCount),
      tr("the summary argument count must be from 0 to \(Limits.largestBadge)"))
    try require(expiry ?? .zero >= .zero, tr("the expiry is negative"))
    try require(relevance.isFinite, tr("the relevance score is not a number"))
    try require((0...1).contains(sound?.volume ?? 1), tr("the volume must be from 0 to 1"))
    try Limits.check(count: hints.count, tr("too many hints"), atMost: Limits.hints)
    for hint in hints { try hint.validate() }
    try verbatim?.validate()
    try validateFiles()
    try validateUserInfo()
  }

  private func validateFiles() throws {
    try Limits.check(count: attachments.count, tr("too many attachments"), atMost: Limits.attachments)
    for attachment in attachments {
      try Limits.check(exact: attachment.id, tr("the attachment's id"), bytes: Limits.identifierBytes)
      try Limits.check(exact: attachment.uniformType, tr("the attachment's type"), bytes: Limits.identifierBytes)
    }
    for (path, _) in files {
      try Limits.check(exact: path, tr("the file's path"), bytes: Limits.titleBytes)
      try require(path.isAbsolutePath, tr("the path \(path.quoted) is not absolute"))
    }
  }

  private func validateUserInfo() throws {
    guard !userInfo.isEmpty else { return }
    try Limits.check(userInfo, tr("the user info"), bytes: Limits.userInfoBytes)
    let info: Value
    do { info = try Value(json: userInfo.utf8, within: UserInfo.jsonLimit) } catch let failure as Failure
      where failure.code == .invalid
    {
      throw failure.at(tr("the user info"))
    }
    try require(info.fields != nil, tr("the user info must be a JSON object"))
    try UserInfo.checkDepth(of: info)
  }
}

extension Hint {
  fileprivate func validate() throws {
    try Limits.check(identifier: name, tr("the hint's name"))
    try Limits.check(text, tr("the hint's value"), bytes: Limits.titleBytes)
    let isReadable =
      switch kind {
      case .boolean: flag != nil
      case .int: Int32(text) != nil
      case .double: Double(text)?.isFinite == true
      case .byte: UInt8(text) != nil
      case .string, .variant: true
      }
    try require(isReadable, tr("hint \(name.quoted): \(text.quoted) is not a valid \(kind.rawValue)"))
  }
}

extension Schedule {
  package func validate() throws {
    switch trigger {
    case .now, .push, .date:
      try require(!repeats, tr("only an interval, a calendar rule or a region can repeat"))
    case .interval(let span):
      try require(span > .zero, tr("the interval must be greater than 0"))
      if repeats, span < Limits.shortestRepeat { throw Failure(.overLimit, tr("a repeat must be at least 1 s apart")) }
    case .calendar(let rule):
      try rule.validate()
    case .cycle(let cycle):
      try require(!repeats, tr("a cycle has rounds, and does not repeat beyond them"))
      try cycle.validate()
    case .region(let region):
      try require(abs(region.latitude) <= 90, tr("the latitude must be from -90 to 90, not \(region.latitude)"))
      try require(abs(region.longitude) <= 180, tr("the longitude must be from -180 to 180, not \(region.longitude)"))
      try require(region.radius > 0 && region.radius <= 1e7, tr("the radius must be above 0 and at most 10,000 km"))
      try require(region.firesOnEntry || region.firesOnExit, tr("the region fires neither on entry nor on exit"))
      try Limits.check(exact: region.id, tr("the region's id"), bytes: Limits.identifierBytes)
    }
    if countsFromDone {
      try require(
        repeats && (trigger.interval != nil || trigger.rule?.period != nil),
        tr("only a repeat with one even period, such as every 5 days or every month, can count from its last Done"))
    }
    if let zone { try Limits.check(identifier: zone, tr("the time zone")) }
    try require(times ?? 1 > 0, tr("the number of times must be at least 1"))
    try require(lateLimit ?? .zero >= .zero, tr("the lateness limit is negative"))
    if let nag, nag < Limits.shortestRepeat { throw Failure(.overLimit, tr("nags must be at least 1 s apart")) }
    try Limits.check(count: warnings.count, tr("too many early warnings"), atMost: Limits.warnings)
    try require(
      warnings.allSatisfy { $0.roughly > .zero }, tr("an early warning must come before its date, by more than 0"))
    try require(
      warnings.isEmpty || (!trigger.isImmediate && trigger.region == nil),
      tr("an early warning needs a date to warn of"))
    try Limits.check(count: exceptedCalendars.count, tr("too many calendars to except"), atMost: Limits.warnings)
    for name in exceptedCalendars { try Limits.check(identifier: name, tr("the calendar's name")) }
  }
}

extension [Action] {
  package func validate() throws {
    try Limits.check(count: count, tr("too many actions"), atMost: Limits.actions)
    for (index, action) in enumerated() {
      try Limits.check(identifier: action.id, tr("the action's id"))
      try require(!self[..<index].contains { $0.id == action.id }, tr("two actions have the id \(action.id.quoted)"))
      for label in [action.title, action.textButtonTitle, action.textPlaceholder, action.icon] {
        try Limits.check(label, tr("the action's label"), bytes: Limits.identifierBytes)
      }
      try Limits.check(exact: action.target, tr("the address to open"), bytes: Limits.bodyBytes)
      try Limits.check(exact: action.copiedText ?? "", tr("the text to copy"), bytes: Limits.bodyBytes)
      try action.webRequest?.validate()
      try require(action.snooze.map { $0 > .zero } ?? true, tr("a snooze must be longer than 0"))
    }
  }
}

extension Category {
  package func validate() throws {
    try Limits.check(identifier: id, tr("the category id"))
    try actions.validate()
    try Limits.check(intents.joined(separator: ","), tr("the intent identifiers"), bytes: Limits.titleBytes)
    try Limits.check(hiddenPlaceholder, tr("the placeholder"), bytes: Limits.titleBytes)
    try Limits.check(summaryFormat, tr("the summary format"), bytes: Limits.titleBytes)
  }
}
