internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension PopupDesign {
  struct Button {
    var answer: Answer
    var title: String
    var action: Action?
  }

  /// Adds the actions, and returns the buttons that a person has no way to choose from the popup.
  func addButtons(to popup: inout Popup) -> [Button] {
    var wanted = actions.filter { !($0.requiresUnlock && isLocked) }.compactMap(concealed)
      .map { Button(answer: Answer(.action, id: $0.id), title: $0.shownLabel, action: $0) }
    if rights.isProvisional {
      wanted += Answer.verdicts.map { Button(answer: $0.answer, title: $0.title) }
    }
    let replier = traits.hasReplyField ? wanted.first { $0.action?.takesText == true }?.answer : nil
    let (usable, needingField) = wanted.split { $0.action?.takesText != true || $0.answer == replier || hasWindows }
    var (drawn, hidden) = fitted(usable)
    drawn += extras.prefix(traits.buttonLimit - min(drawn.count, traits.buttonLimit))

    // Budgie drops whichever action follows the default one, and a reminder's link has to be the first button.
    let isDefaultLast = traits.defaultAction == .click || leadingLink != nil
    if !isDefaultLast { addDefaultAction(to: &popup, beside: drawn.count) }
    // Servers without buttons still offer actions from a menu or a command.
    let sent = traits.buttonLimit == 0 ? usable : drawn
    let icons = iconKeys(for: sent)
    if icons != nil { popup.hint(.boolean, "action-icons", "true") }
    for (index, button) in sent.enumerated() {
      add(
        button, key: button.answer == replier ? Popup.replyKey : icons?[index] ?? key(for: button, in: popup),
        to: &popup)
      if button.answer == replier, let action = button.action {
        if let text = action.textPlaceholder.nonEmpty { popup.hint(.string, "x-kde-reply-placeholder-text", text) }
        if let text = action.textButtonTitle.nonEmpty { popup.hint(.string, "x-kde-reply-submit-button-text", text) }
      }
    }
    if isDefaultLast { addDefaultAction(to: &popup, beside: drawn.count) }
    let canOpenView = hasWindows && traits.information.capabilities.contains("actions")
    if canOpenView { hidden = [] }
    return hidden + needingField
  }

  /// Whether some buttons are left out because their labels are hidden with the text.
  var hidesButtons: Bool { actions.contains { concealed($0) == nil } }

  /// An action as it may be shown, or `nil` if it has to be left out.
  private func concealed(_ action: Action) -> Action? {
    isConcealed && showing.purpose == nil ? action.concealed(in: showing.request) : action
  }

  private func addDefaultAction(to popup: inout Popup, beside buttonCount: Int) {
    // A button that would only ask the question again is worse than none.
    let hasOwnTitle = !showing.request.isQuestion && (!isConcealed || showing.purpose != nil)
    let ownTitle = hasOwnTitle ? content.defaultActionTitle.nonEmpty : nil
    let title: String? =
      switch traits.defaultAction {
      case .click: ownTitle ?? tr("Open")
      case .clickOrButton(let most) where buttonCount < most: ownTitle ?? ""
      // The actions are a menu already, so one more action takes no button away.
      case .clickOrButton(let most) where buttonCount > most && showing.request.isReminder && !hasUseForDefault:
        hasWindows ? tr("More…") : nil
      case .clickOrButton, .button: ownTitle ?? (hasUseForDefault ? actions.labelOfDefault : nil)
      }
    if let title { add(Button(answer: Answer(.default), title: title), key: Popup.defaultKey, to: &popup) }
  }

  /// Whether anything could come of the default action.
  private var hasUseForDefault: Bool {
    let request = showing.request
    guard !request.isQuestion else { return false }
    guard showing.purpose == nil else { return showing.purpose == .summary }
    let endsNag = request.schedule.nag != nil && !request.isReminder && !actions.contains(where: \.isDone)
    return hasTakerForClick || request.isAwaited || endsNag
  }

  /// A reminder's link, which has to be its first button.
  private var leadingLink: Action? { showing.request.isReminder ? actions.first(where: \.isLink) : nil }

  /// Chooses the buttons to draw. Where not all fit, the preferred buttons go first, and the last place leads to the
  /// full view.
  private func fitted(_ buttons: [Button]) -> (drawn: [Button], hidden: [Button]) {
    let needsView = hasCard || (hasWindows && hidesButtons)
    let show =
      needsView && !isLocked && traits.buttonLimit > 0 ? [Button(answer: Answer(.view), title: tr("Show"))] : []
    guard buttons.count + show.count > traits.buttonLimit else { return (buttons + show, []) }
    let (preferred, others) = buttons.split { $0.action.map { $0.isPreferred || $0 == leadingLink } == true }
    let more = hasWindows && traits.buttonLimit > 0 ? [Button(answer: Answer(.view), title: tr("More…"))] : []
    let room = traits.buttonLimit - more.count
    return ((preferred + others).prefix(room) + more, Array((preferred + others).dropFirst(room)))
  }

  /// Buttons that are offered only where there is room.
  private var extras: [Button] {
    guard !isLocked else { return [] }
    let files = content.attachments.enumerated().filter { $0.element != image && !isConcealed }.map {
      index, attachment in
      Button(
        answer: Answer(.attachment, id: "\(index)"),
        title: tr("Open \(attachment.path.lastPathPiece.shortened(toBytes: 30))"))
    }
    return files + (rights.linksToSettings ? [Button(answer: Answer(.settings), title: tr("Settings"))] : [])
  }

  /// The buttons' icon names, to use as their keys. With the `action-icons` hint every key names an icon, so this is
  /// `nil` unless each button has a different icon.
  private func iconKeys(for buttons: [Button]) -> [String]? {
    let icons = buttons.compactMap { $0.action?.icon.nonEmpty.flatMap(themedIcon) }
    return traits.drawsActionIcons && !icons.isEmpty && Set(icons).count == buttons.count ? icons : nil
  }

  /// A button's key. Menus and scripts show keys, so it is the action's own id unless a server gives that word a
  /// meaning.
  private func key(for button: Button, in popup: Popup) -> String {
    if button.answer.kind == .settings, traits.hasSettingsButton { return Popup.settingsKey }
    var key = button.answer.kind == .action ? button.answer.id : "popcue-\(button.answer.name)\(button.answer.id)"
    while [Popup.defaultKey, Popup.replyKey, Popup.settingsKey].contains(key) || popup.buttons[key] != nil {
      key = "_" + key
    }
    return key
  }

  private func add(_ button: Button, key: String, to popup: inout Popup) {
    popup.actions += [key, button.title.displayable.escapedAsLabel(traits.labelSyntax)]
    popup.buttons[key] = button.answer
  }
}
