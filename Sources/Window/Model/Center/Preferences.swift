package import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
internal import PopcueRequests
internal import PopcueTime
package import PopcueWire

/// The Settings page: reminders, calendars, the phone, apps, quiet hours, subscriptions and backups.
@MainActor package final class Preferences {
  private static let usualNight = "22:00-07:00"
  private static let mostNamed = 3

  package let calendars: CalendarPreferences
  package let phone: PhonePreferences
  package let backups: Backups
  private let soundPreview: SoundPreview
  private let directory: AppDirectory
  private let reader: Reader
  private let actions: CenterActions
  private var channels: [ChannelStatus] = []

  init(apps: AppDirectory, reader: Reader, actions: CenterActions) {
    calendars = CalendarPreferences(reader: reader, actions: actions)
    phone = PhonePreferences(reader: reader, actions: actions)
    directory = apps
    backups = Backups(actions: actions)
    soundPreview = SoundPreview(for: actions)
    self.reader = reader
    self.actions = actions
  }

  func reload() {
    calendars.reload()
    phone.reload()
    reader.read(Interface.quiet, QuietChange()) { [self] status in
      actions.quietHours = status?.hours ?? quiet
      return true
    }
    reader.read(Interface.listSubscriptions, Query()) { [self] page in
      channels = page?.items ?? channels
      return true
    }
  }

  // MARK: Apps

  package var apps: [AppStatus] { directory.all }

  package func configure(_ app: AppID, _ fill: (inout AppChange) -> Void) {
    var change = AppChange()
    change.app = app
    fill(&change)
    actions.perform(Interface.configureApp, change)
  }

  // MARK: Reminders

  /// The usual sounds by their names in the theme, and the one that is set.
  package var sounds: [(title: String, value: String)] {
    let own = Sound(named: defaultSound)
    return (Sound.usual + (Sound.usual.contains(own) ? [] : [own])).map { ($0.title, $0.name) }
  }

  package var snoozeLengths: [(title: String, value: Span)] {
    Set([5, 10, 15, 20, 30, 60].map(Span.minutes) + [snoozeLength]).sorted().map { ($0.inWords, $0) }
  }

  package var defaultSound: String {
    get { actions.ownSettings.defaultSound ?? "" }
    set { configure(Key.defaultApp) { $0.settings = .with { $0.defaultSound = newValue } } }
  }

  package func playDefaultSound() {
    soundPreview.play(Sound(named: defaultSound)) { [actions] in actions.display?.tell($0.sentence) }
  }

  package var snoozeLength: Span {
    get { actions.ownSettings.snooze ?? Settings.usualSnooze }
    set { configure(Key.defaultApp) { $0.settings = .with { $0.snooze = newValue } } }
  }

  // MARK: Quiet hours

  package var quiet: QuietHours { actions.quietHours }

  package var quietInWords: String {
    let time = actions.time
    guard let end = time.endOfQuiet(at: time.now) else { return tr("Popups are showing") }
    return tr("Quiet until \(time.brief(end, now: time.now))")
  }

  /// For the top of Today. `nil` unless it is quiet now.
  var quietNow: RowLook? {
    guard actions.time.endOfQuiet(at: actions.time.now) != nil else { return nil }
    var look = RowLook(title: quietInWords, body: tr("Only what is urgent pops up"))
    look.icon = "notifications-disabled-symbolic"
    look.open = RowAction(tr("Settings")) { [actions] in actions.go(Place(.settings)) }
    look.accessory = isInSpell ? spellCommand : nil
    return look
  }

  /// The daily hours as they would be typed, or the usual ones if there are none.
  package var dailyHours: String {
    let ranges = quiet.ranges.isEmpty ? try? [QuietHours.Daily](spelling: Self.usualNight) : quiet.ranges
    guard let ranges, case let words = ranges.inWords(on: actions.time.cycle, joint: " to ") else { return "" }
    // A language may have a translation, and no words in the grammar.
    return (try? [QuietHours.Daily](spelling: words))?.spelling() == ranges.spelling()
      ? words : ranges.spelling(for: actions.time.cycle)
  }

  /// `nil` turns them off. A single spell is left as it is. Returns why they could not be read.
  ///
  /// A failure is shown, unless it is a question, which the caller puts under the field.
  @discardableResult
  package func setDailyHours(_ spelling: String?) -> Failure? {
    let failure = Failure.catching { set(try change(to: spelling)) }
    if let failure, Question(failure) == nil { actions.finished(with: failure) }
    return failure
  }

  /// Makes the change, and says which of the next reminders it will hold back.
  private func set(_ change: QuietChange) {
    actions.service.call(Interface.quiet, change) { [self] result in
      actions.finished(with: result.failure)
      guard let hours = try? result.get().hours, !change.isOff else { return }
      actions.service.call(Interface.listPending, Query()) { [self] page in
        let context = actions.time.context
        let held = ((try? page.get().items) ?? []).filter { HeldDate(of: $0, in: hours, context) != nil }
        guard !held.isEmpty else { return }
        let titles = held.prefix(Self.mostNamed).map(\.request.content.headline.inQuotes)
        let message =
          held.count > titles.count
          ? tr("Quiet hours will hold back \(titles.joined(separator: ", ")) and others")
          : tr("Quiet hours will hold back \(titles.inWords)")
        actions.display?.tell(message)
      }
    }
  }

  private var isInSpell: Bool { quiet.until ?? .epoch > actions.time.now }

  private func change(to spelling: String?) throws -> QuietChange {
    var change = QuietChange()
    if let spelling {
      change.ranges = try actions.time.context.quietRanges(spelled: spelling)
        .required(tr("expected two times of day, such as “22:00 to 7:00” or “mon-fri 10pm to 7am”"))
      for index in change.ranges.indices {
        change.ranges[index].zone = quiet.zoneName ?? actions.time.context.pinnedZone
      }
    } else {
      change.isOff = true
      change.until = quiet.until.flatMap { $0 > actions.time.now ? $0 : nil }
    }
    return change
  }

  /// Starts a single spell, or ends the one that is under way.
  package var spellCommand: RowAction {
    guard !isInSpell else {
      return RowAction(tr("End Now")) { [self] in
        var change = QuietChange()
        change.isOff = true
        change.ranges = quiet.ranges
        actions.perform(Interface.quiet, change)
      }
    }
    let prompt = TimePrompt(
      title: tr("Be Quiet for a While"), verb: tr("Be Quiet"), examples: tr("Such as “1h” or “3pm”")
    ) { [self] end in
      set(QuietChange().ending(end))
    }
    return RowAction(tr("Be Quiet…")) { [actions] in actions.display?.present(prompt) }
  }

  // MARK: Subscriptions

  package var subscriptions: [RowLook] {
    channels.filter { !actions.undo.hides($0) }.map { status in
      var look = RowLook(title: status.isRegistration ? directory.name(of: status.app) : status.url)
      let last = status.lastMessage.map { tr("Last message: \(actions.time.label($0))") }
      look.detail =
        [status.state.title, status.reasonInWords.asSentence, status.isRegistration ? status.url : nil, last]
        .dotted
      look.icon =
        status.state == .connected
        ? "object-select-symbolic" : status.state == .off ? "media-playback-pause-symbolic" : "dialog-warning-symbolic"
      // An app's registration is its own to end.
      if !status.isRegistration {
        look.remove = RowAction(tr("Unsubscribe")) { [actions] in actions.undo.hold(.unsubscribe(status)) }
      }
      return look
    }
  }

  package func subscribe(_ form: SubscriptionForm, then done: @escaping @MainActor (Failure?) -> Void) {
    var order = SubscriptionOrder()
    if let failure = Failure.catching({ order = try form.order(for: Channel(subscribingTo: form.address).url) }) {
      return done(failure)
    }
    actions.undo.commitAll()
    actions.service.call(Interface.subscribe, order) { done($0.failure?.advising(onAddress: form.address)) }
  }
}

extension AppStatus {
  package var isTurnedOff: Bool { !app.admits(needingAuthorization: app.usesLibrary) }

  package var stateInWords: String {
    let state = isTurnedOff ? tr("Off") : app.settings.style == .quiet ? tr("Delivered quietly") : tr("On")
    let upcoming = tr(pendingCount, one: "\(pendingCount) upcoming", other: "\(pendingCount) upcoming")
    return [state, pendingCount > 0 ? upcoming : nil].dotted
  }
}

extension ChannelStatus.State {
  fileprivate var title: String {
    switch self {
    case .connecting: tr("Connecting")
    case .connected: tr("Connected")
    case .retrying: tr("Retrying")
    case .refused: tr("Refused")
    case .off: tr("Off")
    }
  }
}
