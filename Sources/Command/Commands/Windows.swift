import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `center` and `ask --window`.
extension Context {
  func openCenter() throws -> ExitStatus {
    do {
      try ThisProcess.replace(with: [AlertWindow.program(), "center"])
    } catch  where Environment.activationToken != nil {
      // A launcher has started this, and shows nobody what it prints.
      var notice = Request()
      notice.key.id = "no-window"
      notice.content.title = tr("The notification centre cannot open")
      notice.content.body = Failure(error).description
      _ = try? client.call(Interface.add, notice)
      throw error
    }
  }

  /// The service has no part in it, so nothing is stored.
  func askInWindow(_ question: Request, until deadline: Span?) throws -> ExitStatus {
    let fitting: [Option] =
      [.window, .secure, .choice, .action, .reply, .asksText, .defaultAnswer, .timeout, .body, .destructive] + .common
    if let stray = options.given.first(where: { !fitting.contains($0.option) }) {
      throw Failure(.invalid, tr("\(stray.option.spelling) does not go with --window"))
    }
    var actions = question.actions
    if options.has(.secure), !actions.contains(where: \.takesText) {
      actions.insert(
        .with {
          $0.id = "reply"
          $0.title = translated { tr("OK") }
          $0.takesText = true
        }, at: 0)
    }
    var alert = Alert()
    alert.title = question.content.title
    alert.message = question.content.body
    alert.buttons = actions.map { action in
      .with {
        $0.title = translated { action.shownLabel }
        $0.role = action.isDestructive ? .destructive : .normal
      }
    }
    alert.preferred =
      actions.firstIndex { $0.id == options[.defaultAnswer] } ?? actions.firstIndex { !$0.isDestructive }
    if actions.contains(where: \.takesText) {
      alert.fields = [.with { $0.kind = options.has(.secure) ? .secure : .plain }]
      alert.buttons.append(
        .with {
          $0.title = translated { tr("Cancel") }
          $0.role = .cancel
        })
    }
    alert.closesWithoutAnswer = true

    let signals = try Signals()
    let window = try AlertWindow(alert)
    defer { window.close() }
    while true {
      let ready = awaitReadiness(
        reading: [window.descriptor, signals.descriptor], timeout: deadline.map { $0 - SystemClock.uptime })
      if ready.contains(signals.descriptor) { return try interrupted(question, by: signals) }
      if ready.isEmpty, let deadline, SystemClock.uptime >= deadline { return try timeOut(question) }
      guard !ready.isEmpty, let event = try window.read().first(where: \.isFinal) else { continue }
      guard let index = event.chosen, actions.indices.contains(index) else {
        return try conclude(question, with: Answer(.dismiss), text: nil)
      }
      return try conclude(
        question, with: Answer(.action, id: actions[index].id), text: actions[index].takesText ? event.texts.first : nil
      )
    }
  }
}
