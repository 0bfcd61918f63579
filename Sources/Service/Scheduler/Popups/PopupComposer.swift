internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore
internal import PopcueTime

/// Gathers what a ``PopupDesign`` needs, and changes nothing.
struct PopupComposer {
  /// The most members of a thread that a popup counts in its summary line.
  private static let longestThread = 500

  let store: any ShowingReader
  let apps: AppRegistry
  let timetable: Timetable
  let extensions: ExtensionRegistry
  let environment: any HostEnvironment
  let turn: Turn

  func popup(for stored: Showing, on traits: ServerTraits, isLocked: Bool) throws -> Popup {
    let showing = try withoutHiddenQuotes(stored, isLocked: isLocked)
    let rights = try apps.rights(of: showing)
    let category = try apps.category(of: showing.request)
    let actions = showing.request.following(rights.app.settings).offered(at: turn.now, room: traits.buttonLimit)
      .actions(with: category)
    let folded = try folded(behind: showing)
    var popup = PopupDesign(
      showing: showing, actions: actions, category: category ?? Category(),
      folded: folded, rights: rights, identity: apps.identity(of: rights.app),
      hasDesktopEntry: environment.desktopEntry(of: rights.app.id) != nil, traits: traits, isLocked: isLocked,
      hasCommand: environment.hasCommand, hasWindows: environment.hasWindows,
      hasCard: try environment.hasWindows && extensions.hasCard(showing),
      hasTakerForClick: try apps.hasTakerForClick(on: showing.request), sound: sound(of: showing, rights),
      now: turn.now, zone: timetable.zone
    ).popup
    // A progress popup below 100% is always shown again if its server is lost, as is one whose thread has anything that
    // matters.
    popup.comesBack =
      try showing.request.content.progress ?? 100 < 100 || ([showing] + folded).contains(where: apps.matters)
    return popup
  }

  /// Takes out of a summary or a notice any text that the quoted app would hide. Both are under Popcue's own settings,
  /// which would show that text. It also translates a title that Popcue has given.
  private func withoutHiddenQuotes(_ stored: Showing, isLocked: Bool) throws -> Showing {
    var showing = stored
    showing.request = stored.request.withShownTitle
    let quoted = try stored.quotedApps.map { try Rights(app: apps.app($0), showing: Showing()) }
    func shown(_ text: String, of rights: Rights) -> String? {
      guard !isLocked || rights.showsWhileLocked else { return nil }
      return rights.hidesPreviews(whenLocked: isLocked) ? apps.identity(of: rights.app).name : text
    }
    if stored.sumsUpQuiet, isLocked || quoted.count == stored.titles.count {
      showing.request.content.list(zip(stored.titles, quoted).compactMap(shown), of: stored.count)
    } else if stored.purpose == .notice, let rights = quoted.first, case let name = shown("", of: rights), name != "" {
      showing.request.content.title = name.map { tr("Something failed for “\($0)”") } ?? tr("Something failed")
      showing.request.content.body = tr("The details are hidden, as its notifications are.")
    }
    return showing
  }

  /// The sound for a showing's popup. A server plays nothing for a name that its theme lacks, so a reminder, which has
  /// to be heard, then gets the default sound.
  private func sound(of showing: Showing, _ rights: Rights) -> Sound? {
    guard !showing.isSilent, var sound = rights.sound(for: showing.request.content) else { return nil }
    if showing.request.isReminder, !sound.name.isEmpty, !environment.hasThemedSound(named: sound.name),
      environment.hasThemedSound(named: Sound().themeName)
    {
      sound.name = ""
    }
    return sound
  }

  /// The showings of the same thread that are folded behind this showing, newest first.
  func folded(behind showing: Showing) throws -> [Showing] {
    guard let thread = showing.request.sharedThread else { return [] }
    let members = try store.showings(app: showing.key.app, thread: thread, limit: Self.longestThread)
    turn.noteWork(members.count / 4)
    return members.filter { $0.life.state == .folded }
  }
}
