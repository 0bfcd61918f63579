internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Turns the server's signals, and answers given elsewhere, into each showing's one response.
struct Answers {
  /// What a person chose, with all that came with it.
  private struct Choice {
    var answer: Answer
    var action: Action?
    var text: String?
    var token: String?
    /// For a snooze by id.
    var snoozeEnd: Expiry?
    /// By a content extension.
    var isHandled = false

    var snooze: Expiry? { snoozeEnd ?? action?.snooze.map { .after($0) } }
  }

  private static let expiryReason = 1
  private static let undefinedReason = 4

  let store: any ShowingReader
  let mover: ShowingMover
  let showings: Showings
  let apps: AppRegistry
  let history: HistoryLog
  let server: ServerSession
  let spotlight: Spotlight
  let closedReminders: ClosedReminders
  let extensions: ExtensionRegistry
  let environment: any HostEnvironment
  let turn: Turn

  /// The first outcome wins: its popup is forgotten, and later signals match nothing.
  func signalled(_ signal: ServerSignal, on showing: Showing, token: String?) throws {
    switch signal {
    case .activationToken:
      break
    case .actionInvoked(let key):
      guard let answer = showing.buttons[key] else { return }
      try clicked(Choice(answer: answer, token: token), on: showing)
    case .replied(let text):
      guard let answer = showing.buttons[Popup.replyKey] else { return }
      try clicked(Choice(answer: answer, text: text.shortened(toBytes: Limits.bodyBytes), token: token), on: showing)
    case .closed(let reason):
      try closed(showing, for: reason)
    }
  }

  func respond(_ given: RemoteAnswer, to showing: Showing) throws {
    try Limits.check(given.text ?? "", "reply", bytes: Limits.bodyBytes)
    let offered = given.offered.map { [$0.inert] } ?? []
    try offered.validate()
    let actions = try apps.actions(of: showing.request) + offered
    let answers = try actions.map { Answer(.action, id: $0.id) } + builtInAnswers(to: showing)
    guard let answer = answers.first(where: { $0.name == given.name && given.kind ?? $0.kind == $0.kind }) else {
      throw Failure.unknownAction(given.name, of: given.key, among: answers.map(\.name))
    }
    let action = actions.first { answer == Answer(.action, id: $0.id) }
    if awaitsUnlock(answer, by: action, on: showing) { throw Failure.needsUnlock(given.name) }
    try require(given.text == nil || action?.takesText == true, "\(given.name.quoted) takes no text")
    let text = action?.takesText == true ? given.text ?? "" : nil
    var choice = Choice(answer: answer, action: action, text: text, token: given.activationToken)
    guard given.isHandled else { return try act(on: choice, for: showing) }
    choice.action = action?.inert
    choice.isHandled = true
    try conclude(showing, with: choice)
  }

  /// A snooze by id, of which the app is not told.
  func snooze(_ showing: Showing, _ end: Expiry) throws {
    try conclude(showing, with: Choice(answer: Answer(.action, id: "snooze"), snoozeEnd: end))
  }

  /// The full view has closed, or could not be opened.
  func viewClosed(serial: Int) throws {
    guard let showing = try store.showing(serial: serial), showing.life.stage == .listed else { return }
    try mover.bringBack(showing)
  }

  private func builtInAnswers(to showing: Showing) throws -> [Answer] {
    let rights = try apps.rights(of: showing)
    return (showing.request.isQuestion ? [] : [Answer(.default)]) + [Answer(.dismiss)]
      + (rights.isProvisional ? [Answer(.keep), Answer(.turnOff)] : [])
      + (rights.linksToSettings ? [Answer(.settings)] : [])
  }

  private func closed(_ open: Showing, for reason: Int) throws {
    var showing = open
    showing.life.make(.losePopup)
    let content = showing.request.content
    let isDismissal = reason == server.traits?.dismissalReason
    let isExpiry = reason == Self.expiryReason
    if isExpiry, try spotlight.trialEnded(for: showing) { return }
    if isDismissal, try isStrayClick(on: showing) { return try openInFull(showing, token: nil) }
    if reason == Self.undefinedReason, showing.upkeep == .refreshed {
      // The server has not drawn it, since an app has the full screen.
      showing.isSilent = false
      return try mover.move(showing, .hold(.retry(turn.now + Renewals.refreshPeriod)))
    }
    let isEviction = isExpiry && (server.traits?.popupsPerApp != nil || showing.upkeep == .renewed)
    // An unfinished progress popup does not expire, so that reason can only be a close button that misreports.
    let isMisreported = isExpiry && content.expiry == nil && (!isEviction || content.isTransient)
    if let value = content.progress, isDismissal || isMisreported { showings.progressWasClosed(showing.key, at: value) }
    if isDismissal {
      try act(on: Choice(answer: Answer(.dismiss)), for: showing)
    } else if isEviction {
      try mover.pushOut(showing, expiry: open.life.expiry)
    } else {
      try mover.expire(showing)
    }
  }

  /// On a server that has no close button, a dismissal is a click on the body. It counts as one only where somebody
  /// listens for it, or where the reminder has no button to put it away with.
  private func isStrayClick(on showing: Showing) throws -> Bool {
    let request = showing.request
    return try server.traits?.defaultAction == .button && request.isReminder && !request.isQuestion
      && request.commands[Answer(.dismiss).name] == nil && !apps.hasTakerForClick(on: request)
      && apps.actions(of: request).contains { !$0.isLink }
  }

  /// Servers close a popup on any click, so one that settles nothing has to be put back or opened in full.
  private func clicked(_ click: Choice, on showing: Showing) throws {
    let actions = try apps.actions(of: showing.request)
    var choice = click
    choice.action = actions.first { click.answer == Answer(.action, id: $0.id) }
    let kind = choice.answer.kind
    if awaitsUnlock(choice.answer, by: choice.action, on: showing) { return try mover.bringBack(showing) }
    let isUnanswered =
      try kind == .view || (choice.action?.takesText == true && choice.text == nil)
      || (kind == .default && !isAnsweredByBody(showing, actions: actions))
    try isUnanswered ? openInFull(showing, token: choice.token) : act(on: choice, for: showing)
  }

  private func awaitsUnlock(_ answer: Answer, by action: Action?, on showing: Showing) -> Bool {
    let opensRemoteLink =
      answer.kind == .default && showing.request.link != nil && showing.request.schedule.trigger == .push
    return showings.isLocked && (action?.requiresUnlock == true || opensRemoteLink)
  }

  private func isAnsweredByBody(_ showing: Showing, actions: [Action]) throws -> Bool {
    let request = showing.request
    guard !request.isQuestion, try !request.isReminder || apps.hasTakerForClick(on: request) else { return false }
    guard server.traits?.buttonLimit == 0, environment.hasWindows else { return true }
    // Where no buttons are drawn, the click is the only way to those that were asked for or that end a nag.
    return try !actions.contains { !$0.isStock || request.schedule.nag != nil } && !extensions.hasCard(showing)
  }

  private func openInFull(_ showing: Showing, token: String?) throws {
    guard environment.hasWindows, !showings.isLocked else { return try mover.bringBack(showing) }
    try mover.move(showing, .list(keepingPopup: false))
    turn.perform(.openView(showing.key, serial: showing.serial, activationToken: token))
  }

  private func act(on choice: Choice, for showing: Showing) throws {
    let answer = choice.answer
    switch answer.kind {
    case .action where showing.request.isQuestion && choice.action?.isLink == true:
      // Looking something up does not answer a question.
      turn.perform(.open(target: choice.action?.target ?? "", app: showing.key.app, activationToken: choice.token))
      try mover.bringBack(showing)
    case .default, .dismiss, .action:
      try conclude(showing, with: choice)
      try tellApp(choice, about: showing)
    case .attachment:
      let attachments = showing.request.content.attachments
      if let index = Int(answer.id), attachments.indices.contains(index) {
        turn.perform(.open(target: attachments[index].path, app: showing.key.app, activationToken: choice.token))
      }
      try apps.matters(showing) ? mover.bringBack(showing) : mover.move(showing, .list(keepingPopup: false))
    case .settings:
      try mover.move(showing, .list(keepingPopup: false))
      turn.hand(.keep(Response(answer, to: showing, at: turn.now, activationToken: choice.token)))
    case .keep, .turnOff:
      try mover.move(showing, .list(keepingPopup: false))
      turn.hand(.provisionalDecided(app: showing.key.app, answer.kind == .keep ? .authorized : .denied))
    case .view, .quickAction, .push:
      break
    }
  }

  private func conclude(_ showing: Showing, with choice: Choice) throws {
    let request = showing.request
    let answer = choice.answer
    let task = choice.isHandled ? nil : task(for: choice, on: showing)
    if showing.purpose == .authorization, answer.kind == .action {
      turn.hand(.promptAnswered(app: showing.subject, answer))
    }
    let endsNag = try endsNag(choice, of: request)
    try mover.remove(showing)
    try history.amend(showing.serial) { entry in
      entry.set(.answered)
      entry.answer = answer
      entry.label = choice.action?.title ?? ""
      entry.text = choice.text
      entry.activationToken = request.content.verbatim?.wantsToken == true ? choice.token : nil
      entry.hasExpired = false
      entry.command = task == nil ? nil : .running
      entry.willReturn = choice.snooze != nil || (!endsNag && request.schedule.nag != nil)
    }
    if endsNag { turn.hand(.stopNagging(request.key)) }
    if request.isReminder, !request.isWarning {
      let isKept = try answer.kind == .dismiss && !request.content.isTransient && apps.rights(of: showing).keepsList
      try isKept ? closedReminders.keep(request) : closedReminders.forget(request.key)
    }
    if let end = choice.snooze { turn.hand(.snooze(request, end)) }
    if let target = answer.kind == .default ? request.link : choice.action?.target.nonEmpty {
      turn.perform(.open(target: target, app: request.key.app, activationToken: choice.token))
    }
    if let task { turn.perform(task) }
    if let action = choice.action, action.keepsNotification || action.sendsOrCopies {
      try relist(showing, after: action)
    }
    if showing.purpose == .summary, answer.kind == .default {
      turn.hand(.showSummarized(behind: request.key, activationToken: choice.token))
    }
  }

  /// A showing has one response, so another takes its place in the delivered list.
  private func relist(_ pressed: Showing, after action: Action) throws {
    guard try action.sendsOrCopies || apps.rights(of: pressed).keepsList else { return }
    var showing = Showing(Occurrence(request: pressed.request, due: pressed.due), at: pressed.date)
    showing.isSilent = true
    showing.isOverdue = false
    showing.pressedSerial = action.sendsOrCopies ? pressed.serial : nil
    showing.serial = try history.record(.shown, of: pressed.request, due: pressed.due, because: Cause(.keptAfterButton))
      .serial
    try mover.move(showing, .list(keepingPopup: false))
  }

  /// A button's request or copy has ended. If it has failed, the popup comes back for another try.
  func buttonEnded(serial: Int, hasFailed: Bool) throws {
    guard let entry = try history.entry(serial), var showing = try store.showing(entry.key),
      showing.pressedSerial.take() == serial
    else { return }
    guard !hasFailed else { return try mover.bringBack(showing) }
    let action = try apps.actions(of: showing.request).first { $0.id == entry.answer?.id }
    let stays = try action?.keepsNotification == true && apps.rights(of: showing).keepsList
    try stays ? mover.save(showing) : mover.retire(showing, as: .cancelled, because: Cause(.withdrawn))
  }

  /// A snooze ends it only until the notification is back.
  private func endsNag(_ choice: Choice, of request: Request) throws -> Bool {
    guard try apps.actions(of: request).contains(where: \.isDone) else {
      return choice.answer.kind == .action || (choice.answer.kind == .default && !request.isReminder)
    }
    return choice.action?.isDone == true || choice.snooze != nil
  }

  /// What the choice sets off that can fail, and whose end history records.
  private func task(for choice: Choice, on showing: Showing) -> Effect? {
    command(for: choice, on: showing).map(Effect.run)
      ?? choice.action?.webRequest.map { .request($0, serial: showing.serial) }
      ?? choice.action?.copiedText.map { .copy($0, serial: showing.serial) }
  }

  private func command(for choice: Choice, on showing: Showing) -> Command? {
    let request = showing.request
    guard let script = request.commands[choice.answer.name] else { return nil }
    var variables = [
      "POPCUE_ID": request.key.id, "POPCUE_APP": request.key.app, "POPCUE_ACTION": choice.answer.name,
      "POPCUE_TEXT": choice.text ?? "",
    ]
    variables["PATH"] = request.searchPath.nonEmpty
    return Command(
      serial: showing.serial, script: script, folder: request.workingFolder, variables: variables,
      activationToken: choice.token)
  }

  private func tellApp(_ choice: Choice, about showing: Showing) throws {
    var request = showing.request
    // An app that has never attached is not started for what a waiting caller or the button itself sees to.
    if environment.isAwaited(request.key) || choice.action != choice.action?.inert { request.startsApp = nil }
    guard showing.purpose == nil, !request.isWarning, try request.owesResponse(to: apps.app(request.key.app)),
      try choice.answer.kind != .dismiss || apps.category(of: request)?.reportsDismissal == true
    else { return }
    var response = Response(choice.answer, to: showing, at: turn.now, activationToken: choice.token)
    response.text = choice.text
    response.isForeground = choice.answer.kind == .default || choice.action?.isForeground == true
    turn.hand(.keep(response))
  }
}
