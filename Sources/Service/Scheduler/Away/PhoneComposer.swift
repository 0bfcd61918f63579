internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Decides what the phone shows of an occurrence, and when. It changes nothing.
///
/// A note must be the same before and after its occurrence fires, or the phone would get it twice. So it follows only
/// from the request and the date.
struct PhoneComposer {
  /// How long before a date its message is put off, if somebody may be at the desk. Until then it stands at the date
  /// itself, so that it is on time if the machine is off.
  static let lead: Span = .seconds(30)
  /// ntfy takes no more.
  private static let mostButtons = 3

  let apps: AppRegistry
  let quiet: Quiet
  let showings: Showings
  let timetable: Timetable
  let turn: Turn

  /// `nil` if there is nothing that may be shown.
  func note(for message: PhoneMessage) throws -> PhoneNote? {
    let request = message.request
    let rights = try apps.rights(of: Showing(standingFor: request))
    guard rights.isAdmitted, request.content.hasText, request.content.progress ?? 100 == 100 else { return nil }
    let name = apps.identity(of: rights.app).name
    let category = try apps.category(of: request) ?? Category()
    let isConcealed = rights.hidesPreviews(whenLocked: false)
    let title =
      isConcealed && !category.showsTitleWhenHidden ? "" : request.phoneTitle.nonEmpty ?? request.content.title
    let subtitle = isConcealed && !category.showsSubtitleWhenHidden ? "" : request.content.subtitle
    let buttons = try buttons(of: request.offered(at: message.due), isConcealed: isConcealed)
    let lines = [
      title.isEmpty ? nil : subtitle, request.timeInWords(now: message.due, zone: timetable.zone),
      isConcealed ? category.placeholder(count: 1) : request.endedStepInWords,
      isConcealed ? nil : request.content.shortened(request.content.plainBody, toBytes: Limits.phoneBodyBytes),
      request.isQuestion && buttons.isEmpty ? tr("Answer at the computer.") : nil,
    ]

    var note = PhoneNote()
    note.title = (title.nonEmpty ?? subtitle.nonEmpty ?? name).displayable.shortened(toBytes: Limits.phoneTitleBytes)
    // ntfy puts the word "triggered" in place of an empty body.
    let body = lines.compactMap { $0?.displayable.trimmed.nonEmpty }.joined(separator: "\n").nonEmpty
    let filler = request.isReminder ? tr("Due \(timetable.zone.brief(message.due, now: message.due))") : name
    note.body = (body ?? filler).shortened(toBytes: Limits.phoneBodyBytes)
    note.isConcealed = isConcealed
    note.priority = priority(of: request, rights)
    note.buttons = buttons
    return note
  }

  /// When a message should reach the phone. That is never if it would be too late by then.
  func target(of message: PhoneMessage, wait: Span) throws -> Instant {
    let isAway = showings.isLocked || (message.stage == .coming && message.waitStart - turn.now > Self.lead)
    let unheld = min(message.waitStart + (isAway ? .zero : wait), .latest)
    let release = try quiet.release(of: Showing(standingFor: message.request), at: max(unheld, turn.now))
    // The wait for an answer at the desk does not count as lateness.
    let isTooLate = message.request.tooLate(due: message.due, at: release ?? max(unheld, turn.now) - wait) != nil
    return isTooLate ? .latest : release ?? unheld
  }

  private func buttons(of request: Request, isConcealed: Bool) throws -> [Action] {
    guard !request.isWarning else { return [] }
    let usable = try apps.actions(of: request).filter { !$0.requiresUnlock && !$0.takesText }
    return usable.compactMap { isConcealed ? $0.concealed(in: request) : $0 }.prefix(Self.mostButtons).map { action in
      var button = Action(id: action.id, title: action.shownLabel.displayable.shortened(toBytes: 100))
      // Following a link does not answer a question.
      button.keepsNotification = request.isQuestion && action.isLink
      return button
    }
  }

  private func priority(of request: Request, _ rights: Rights) -> Int {
    switch rights.level(of: request.content) {
    case .critical: 5
    case .passive: 2
    case _ where !rights.showsPopups: 2
    case .timeSensitive: 4
    case .active: request.isReminder || request.isQuestion ? 4 : 3
    }
  }
}
