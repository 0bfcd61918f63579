internal import PopcueBasics
internal import PopcueExtensions
package import PopcueModel
internal import PopcueRequests
internal import PopcueTime
internal import PopcueWire

/// A notification's full view, without its widgets: its choices, and the content extension that may take them first.
@MainActor package final class FullView {
  private static let actionTime: Span = .seconds(5)

  package let notice: Notice
  package let host: CardHost?
  package var onChange: () -> Void = {}
  package var onClose: () -> Void = {}
  /// The extension has taken the action with this id, and its text, and the view stays.
  package var onTaken: (String) -> Void = { _ in }
  package private(set) var problem: String = ""
  package private(set) var isClosed: Bool = false

  private let service: any ServiceAccess
  private var givenTitle: String?
  private var givenActions: [Action]?
  /// What the extension has yet to rule on.
  private var held: RemoteAnswer?
  private var heldCount = 0
  private var isAnswering = false
  private var hasStarted = false
  private var wantsToClose = false

  package init(_ notice: Notice, extensions: [ExtensionStatus], service: any ServiceAccess) {
    self.notice = notice
    self.service = service
    host = extensions.content(for: notice.request).map { CardHost($0, service: service) }
    host?.onMessage = { [weak self] in self?.heard($0) }
    host?.onDrawing = { [weak self] in self?.onChange() }
    host?.onEnd = { [weak self] in self?.extensionEnded() }
    extensionsChanged(to: extensions)
  }

  /// For the top of the window.
  package var heading: String { (showsCard ? givenTitle?.nonEmpty : nil) ?? notice.appName }
  package var showsDefaultContent: Bool { host?.manifest.hidesDefaultContent != true || host?.hasFailed == true }
  package var isBusy: Bool { held != nil || isAnswering }

  package var choices: [Notice.Button] {
    guard showsCard, let givenActions else { return notice.choices + dismissal }
    return givenActions.map(Notice.Button.init) + notice.choices.filter { $0.action == nil }
  }

  /// Whether it offers later times. A script that waits would not know a snooze that it did not name.
  package var canSnooze: Bool {
    let request = notice.request
    let isUnexpected = request.isAwaited && !request.actions.contains { $0.snooze != nil }
    return request.isReminder && !request.isWarning && !isUnexpected
  }

  package func laterTimes(at time: LocalTime) -> [LaterTime] {
    LaterTime.offered(at: time).filter { !notice.request.isExpired(at: $0.end.date(from: time.now)) }
  }

  /// Asks for a time in words, and snoozes until then.
  package var snoozePrompt: TimePrompt {
    TimePrompt(snoozing: notice.content.headline, from: nil) { [self] in snooze($0) }
  }

  /// Its text, then its files.
  package var shareOrder: ShareOrder {
    let content = notice.content
    let text = [content.title, content.subtitle, content.plainBody, notice.request.link ?? ""].filter { !$0.isEmpty }
    let files = content.attachments.map { SharedItem(path: $0.path) }
    var order = ShareOrder(items: files.isEmpty ? [SharedItem(text: text.joined(separator: "\n"))] : files)
    order.subject = content.headline.oneLine
    order.isUnattended = true
    return order
  }

  /// Closing the view brings the popup back, so a reminder that no button finishes needs a way to be put away.
  private var dismissal: [Notice.Button] {
    let isNeeded = notice.request.isReminder && !notice.choices.compactMap(\.action).canEndNag
    return isNeeded ? [Notice.Button(answer: Answer(.dismiss), title: tr("Dismiss"))] : []
  }

  private var showsCard: Bool { host?.hasFailed == false && host?.isConcealed == false }

  package func extensionsChanged(to statuses: [ExtensionStatus]) {
    guard let host, !isClosed, let status = statuses.first(where: { $0.manifest.id == host.manifest.id }) else {
      return
    }
    host.isConcealed = status.isConcealed
    if !hasStarted, !status.isConcealed {
      hasStarted = true
      host.ask(.receive(notice.request, date: notice.date, actions: notice.choices.compactMap(\.action)))
    }
    onChange()
  }

  package func historyChanged(_ entry: HistoryEntry) {
    if notice.isEnded(by: entry) { close() }
  }

  package func choose(_ choice: Notice.Button, text: String? = nil) {
    guard !isBusy else { return }
    var answer = notice.remoteAnswer(choice.answer, text: text)
    answer.offered = choice.action?.inert
    guard let host, host.isRunning, showsCard, let action = choice.action else { return respond(answer) }
    held = answer
    heldCount += 1
    host.send(.action(action.id, text: text))
    service.after(Self.actionTime) { [weak self, heldCount] in
      guard self?.held != nil, heldCount == self?.heldCount else { return }
      host.timeOut(tr("no 'then' came in \(Self.actionTime.inWords) for the action \(action.id.quoted)"))
    }
    onChange()
  }

  package func choose(_ later: LaterTime) { snooze(later.end) }

  /// It answers nothing, but a choice that has been made is seen through first.
  package func requestClose() {
    wantsToClose = true
    if !isBusy { close() }
  }

  /// The program is about to end, so an action that the extension has not ruled on goes to the app.
  package func finish() {
    if let answer = held.take() { respond(answer) }
    requestClose()
  }

  private func heard(_ message: CardMessage) {
    givenTitle = message.title ?? givenTitle
    givenActions = message.actions ?? givenActions
    if let verdict = message.verdict, var answer = held.take() {
      answer.isHandled = verdict == .dismiss
      if verdict == .stay { onTaken(answer.name) } else { respond(answer) }
      if wantsToClose, !isBusy { close() }
    }
    if let deed = message.deed, !isAnswering, showsCard {
      held = nil
      var answer = notice.remoteAnswer(Answer(deed == .default ? .default : .dismiss))
      answer.isHandled = deed == .dismiss
      respond(answer)
    }
  }

  /// An action that it has not ruled on goes to the app.
  private func extensionEnded() {
    if let answer = held.take() { respond(answer) }
    onChange()
  }

  private func snooze(_ end: Expiry) {
    guard !isBusy else { return }
    var order = Rescheduling(.snooze, of: notice.key).ending(end)
    order.serial = notice.serial
    finish(by: Interface.reschedule, order)
  }

  private func respond(_ answer: RemoteAnswer) { finish(by: Interface.respond, answer) }

  /// The view closes once the call has succeeded.
  private func finish<Input, Output>(by method: Method<Input, Output>, _ input: Input) {
    isAnswering = true
    onChange()
    service.call(method, input) { [self] result in
      guard let failure = result.failure else { return close() }
      isAnswering = false
      wantsToClose = false
      problem = failure.sentence
      onChange()
    }
  }

  private func close() {
    guard !isClosed else { return }
    isClosed = true
    held = nil
    host?.stop()
    onClose()
  }
}
