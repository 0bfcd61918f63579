internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueStore

/// Turns a message that its channel has let through into a notification, a withdrawal or a refusal.
final class Reception {
  private struct State {
    /// The allowance for downloads in megabytes, by the channel's URL.
    var downloads: [String: Allowance] = [:]
    /// When the first and the latest message of the present replay came.
    var replay: (start: Instant, latest: Instant)?
  }

  /// How long a showing waits for its files, which is longer than a download may take.
  private static let downloadTime: Span = .seconds(20)
  /// An ntfy server does not mark the end of a replay, so a pause of this length counts as the end.
  private static let replayPause: Span = .milliseconds(500)
  private static let longestReplay: Span = .seconds(35)

  private let pushes: Pushes
  private let showings: Showings
  private let timetable: Timetable
  private let apps: AppRegistry
  private let history: HistoryLog
  private let turn: Turn
  @Undoable private var state: State

  init(pushes: Pushes, showings: Showings, timetable: Timetable, apps: AppRegistry, history: HistoryLog, turn: Turn) {
    self.pushes = pushes
    self.showings = showings
    self.timetable = timetable
    self.apps = apps
    self.history = history
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  /// When the replay will count as ended if no more of it comes, or `nil` if no replay is under way.
  func replayEnd() throws -> Instant? {
    guard let (start, latest) = state.replay else { return nil }
    let limit = start + Self.longestReplay
    let end = try showings.isTransformingAny() ? limit : min(limit, latest + Self.replayPause)
    if end <= turn.now { state.replay = nil }
    return end > turn.now ? end : nil
  }

  func clockWasSet() {
    state = State()
  }

  func receive(_ message: RemoteMessage, on channel: Channel) throws {
    if let fault = message.fault { return try refuse(message, on: channel, because: fault) }
    let key = try avoidingLocalRequests(channel.key(of: message))
    guard !message.isWithdrawal else { return try withdraw(key) }
    let translation: Translation
    do { translation = try untranslated { try Translation(message, on: channel) } } catch {
      return try refuse(message, on: channel, because: Cause(.unreadable, detail: Failure(error).description))
    }
    let fallback: InterruptionLevel = channel.isRegistration ? .active : .timeSensitive
    var request = try apps.screen(translation.request, inPlaceOfCritical: fallback)
    request.key = key
    var occurrence = Occurrence(request: request, due: max(.epoch, turn.now - (message.age ?? .zero)))
    occurrence.isReplayed = message.age != nil
    if occurrence.isReplayed { state.replay = (state.replay?.start ?? turn.now, turn.now) }
    try timetable.makeWay(for: request.key)
    if channel.isRegistration {
      try pushes.deliver(occurrence)
    } else {
      try show(occurrence, translation, on: channel)
    }
  }

  private func show(_ occurrence: Occurrence, _ translation: Translation, on channel: Channel) throws {
    var allowance = state.downloads[channel.url] ?? Allowance(burst: 500, thenEvery: .seconds(10))
    let (downloads, refused) = translation.downloads.split { allowance.take(($0.limit - 1) >> 20 + 1, at: turn.now) }
    state.downloads[channel.url] = allowance
    let serial =
      try showings.updateOrMakeWay(for: occurrence)
      ?? showings.deliver(occurrence, transformation: downloads.isEmpty ? nil : Self.downloadTime)
    try history.amend(serial) { entry in
      entry.faults = translation.faults + refused.map { Cause(.downloadsPaced).about($0.name) }
    }
    guard !downloads.isEmpty, try showings.showing(serial: serial) != nil else { return }
    turn.perform(.download(downloads, serial: serial, message: occurrence.request.nonce))
  }

  /// A key that no local request has. A person may have given their own reminder an id that starts with a topic's name.
  private func avoidingLocalRequests(_ key: Key) throws -> Key {
    let holders = try timetable.pending(key).map(\.request) + [showings.showing(key)?.request].compactMap { $0 }
    guard holders.contains(where: { $0.schedule.trigger != .push }) else { return key }
    return try avoidingLocalRequests(Key(app: key.app, id: "\(key.id)~"))
  }

  /// Withdraws a message's notification and any snooze of it. This is done at once, since the next message may use the
  /// same id.
  private func withdraw(_ key: Key) throws {
    _ = try timetable.withdraw(key, under: .with { $0.lastRow = .max })
    try showings.withdraw(key, because: .withdrawn)
  }

  private func refuse(_ message: RemoteMessage, on channel: Channel, because cause: Cause) throws {
    var request = Request(about: channel)
    request.key.id.text += message.id
    try history.record(.failed, of: request, due: nil, because: cause)
  }
}
