internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Turns the server's signals, and answers given elsewhere, into each showing's one answer and all that follows from
/// it.
struct Answers {
  /// What a person chose, with all that came with it.
  private struct GivenAnswer {
    var answer: Answer
    var action: Action?
    var text: String?
    var token: String?
    /// When the snooze ends, if it was asked for by the request's id and not by a button.
    var snoozeEnd: Expiry?
    /// A content extension has already acted on the answer.
    var isHandled = false
    /// The answer is to another occurrence than the request's latest, whose nag and closed popup it leaves alone.
    var isAside = false
    /// When the button was tapped, if that was on the phone. The machine may have slept since.
    var tapDate: Instant?

    var snooze: Expiry? { snoozeEnd ?? action?.snoozeEnd.map { .at($0) } ?? action?.snooze.map { .after($0) } }

    func isJoining(_ request: Request) -> Bool { request.event != nil && action?.isLink == true }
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
  let timetable: Timetable
  let outbox: ResponseOutbox
  let summaries: Summaries
  let turn: Turn

  /// Acts on a signal about a showing's popup. The first outcome wins: the popup is then forgotten, and later signals
  /// match nothing.
  func signalled(_ signal: ServerSignal, on showing: Showing, token: String?) throws {
    switch signal {
    case .activationToken:
      break
    case .actionInvoked(let key):
      guard let answer = showing.buttons[key] else { return }
      try clicked(GivenAnswer(answer: answer, token: token), on: showing)
    case .replied(let text):
      guard let answer = showing.buttons[Popup.replyKey] else { return }
      try clicked(
        GivenAnswer(answer: answer, text: text.shortened(toBytes: Limits.bodyBytes), token: token), on: showing)
    case .closed(let reason):
      try closed(showing, for: reason)
    }
  }

  /// Checks and acts on an answer that was given somewhere other than the popup.
  func respond(_ remote: RemoteAnswer, to showing: Showing) throws {
    try Limits.check(remote.text ?? "", tr("the reply"), bytes: Limits.bodyBytes)
    let offered = remote.offered.map { [$0.inert] } ?? []
    try offered.validate()
    let actions = try apps.actions(of: showing.request) + offered
    let answers = try actions.map { Answer(.action, id: $0.id) } + builtInAnswers(to: showing)
    guard let answer = answers.first(where: { $0.name == remote.name && remote.kind ?? $0.kind == $0.kind }) else {
      throw Failure.unknownAction(remote.name, of: remote.key, among: answers.map(\.name))
    }
    let action = actions.first { answer == Answer(.action, id: $0.id) }
    if awaitsUnlock(answer, by: action, on: showing) { throw Failure.needsUnlock(remote.name) }
    try require(remote.text == nil || action?.takesText == true, tr("\(remote.name.quoted) takes no text"))
    let text = action?.takesText == true ? remote.text ?? "" : nil
    var given = GivenAnswer(answer: answer, action: action, text: text, token: remote.activationToken)
    guard remote.isHandled else { return try act(on: given, for: showing) }
    given.action = action?.inert
    given.isHandled = true
    try conclude(showing, with: given)
  }

  /// Acts on a button that was tapped on the phone, as on a click. With `isAside`, the showing stands for another
  /// occurrence than the request's latest.
  func tapped(_ id: String, on showing: Showing, at date: Instant, isAside: Bool = false) throws {
    guard var action = try apps.actions(of: showing.request).first(where: { $0.id == id }) else { return }
    // An occurrence that is over does not come back, since its request may have been changed or cancelled.
    if isAside { (action.snooze, action.snoozeEnd) = (nil, nil) }
    try act(
      on: GivenAnswer(answer: Answer(.action, id: id), action: action, isAside: isAside, tapDate: date), for: showing)
  }

  /// Snoozes a showing that was named by its id. The app gets no response.
  func snooze(_ showing: Showing, _ end: Expiry) throws {
    try showing.request.requireUnexpired(at: end.date(from: turn.now))
    try conclude(showing, with: GivenAnswer(answer: Answer(.action, id: "snooze"), snoozeEnd: end))
  }

  /// Answers a showing as its Done button would. A reminder that has no such button is done all the same, but its app
  /// gets no response. With `isAside`, the showing stands for another occurrence than the request's latest.
  func markDone(_ showing: Showing, isAside: Bool = false) throws {
    let own = try apps.actions(of: showing.request).doneButton
    guard own != nil || showing.request.canBeDoneWithoutButton else { throw Failure.cannotBeDone(showing.key) }
    let action = own ?? Action(id: "done", doneTitle: "Done")
    let given = GivenAnswer(answer: Answer(.action, id: action.id), action: action, isAside: isAside)
    if awaitsUnlock(given.answer, by: action, on: showing) { throw Failure.needsUnlock(action.id) }
    try own == nil ? conclude(showing, with: given) : act(on: given, for: showing)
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
      // The server has not drawn the popup, since an app has the full screen.
      showing.isSilent = false
      return try mover.move(showing, .hold(.retry(turn.now + Renewals.refreshPeriod)))
    }
    let isEviction = isExpiry && (server.traits?.popupsPerApp != nil || showing.upkeep == .renewed)
    // An unfinished progress popup does not expire, so a report of expiry can only come from its close button.
    let isMisreported = isExpiry && content.expiry == nil && (!isEviction || content.isTransient)
    if let value = content.progress, isDismissal || isMisreported { showings.progressWasClosed(showing.key, at: value) }
    if isDismissal {
      try act(on: GivenAnswer(answer: Answer(.dismiss)), for: showing)
    } else if isEviction {
      try mover.pushOut(showing, expiry: open.life.expiry)
    } else {
      try mover.expire(showing)
    }
  }

  /// Whether a dismissal was probably not meant. On a server that has no close button, a click on the body is reported
  /// as a dismissal. It is taken as meant only if somebody listens for it, or if the reminder has no button to put it
  /// away with.
  private func isStrayClick(on showing: Showing) throws -> Bool {
    let request = showing.request
    return try server.traits?.defaultAction == .button && request.isReminder && !request.isQuestion
      && request.commands[Answer(.dismiss).name] == nil && !apps.hasTakerForClick(on: request)
      && apps.actions(of: request).contains { !$0.isLink }
  }

  /// Acts on a click. Servers close a popup on any click, so after a click that settles nothing the showing has to be
  /// put back or opened in full.
  private func clicked(_ click: GivenAnswer, on showing: Showing) throws {
    let actions = try apps.actions(of: showing.request)
    var given = click
    given.action = actions.first { click.answer == Answer(.action, id: $0.id) }
    let kind = given.answer.kind
    if awaitsUnlock(given.answer, by: given.action, on: showing) { return try mover.bringBack(showing) }
    let isUnanswered =
      try kind == .view || (given.action?.takesText == true && given.text == nil)
      || (kind == .default && !isAnsweredByBody(showing, actions: actions))
    try isUnanswered ? openInFull(showing, token: given.token) : act(on: given, for: showing)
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
    // Where no buttons are drawn, a click on the body is the only way to reach the actions that were asked for or that
    // end a nag.
    return try !actions.contains { !$0.isStock || request.schedule.nag != nil } && !extensions.hasCard(showing)
  }

  private func openInFull(_ showing: Showing, token: String?) throws {
    guard environment.hasWindows, !showings.isLocked else { return try mover.bringBack(showing) }
    try mover.move(showing, .list(keepingPopup: false))
    turn.perform(.openView(showing.key, serial: showing.serial, activationToken: token))
  }

  private func act(on given: GivenAnswer, for showing: Showing) throws {
    let answer = given.answer
    switch answer.kind {
    case .action where showing.request.isQuestion && given.action?.isLink == true:
      // A link button does not answer a question: the link opens and the question comes back.
      turn.perform(.open(target: given.action?.target ?? "", app: showing.key.app, activationToken: given.token))
      try mover.bringBack(showing)
    case .default, .dismiss, .action:
      try conclude(showing, with: given)
      try tellApp(given, about: showing)
    case .attachment:
      let attachments = showing.request.content.attachments
      if let index = Int(answer.id), attachments.indices.contains(index) {
        turn.perform(.open(target: attachments[index].path, app: showing.key.app, activationToken: given.token))
      }
      try apps.matters(showing) ? mover.bringBack(showing) : mover.move(showing, .list(keepingPopup: false))
    case .settings:
      try mover.move(showing, .list(keepingPopup: false))
      try outbox.keep(Response(answer, to: showing, at: turn.now, activationToken: given.token))
    case .keep, .turnOff:
      try mover.move(showing, .list(keepingPopup: false))
      try apps.configure(showing.key.app, authorization: answer.kind == .keep ? .authorized : .denied, settings: nil)
    case .view, .quickAction, .push:
      break
    }
  }

  /// Ends a showing with its answer: records the answer, and sets off its snooze, link or command.
  private func conclude(_ showing: Showing, with given: GivenAnswer) throws {
    let request = showing.request
    let answer = given.answer
    let task = given.isHandled ? nil : task(for: given, on: showing)
    if showing.purpose == .authorization, answer.kind == .action {
      try apps.promptAnswered(about: showing.subject, with: answer)
    }
    let endsNag = try given.isAside || endsNag(given, of: request)
    try mover.remove(showing)
    try history.amend(showing.serial) { entry in
      entry.set(.answered)
      entry.answer = answer
      entry.label = given.action?.title ?? ""
      entry.text = given.text
      entry.activationToken = request.content.verbatim?.wantsToken == true ? given.token : nil
      entry.isFromPhone = given.tapDate != nil
      entry.hasExpired = false
      entry.command = task == nil ? nil : .running
      entry.willReturn = given.snooze != nil || (!endsNag && request.schedule.nag != nil)
    }
    let date = given.tapDate ?? turn.now
    if date != turn.now { try history.amend(showing.serial) { $0.date = date } }
    if endsNag, !given.isAside { try timetable.stopNagging(request.key) }
    if endsNag, given.snooze == nil, given.action?.isLink == false, !request.isWarning {
      turn.hand(.done(request.key, at: date))
    }
    if request.isReminder, !request.isWarning, !given.isAside {
      let isKept = try answer.kind == .dismiss && !request.content.isTransient && apps.rights(of: showing).keepsList
      try isKept ? closedReminders.keep(request) : closedReminders.forget(request.key)
    }
    if let end = given.snooze { try timetable.snooze(request, end, from: date) }
    if let target = answer.kind == .default ? request.link : given.action?.target.nonEmpty {
      turn.perform(.open(target: target, app: request.key.app, activationToken: given.token))
    }
    if let task { turn.perform(task) }
    if given.isJoining(request) { turn.hand(.joined(request.key.id)) }
    if let action = given.action, action.keepsNotification || action.mayFail {
      try relist(showing, after: action)
    }
    if showing.purpose == .summary, answer.kind == .default {
      try summaries.showAll(behind: request.key, token: given.token)
    }
  }

  /// Keeps a notification in the delivered list after a button was pressed. A showing takes only one answer, so a new
  /// showing takes the pressed one's place.
  private func relist(_ pressed: Showing, after action: Action) throws {
    guard try action.mayFail || apps.rights(of: pressed).keepsList else { return }
    var showing = Showing(Occurrence(request: pressed.request, due: pressed.due), at: pressed.date)
    showing.isSilent = true
    showing.isOverdue = false
    showing.pressedSerial = action.mayFail ? pressed.serial : nil
    showing.serial = try history.record(.shown, of: pressed.request, due: pressed.due, because: Cause(.keptAfterButton))
      .serial
    try mover.move(showing, .list(keepingPopup: false))
  }

  /// The work of a button has ended. After a failure the popup comes back for another try.
  func buttonEnded(serial: Int, hasFailed: Bool) throws {
    guard let entry = try history.entry(serial), var showing = try store.showing(entry.key),
      showing.pressedSerial.take() == serial
    else { return }
    guard !hasFailed else { return try mover.bringBack(showing) }
    let action = try apps.actions(of: showing.request).first { $0.id == entry.answer?.id }
    let stays = try action?.keepsNotification == true && apps.rights(of: showing).keepsList
    try stays ? mover.save(showing) : mover.retire(showing, as: .cancelled, because: Cause(.withdrawn))
  }

  /// Whether an answer ends the request's nag. A snooze ends the nag only until the notification is back.
  private func endsNag(_ given: GivenAnswer, of request: Request) throws -> Bool {
    guard try apps.actions(of: request).contains(where: \.isDone) else {
      return given.answer.kind == .action || (given.answer.kind == .default && !request.isReminder)
    }
    return given.action?.isDone == true || given.snooze != nil || given.isJoining(request)
  }

  /// The command, web request, copy or completion that an answer sets off. Each can fail, and history records how it
  /// ends.
  private func task(for given: GivenAnswer, on showing: Showing) -> Effect? {
    command(for: given, on: showing).map(Effect.run)
      ?? given.action?.webRequest.map { .request($0, serial: showing.serial) }
      ?? given.action?.copiedText.map { .copy($0, serial: showing.serial) }
      ?? (given.action?.completesTask == true ? .completeTask(showing.key.id, serial: showing.serial) : nil)
  }

  private func command(for given: GivenAnswer, on showing: Showing) -> ShellCommand? {
    let request = showing.request
    guard let script = request.commands[given.answer.name] else { return nil }
    var variables = [
      "POPCUE_ID": request.key.id.text, "POPCUE_APP": request.key.app.text, "POPCUE_ACTION": given.answer.name,
      "POPCUE_TEXT": given.text ?? "",
    ]
    variables["PATH"] = request.searchPath.nonEmpty
    return ShellCommand(
      serial: showing.serial, script: script, folder: request.workingFolder, variables: variables,
      activationToken: given.token)
  }

  private func tellApp(_ given: GivenAnswer, about showing: Showing) throws {
    var request = showing.request
    // An app that has never attached is not started for an answer that a waiting caller or the button itself acts on.
    if environment.isAwaited(request.key) || given.action != given.action?.inert { request.startsApp = nil }
    guard showing.purpose == nil, !request.isWarning, try request.owesResponse(to: apps.app(request.key.app)),
      try given.answer.kind != .dismiss || apps.category(of: request)?.reportsDismissal == true
    else { return }
    var response = Response(given.answer, to: showing, at: given.tapDate ?? turn.now, activationToken: given.token)
    response.text = given.text
    response.isForeground = given.answer.kind == .default || given.action?.isForeground == true
    try outbox.keep(response)
  }
}
