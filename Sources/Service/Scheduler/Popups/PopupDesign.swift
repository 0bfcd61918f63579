internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Everything that decides how a showing looks on one server.
struct PopupDesign {
  let showing: Showing
  let actions: [Action]
  let category: Category
  /// The rest of the showing's thread, newest first.
  let folded: [Showing]
  let rights: Rights
  let identity: Identity
  let hasDesktopEntry: Bool
  let traits: ServerTraits
  let isLocked: Bool
  let hasCommand: Bool
  let hasWindows: Bool
  /// A content extension draws the showing's full view, so the popup has to lead there.
  let hasCard: Bool
  let hasTakerForClick: Bool
  /// The sound that plays with this popup.
  let sound: Sound?
  let now: Instant
  let zone: Zone

  var content: Content { showing.request.content }
  var isConcealed: Bool { rights.hidesPreviews(whenLocked: isLocked) }

  /// The attachment that is drawn in the popup.
  var image: Attachment? { content.thumbnail }

  var popup: Popup {
    guard let verbatim = content.verbatim, !isConcealed else { return designed }
    return popup(passingOn: verbatim)
  }

  private var designed: Popup {
    var popup = Popup()
    popup.appName = identity.name.displayable
    popup.replaces = showing.life.popup?.number
    popup.icon = (isConcealed ? nil : content.icon.nonEmpty) ?? identity.icon.nonEmpty ?? fallbackIcon
    popup.mustBeSeen = mustBeSeen
    let unreachable = addButtons(to: &popup)
    (popup.summary, popup.body) = text(naming: unreachable)
    popup.last(for: timeout, isCritical: isUrgent, on: traits)
    let isUpdated = popup.replaces != nil || popup.upkeep == .refreshed
    if popup.body.isEmpty, traits.buttonsNeedBody, isUpdated, popup.buttons.count > 1 { popup.body = " " }
    addHints(to: &popup)
    return popup
  }

  /// Passes a popup on as its sender gave it. Only the user's settings for the app change it, and a line is added if it
  /// is late.
  private func popup(passingOn verbatim: Verbatim) -> Popup {
    var popup = Popup()
    popup.appName = verbatim.appName
    popup.replaces = showing.life.popup?.number
    popup.icon = content.icon.nonEmpty ?? verbatim.icon
    // The bus cannot carry a NUL.
    let sendable = { (text: String) in text.replacingScalars { $0 == "\0" ? "\u{FFFD}" : nil } }
    popup.summary = sendable(content.title)
    popup.body = sendable([content.body.nonEmpty, lateness].compactMap { $0 }.joined(separator: "\n"))
    for action in actions {
      popup.actions += [action.id, sendable(action.title)]
      popup.buttons[action.id] = Answer(.action, id: action.id)
    }
    let isChosen = [.persistent, .temporary].contains(rights.app.settings.style) || content.expiry != nil
    popup.timeout = Int32(clamping: verbatim.timeout)
    if isChosen { popup.last(for: timeout, isCritical: isUrgent, on: traits) }
    addUrgency(to: &popup)
    if !rights.keepsList { popup.hint(.boolean, "transient", "true") }
    addGivenHints(to: &popup, isMuted: rights.app.settings.sound == false)
    return popup
  }

  private var isUrgent: Bool {
    rights.level(of: content) == .critical || content.hasCriticalHint
  }

  /// Whether ``Spotlight`` has to see that the popup is noticed. A critical popup stays by itself, and a passive popup
  /// is not meant to catch the eye.
  private var mustBeSeen: Bool {
    let request = showing.request
    return (request.isReminder || request.isQuestion || showing.sumsUpReminders) && !isUrgent
      && rights.level(of: content) != .passive && rights.app.settings.style != .temporary
  }

  /// The icon for a popup that has none, on a server that would draw a stock icon. There an image takes the icon's
  /// place, so a popup with an image needs no icon.
  private var fallbackIcon: String {
    guard traits.drawsStockIcon, image == nil || isConcealed else { return "" }
    return rights.app.id == Key.defaultApp || mustBeSeen ? popcueDesktopID : ""
  }

  /// The timeout in milliseconds, as `Notify` takes it: 0 is never, and -1 leaves it to the server.
  private var timeout: Int32 {
    let request = showing.request
    guard !rights.rings else { return 0 }
    switch rights.app.settings.style {
    case .persistent: return 0
    case .temporary where !request.isQuestion:
      return content.expiry.flatMap { $0 > .zero ? $0.clampedMilliseconds : nil } ?? -1
    default: break
    }
    if let expiry = content.expiry { return expiry.clampedMilliseconds }
    let isPressing = rights.level(of: content).isPressing
    return request.isReminder || isPressing || request.isQuestion || showing.purpose != nil
      || content.progress ?? 100 < 100
      ? 0 : -1
  }

  private func addUrgency(to popup: inout Popup) {
    let level = rights.level(of: content)
    popup.hint(.byte, "urgency", level == .passive ? "0" : level == .critical ? "2" : "1")
  }

  private func addHints(to popup: inout Popup) {
    addUrgency(to: &popup)
    if let desktopEntry { popup.hint(.string, "desktop-entry", desktopEntry) }
    if traits.needsResidence { popup.hint(.boolean, "resident", "true") }
    if content.isTransient || !rights.keepsList { popup.hint(.boolean, "transient", "true") }
    if let progress = content.progress, traits.drawsProgress { popup.hint(.int, "value", "\(progress)") }
    if !isConcealed, let path = image?.path ?? (content.icon.isAbsolutePath ? content.icon : nil) {
      for name in traits.imageHints { popup.hint(.string, name, path) }
    }
    addSound(to: &popup)
    addGivenHints(to: &popup, isMuted: showing.isSilent || rights.app.settings.sound == false)
  }

  private func addGivenHints(to popup: inout Popup, isMuted: Bool) {
    for hint in content.hints
    where !(isMuted && hint.name.hasPrefix("sound-")) && !(isConcealed && hint.name.hasPrefix("image")) {
      popup.hint(hint.kind, hint.name, hint.text)
    }
  }

  /// The desktop entry to name, since desktops keep a history and settings for each entry.
  private var desktopEntry: String? {
    hasDesktopEntry ? rights.app.id.text : rights.app.id == Key.defaultApp ? popcueDesktopID : nil
  }

  private func addSound(to popup: inout Popup) {
    popup.carriesSound = sound != nil
    let staysMute = isLocked && traits.isMuteWhileLocked && popup.mustBeSeen
    if let sound, traits.playsSound, !sound.isCritical, !staysMute {
      popup.hint(.string, sound.file == nil ? "sound-name" : "sound-file", sound.file ?? sound.themeName)
    } else if content.sound != nil || rights.rings || rights.isProvisional || showing.isSilentRepeat {
      // A server would keep a critical sound quiet during Do Not Disturb, so Popcue plays critical sounds itself too.
      popup.soundToPlay = sound
      popup.hint(.boolean, "suppress-sound", "true")
      if let category = traits.silentCategory { popup.hint(.string, "category", category) }
    }
  }
}
