internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Makes sure that the person sees each reminder and question, by sending its popup again where that is needed.
///
/// On most servers a popup stays up, and has to be sent again only if Do Not Disturb hid it. On a server with a
/// ``ServerTraits/Banner``, the newest popup gets the banner for a minute, and then the next does. Only a critical
/// banner stays that long, and it would cover a presentation. So a popup is pinned, by sending it as critical, only
/// once an ordinary popup is known to be in sight.
///
/// When the banner that GNOME is drawing is closed, GNOME draws none of the waiting banners until it is next sent an
/// ordinary popup. So an ordinary popup always follows such a close.
///
/// Nothing here is stored but ``Showing/isSeen``. After a restart every unanswered popup is sent anew, which fills the
/// list of entries again.
final class Spotlight {
  /// How a popup is sent.
  private enum Prominence {
    case plain
    /// The popup is ordinary and transient. The server reports its end only after a person who was there has seen it.
    case trial
    /// The popup is critical, so that it stays.
    case pinned
    /// The popup has low urgency, so that it goes straight to the desktop's list.
    case resting
  }

  /// A showing that the person has yet to see.
  private struct Entry {
    let serial: Int
    /// How the showing's latest popup was sent. `nil` has the popup sent again, whatever prominence is wanted.
    var sent: Prominence?
    /// The showing's next popup only changes its prominence.
    var isResending = false
    /// The latest popup carried the showing's sound.
    var carriedSound = false
    /// The desktop or another banner has hidden the popup, so it alerts again when it can be seen.
    var wasHidden = false
    /// The showing's minute with the banner went by with nobody there.
    var awaitsReturn = false
    /// The showing's minute is over, and only its banner remains to be taken down.
    var isSeen = false
    /// When the showing's first popup would have expired. Sending the popup again must not put that off.
    var expiry: Instant?
    /// The popup has an image beside its icon, which Cinnamon loses in an update.
    var needsNewPopup = false
  }

  /// The entry that has the banner.
  private struct Front {
    let serial: Int
    var end: Instant
    var isPinned = false
  }

  private struct State {
    /// The last entry is the first to get the banner.
    var entries: [Entry] = []
    var front: Front?
    var isWatching = false
    /// The desktop's state, or `nil` until it has been reported.
    var desktop: DesktopState?
    var nextPin: Instant = .epoch
    /// When the server was last sent a new popup of any kind.
    var lastArrival: Instant = .epoch
  }

  private static let bannerTime: Span = .minutes(1)
  /// The pause lets the waiting banners of other apps have their few seconds.
  private static let pauseBetweenPins: Span = .seconds(10)
  /// A popup that expires this soon after another has arrived may have been pushed out by the newcomer.
  private static let evictionTime: Span = .seconds(1)
  /// Beyond this many entries the oldest are forgotten. Their showings are still in the desktop's list and in the
  /// delivered list.
  private static let mostEntries = 100

  private let store: any ShowingReader
  private let mover: ShowingMover
  private let showings: Showings
  private let server: ServerSession
  private let turn: Turn
  @Undoable private var state: State

  init(store: any ShowingReader, mover: ShowingMover, showings: Showings, server: ServerSession, turn: Turn) {
    self.store = store
    self.mover = mover
    self.showings = showings
    self.server = server
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var isIdle: Bool { state.entries.isEmpty }

  func isResending(_ showing: Showing) -> Bool {
    index(of: showing.serial).map { state.entries[$0].isResending } == true
  }

  // MARK: Events

  /// Gives a popup the prominence that it needs. Every popup from the queue passes through here on its way to the
  /// server.
  func prepare(_ popup: inout Popup, for showing: Showing, on traits: ServerTraits) {
    if popup.replaces == nil { state.lastArrival = turn.now }
    // A notification that is really critical must not wait behind a pinned popup.
    if showing.request.lane == .critical, !popup.mustBeSeen, state.front?.isPinned == true { endFront() }
    guard popup.mustBeSeen, traits.mayHidePopups else { return remove(showing.serial) }
    if !showing.isSeen, !showing.isSilentRepeat || index(of: showing.serial) == nil { add(showing, as: popup) }
    guard let index = index(of: showing.serial) else { return }
    let entry = state.entries[index]
    let prominence = wantedProminence(of: entry, on: traits)
    switch prominence {
    case .plain: break
    case .trial: popup.hint(.boolean, "transient", "true")
    case .pinned: popup.hint(.byte, "urgency", "2")
    case .resting: popup.hint(.byte, "urgency", "0")
    }
    if entry.isResending, let expiry = entry.expiry { popup.expiryToEnforce = max(expiry - turn.now, .zero) }
    state.entries[index].sent = prominence
    state.entries[index].isResending = false
    state.entries[index].carriedSound = popup.carriesSound
    let isFinal = wantedProminence(of: state.entries[index], on: traits) == prominence
    if entry.isSeen, isFinal { remove(entry.serial) }
  }

  /// Handles the expiry of a showing's popup if that is the end of a trial, and returns whether it is.
  func trialEnded(for showing: Showing) throws -> Bool {
    guard let index = index(of: showing.serial), state.entries[index].sent == .trial, showing.life.isLive,
      turn.now - state.lastArrival > Self.evictionTime,
      !server.flights.values.contains(where: { $0.popup.replaces == nil })
    else { return false }
    if state.front?.serial == showing.serial { pin() }
    try resend(showing, at: index)
    return true
  }

  func desktopChanged(to desktop: DesktopState) {
    guard state.isWatching else { return }
    let old = state.desktop ?? desktop
    state.desktop = desktop
    if old.isAway, !desktop.isAway {
      state.front?.end = turn.now + Self.bannerTime
      for index in state.entries.indices { state.entries[index].awaitsReturn = false }
    }
    // A desktop that is kept awake may be showing a presentation. Another trial leaves it to the server to decide.
    if !old.isKeptAwake, desktop.isKeptAwake, let index = frontIndex {
      state.entries[index].sent = nil
      state.front = nil
    }
  }

  func serverChanged() {
    if state.isWatching { turn.perform(.watchDesktop(nil)) }
    state = State()
  }

  func clockWasSet(by change: Span) {
    state.front = state.front.map { Front(serial: $0.serial, end: $0.end + change, isPinned: $0.isPinned) }
    state.nextPin = .epoch
    state.lastArrival = min(state.lastArrival + change, turn.now)
    for (index, entry) in state.entries.enumerated() { state.entries[index].expiry = entry.expiry.map { $0 + change } }
  }

  // MARK: Each turn

  /// Sends again each popup that needs it. Returns when to do so next, if nothing else happens.
  func arrange() throws -> Instant? {
    guard let traits = server.traits, !state.entries.isEmpty || state.isWatching else { return nil }
    while let last = state.entries.last, try showing(of: last) == nil { remove(last.serial) }
    if state.desktop?.hidesPopups == true {
      for index in state.entries.indices { state.entries[index].wasHidden = true }
    }
    let date = try traits.banner == nil ? showWhatWasHidden() : arrangeBanners(on: traits)
    if state.isWatching == state.entries.isEmpty {
      state.isWatching.toggle()
      state.desktop = nil
      turn.perform(.watchDesktop(state.isWatching ? traits : nil))
    }
    return date
  }

  /// Shows again what Do Not Disturb hid. Each popup is closed and sent anew, since Plasma keeps a hidden popup hidden
  /// when it is updated.
  private func showWhatWasHidden() throws -> Instant? {
    guard state.desktop?.hidesPopups == false else { return nil }
    for entry in state.entries.prefix(turn.sliceSize) {
      remove(entry.serial)
      if entry.wasHidden, let showing = try showing(of: entry) { try alertAgain(showing) }
    }
    return state.entries.isEmpty ? nil : turn.now
  }

  private func arrangeBanners(on traits: ServerTraits) throws -> Instant? {
    if let front = state.front, front.end <= turn.now, !isHidden { try minutePassed(for: front) }
    let first = try isHidden ? nil : firstInLine()
    if state.front?.serial != first?.serial {
      state.front = first.map { Front(serial: $0.serial, end: turn.now + Self.bannerTime) }
    }
    let awaitsPin = traits.banner == .passes && state.front?.isPinned == false && state.desktop != nil
    if awaitsPin, state.nextPin <= turn.now { pin() }
    for entry in state.entries { try bringUpToDate(entry, on: traits) }
    return awaitsPin && state.nextPin > turn.now ? state.nextPin : state.front?.end
  }

  private func minutePassed(for front: Front) throws {
    endFront()
    guard let index = index(of: front.serial), var showing = try showing(of: state.entries[index]) else { return }
    if state.desktop?.isAway == true {
      state.entries[index].awaitsReturn = true
    } else if front.isPinned {
      state.entries[index].isSeen = true
      showing.isSeen = true
      try mover.save(showing)
    } else {
      // The server may have dropped the trial, as it does while three banners wait. Any other entries are tried first.
      state.entries[index].sent = nil
      state.entries.insert(state.entries.remove(at: index), at: 0)
    }
  }

  private func firstInLine() throws -> Entry? {
    while let entry = state.entries.last(where: { !$0.awaitsReturn && !$0.isSeen }) {
      if try showing(of: entry) != nil { return entry }
      remove(entry.serial)
    }
    return nil
  }

  /// Has an entry's popup sent again if its prominence is out of date, or if it gets the banner after being out of
  /// sight.
  private func bringUpToDate(_ entry: Entry, on traits: ServerTraits) throws {
    let isFront = state.front?.serial == entry.serial
    let wanted = wantedProminence(of: entry, on: traits)
    let isOutdated = entry.sent != wanted
    guard isFront || isOutdated, let index = index(of: entry.serial) else { return }
    guard let showing = try showing(of: entry) else { return remove(entry.serial) }
    switch showing.life.stage {
    case .shown where isFront && entry.wasHidden, .evicted where isFront && entry.wasHidden: try alertAgain(showing)
    case .shown where isOutdated, .evicted where isFront:
      if !isFront, entry.sent != .resting { repeatTrial() }
      try resend(showing, at: index)
    case .evicted where entry.isSeen: remove(entry.serial)
    // A showing that the server has pushed out has no popup to change.
    case .evicted: state.entries[index].sent = wanted
    default: break
    }
  }

  // MARK: Steps

  private var frontIndex: Int? { state.front.flatMap { index(of: $0.serial) } }
  private var isHidden: Bool { showings.isLocked || state.desktop?.hidesPopups == true }

  private func wantedProminence(of entry: Entry, on traits: ServerTraits) -> Prominence {
    guard traits.banner != nil, !isHidden else { return .plain }
    let front = state.front?.serial == entry.serial ? state.front : nil
    if front?.isPinned == true { return .pinned }
    guard traits.banner == .waitsForPerson else { return .plain }
    guard front == nil else { return .trial }
    // With no entry in front, a trial or pinned popup is first sent as an ordinary one, because GNOME draws no waiting
    // banners after a close until it gets one.
    return state.front == nil && [.trial, .pinned].contains(entry.sent) ? .plain : .resting
  }

  /// Has the front entry's trial sent again. That trial has been waiting, unheard, behind a popup that is about to be
  /// closed.
  private func repeatTrial() {
    guard let index = frontIndex, state.entries[index].sent == .trial else { return }
    state.entries[index].sent = nil
    if state.entries[index].carriedSound { state.entries[index].wasHidden = true }
  }

  /// A newcomer takes the banner, so that it is seen and heard at its own time.
  private func add(_ showing: Showing, as popup: Popup) {
    remove(showing.serial)
    var entry = Entry(serial: showing.serial, expiry: popup.expiryToEnforce.map { turn.now + $0 })
    entry.needsNewPopup = !popup.icon.isEmpty && popup.hints.contains { $0.name == "image-path" }
    state.entries = state.entries.suffix(Self.mostEntries - 1) + [entry]
    if server.traits?.banner != nil { state.front = Front(serial: showing.serial, end: turn.now + Self.bannerTime) }
  }

  private func remove(_ serial: Int) {
    if let index = index(of: serial) { state.entries.remove(at: index) }
    if state.front?.serial == serial { state.front = nil }
  }

  private func pin() {
    state.front?.isPinned = true
    state.front?.end = turn.now + Self.bannerTime
  }

  private func endFront() {
    if state.front?.isPinned == true { state.nextPin = turn.now + Self.pauseBetweenPins }
    state.front = nil
  }

  /// Sends a popup again with another prominence. A pin can be an update in place. Any other change takes a new popup,
  /// since only closing the old popup takes its banner down.
  private func resend(_ showing: Showing, at index: Int) throws {
    state.entries[index].isResending = true
    let isPinned = state.front?.serial == showing.serial && state.front?.isPinned == true
    try isPinned && !state.entries[index].needsNewPopup ? mover.move(showing, .enqueue) : mover.bringBack(showing)
  }

  private func alertAgain(_ hidden: Showing) throws {
    var showing = hidden
    showing.isSilent = false
    if turn.now - showing.due > .minutes(1), showing.request.isReminder { showing.isOverdue = true }
    try mover.bringBack(showing)
  }

  private func index(of serial: Int) -> Int? { state.entries.lastIndex { $0.serial == serial } }

  /// An entry's showing, or `nil` once that has been answered or has left the screen for another reason.
  private func showing(of entry: Entry) throws -> Showing? {
    try store.showing(serial: entry.serial).flatMap { $0.life.isLive && $0.life.stage != .folded ? $0 : nil }
  }
}

extension ServerTraits {
  fileprivate var mayHidePopups: Bool { banner != nil || (quietSwitch != nil && !restoresAfterQuiet) }
}
