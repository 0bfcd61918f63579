package import PopcueModel
package import PopcuePopup

// Turning the server's signals, and answers given elsewhere, into responses.
extension Scheduler {
  private enum CloseReason: Int {
    case expired = 1
    case dismissed = 2
  }

  /// A signal from the current server. The first outcome wins: its popup is forgotten, and later signals match nothing.
  package func serverSignalled(_ signal: ServerSignal, popup: Int) throws {
    guard memory.server != nil, var showing = try records.showing(popup: popup) else { return }
    let token = memory.activationTokens[popup]
    switch signal {
    case .activationToken(let token):
      memory.activationTokens[popup] = token
    case .actionInvoked(let key):
      guard let answer = showing.buttons[key] else { return }
      try clicked(answer, on: showing, text: nil, token: token)
    case .replied(let text):
      guard let answer = showing.buttons[Popup.replyKey] else { return }
      try clicked(answer, on: showing, text: text.shortened(toBytes: Limits.bodyBytes), token: token)
    case .closed(let reason):
      (showing.popup, memory.activationTokens[popup], memory.lastClosing) = (nil, nil, now)
      try closed(showing, for: CloseReason(rawValue: reason))
    }
  }

  package func respond(_ remoteAnswer: RemoteAnswer) throws {
    guard let showing = try records.showing(remoteAnswer.key), remoteAnswer.serial ?? showing.serial == showing.serial
    else {
      let isPending = try !records.pending(remoteAnswer.key).isEmpty
      guard isPending else { throw Failure.unknown(remoteAnswer.key, as: "that awaits an answer has the id") }
      throw Failure(.unknownID, "\(remoteAnswer.key.id.quoted) is scheduled, but nothing of it awaits an answer now")
    }
    try Limits.check(remoteAnswer.text ?? "", "reply", bytes: Limits.bodyBytes)
    let actions = try actions(of: showing.request)
    let choices = try actions.map { Answer(.action, id: $0.id) } + builtInAnswers(to: showing)
    guard let answer = choices.first(where: { $0.name == remoteAnswer.name && remoteAnswer.kind ?? $0.kind == $0.kind })
    else {
      let names = choices.map(\.name)
      throw Failure(
        .invalid,
        "\(remoteAnswer.key.id.quoted) has no action \(remoteAnswer.name.quoted).\(remoteAnswer.name.suggestion(from: names)) "
          + "It takes: \(names.joined(separator: ", "))")
    }
    let action = actions.first { answer == Answer(.action, id: $0.id) }
    if action?.requiresUnlock == true, memory.isLocked {
      throw Failure(.notAllowed, "\(remoteAnswer.name.quoted) needs the screen to be unlocked")
    }
    try require(remoteAnswer.text == nil || action?.takesText == true, "\(remoteAnswer.name.quoted) takes no text")
    let text = action?.takesText == true ? remoteAnswer.text ?? "" : nil
    try act(on: answer, to: showing, action: action, text: text, token: remoteAnswer.activationToken)
  }

  /// The full view has closed, or could not be opened.
  package func viewClosed(serial: Int) throws {
    guard let showing = try records.showing(serial: serial), showing.phase == .listed else { return }
    try bringBack(showing)
    try arrangeThread(of: showing)
  }

  func actions(of request: Request) throws -> [Action] {
    request.actions(with: try category(of: request))
  }

  func category(of request: Request) throws -> Category? {
    try request.content.category.nonEmpty.flatMap { try records.category($0, app: request.key.app) }
  }

  private func builtInAnswers(to showing: Showing) throws -> [Answer] {
    let rights = try rights(of: showing)
    return (showing.request.isQuestion ? [] : [Answer(.default)]) + [Answer(.dismiss)]
      + (rights.isProvisional ? [Answer(.keep), Answer(.turnOff)] : [])
      + (rights.linksToSettings ? [Answer(.settings)] : [])
  }

  private func closed(_ showing: Showing, for reason: CloseReason?) throws {
    let request = showing.request
    let isEviction = reason == .expired && memory.server?.traits.popupsPerApp != nil && !request.content.isTransient
    // An unfinished progress popup does not expire, so that reason can only be a close button that misreports.
    if let value = request.content.progress,
      reason == .dismissed || (reason == .expired && request.content.expiry == nil && !isEviction)
    {
      memory.closedProgress[request.key] = (value, now)
    }
    if reason == .dismissed { return try act(on: Answer(.dismiss), to: showing, action: nil, text: nil, token: nil) }
    guard isEviction, try matters(showing) else { return try expire(showing) }
    var showing = showing
    (showing.phase, showing.heldUntil) = (.evicted, nil)
    try records.save(showing)
  }

  /// Servers close a popup on any click, so one that settles nothing has to be put back or opened in full.
  private func clicked(_ answer: Answer, on showing: Showing, text: String?, token: String?) throws {
    let actions = try actions(of: showing.request)
    let action = actions.first { answer == Answer(.action, id: $0.id) }
    if action?.requiresUnlock == true, memory.isLocked { return try bringBack(showing) }
    let hidesButtons = memory.server?.traits.buttonLimit == 0 && !actions.isEmpty
    let isUnanswered =
      answer.kind == .view || (action?.takesText == true && text == nil)
      || (answer.kind == .default && (showing.request.isQuestion || (hidesButtons && environment.hasWindows)))
    guard isUnanswered else { return try act(on: answer, to: showing, action: action, text: text, token: token) }
    guard environment.hasWindows, !memory.isLocked else { return try bringBack(showing) }
    try moveToList(showing)
    effects.append(.openView(showing.key, serial: showing.serial, activationToken: token))
  }

  private func act(on answer: Answer, to showing: Showing, action: Action?, text: String?, token: String?) throws {
    switch answer.kind {
    case .action where showing.request.isQuestion && action?.target.isEmpty == false:
      // Looking something up does not answer a question.
      effects.append(.open(target: action?.target ?? "", activationToken: token))
      try bringBack(showing)
    case .default, .dismiss, .action:
      try conclude(showing, with: answer, action: action, text: text, token: token, tellsApp: true)
    case .attachment:
      let attachments = showing.request.content.attachments
      if let index = Int(answer.id), attachments.indices.contains(index) {
        effects.append(.open(target: attachments[index].path, activationToken: token))
      }
      if try matters(showing) { try bringBack(showing) } else { try moveToList(showing) }
    case .settings:
      try moveToList(showing)
      try keepResponse(to: showing, app: showing.key.app, answer: answer, text: nil, token: token, isForeground: true)
    case .keep, .turnOff:
      try moveToList(showing)
      try configure(
        .with { ($0.app, $0.authorization) = (showing.key.app, answer.kind == .keep ? .authorized : .denied) })
    case .view, .quickAction:
      break
    }
  }

  private func moveToList(_ showing: Showing) throws {
    var showing = showing
    closePopup(of: &showing)
    (showing.phase, showing.heldUntil) = (.listed, nil)
    try records.save(showing)
    try arrangeThread(of: showing)
  }

  /// Gives a showing its one response.
  func conclude(_ showing: Showing, with answer: Answer, action: Action?, text: String?, token: String?, tellsApp: Bool)
    throws
  {
    let request = showing.request
    let script = request.commands[answer.name]
    if showing.purpose == .authorization, answer.kind == .action {
      try promptAnswered(about: showing.subject, with: answer)
    }
    try remove(showing)
    try amendEntry(showing.serial) { entry in
      (entry.outcome, entry.reason, entry.answer, entry.text) = (.answered, "", answer, text)
      (entry.hasExpired, entry.command) = (false, script == nil ? nil : .running)
      entry.willReturn = action?.snooze != nil || (answer.kind == .dismiss && request.schedule.nag != nil)
    }
    if answer.kind != .dismiss { try stopNagging(request.key) }
    if let span = action?.snooze { try scheduleFollowUp(.snooze, of: request, at: now + span) }
    if let target = action?.target.nonEmpty { effects.append(.open(target: target, activationToken: token)) }
    if let script {
      var variables = [
        "POPCUE_ID": request.key.id, "POPCUE_APP": request.key.app, "POPCUE_ACTION": answer.name,
        "POPCUE_TEXT": text ?? "",
      ]
      variables["PATH"] = request.searchPath.nonEmpty
      effects.append(
        .run(
          Command(
            serial: showing.serial, script: script, folder: request.workingFolder, variables: variables,
            activationToken: token)))
    }
    if showing.purpose == .summary, answer.kind == .default { try showOverdue(of: request.key.app, token: token) }
    guard tellsApp, showing.purpose == nil,
      try request.needsAuthorization || records.app(request.key.app).takesResponses,
      try answer.kind != .dismiss || category(of: request)?.reportsDismissal == true
    else { return }
    let isForeground = answer.kind == .default || action?.isForeground == true
    try keepResponse(
      to: showing, app: request.key.app, answer: answer, text: text, token: token, isForeground: isForeground)
  }

  package func commandEnded(serial: Int, problem: String?) throws {
    try amendEntry(serial) { entry in
      entry.command = problem == nil ? .succeeded : .failed
      entry.reason = problem.map { "its command \($0)" } ?? ""
    }
    guard let problem, let entry = try records.entry(serial: serial) else { return }
    try tellUser(
      "The command for “\(entry.title.shortened(toBytes: 80))” failed", "It \(problem)", id: "failure:\(serial)")
  }

  /// Shows a notice of Popcue's own.
  package func tellUser(_ title: String, _ body: String, id: String) throws {
    var request = Request()
    request.key.id = id
    (request.content.title, request.content.body, request.content.icon) = (title, body, "dialog-warning")
    try deliver(request, due: now, purpose: .notice)
  }
}
