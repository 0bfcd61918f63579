internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueStore

/// Owns the subscriptions and registrations, and lets each of their messages through once, at a bounded rate.
final class Channels {
  /// What is kept in memory about one channel's messages.
  private struct Flow {
    var allowance = Allowance(burst: Limits.messagesAtOnce, thenEvery: .milliseconds(500))
    /// Replays have their own allowance, so that a live flood cannot keep them out. `popcue-push` has already cut a
    /// replay down to its newest messages, but a replay that stalled on its way comes in several parts.
    var replayAllowance = Allowance(burst: 3 * Limits.messagesAtOnce, thenEvery: .milliseconds(100))
    /// The newest message over the limit. It is let through next, since it may be the sender's last word.
    var held: RemoteMessage?
    /// The history entry that counts the dropped messages.
    var flood: (serial: Int, lastDrop: Instant)?
    /// The ntfy server's times of the latest live messages, by their notifications' keys.
    var liveTimes: [Key: Int] = [:]

    /// Whether a message is replayed after a later message of its sequence, which it must not undo. The time of a live
    /// message is noted for that comparison.
    mutating func isOvertaken(_ message: RemoteMessage, key: Key) -> Bool {
      guard message.age == nil else { return message.time ?? .max < liveTimes[key] ?? .min }
      if liveTimes.count > 100 { liveTimes = [:] }
      if !message.sequenceID.isEmpty { liveTimes[key] = message.time }
      return false
    }

    /// Spends allowance on a message, and returns false if there is none. A live message never overtakes the held
    /// message.
    mutating func takeAllowance(for message: RemoteMessage, at now: Instant) -> Bool {
      message.age == nil ? held == nil && allowance.take(at: now) : replayAllowance.take(at: now)
    }
  }

  /// How many message ids are kept to recognize a message that comes twice.
  private static let keptIDs = 50_000
  /// A flood that has paused for this long is over.
  private static let floodRest: Span = .minutes(1)

  private let store: any ChannelStore
  private let apps: AppRegistry
  private let history: HistoryLog
  private let orders: BulkOrders
  private let reception: Reception
  private let turn: Turn
  /// By the channel's URL.
  @Undoable private var flows: [String: Flow]

  init(
    store: any ChannelStore, apps: AppRegistry, history: HistoryLog, orders: BulkOrders, reception: Reception,
    turn: Turn
  ) {
    self.store = store
    self.apps = apps
    self.history = history
    self.orders = orders
    self.reception = reception
    self.turn = turn
    _flows = Undoable([:], in: turn)
  }

  func all() throws -> [Channel] { try store.channels() }

  /// The channels of the apps for which the user has not turned push off.
  func wanted() throws -> [Channel] { try all().filter { try apps.app($0.app).settings.push != false } }

  func registration(of app: AppID) throws -> Channel? {
    try all().first { $0.isRegistration && $0.app == app }
  }

  // MARK: Adding and removing

  /// Returns the channel as it has to be opened. If a channel with its URL is stored, it goes on from where that has
  /// got to.
  func check(_ new: Channel) throws -> Channel {
    try Limits.check(identifier: new.app, tr("the app id"))
    try new.access.validate()
    try apps.requirePush(of: new.app)
    let others = try all().filter { $0.url != new.url }
    try Limits.check(count: others.count + 1, tr("too many subscriptions and registrations"), atMost: Limits.channels)
    var channel = new
    if let old = try store.channel(url: new.url) {
      try require(old.keys == new.keys, tr("that address is an app's own endpoint"))
      channel = old
      channel.app = new.app
      channel.access = new.access
      return channel
    }
    let stem = new.isRegistration ? "push" : new.topic
    let taken = others.filter { !(new.isRegistration && $0.isRegistration) }.map(\.name)
    channel.name = ([stem] + (2...Limits.channels).map { "\(stem)~\($0)" }).first { !taken.contains($0) } ?? stem
    return channel
  }

  /// Stores a channel. A registration takes the place of its app's earlier registration.
  func add(_ new: Channel, since: Int) throws {
    var channel = try check(new)
    channel.since = min(channel.since ?? since, since)
    if channel.isRegistration, let old = try registration(of: channel.app), old.url != channel.url { try remove(old) }
    try apps.register(channel.app)
    try store.save(channel)
    turn.perform(.channelsChanged)
    turn.announce(channel.app)
  }

  func remove(where matches: (Channel) -> Bool) throws -> [Channel] {
    let channels = try all().filter(matches)
    for channel in channels { try remove(channel) }
    return channels
  }

  private func remove(_ channel: Channel) throws {
    try store.delete(channel)
    flows[channel.url] = nil
    turn.perform(.channelsChanged)
    turn.announce(channel.app)
  }

  // MARK: Streams

  /// Stores the time on the ntfy server's clock from which the channel's stream is to be taken up again.
  func passed(_ since: Int, on url: String) throws {
    guard var channel = try store.channel(url: url), channel.since != since else { return }
    channel.since = since
    try store.save(channel)
  }

  func refused(_ channel: Channel, because cause: Cause) throws {
    try history.record(.failed, of: Request(about: channel), due: nil, because: cause)
    // Only a refused login gets a notice, since an expired token would otherwise look like a quiet topic. The other
    // refusals may come from a network such as a hotel's.
    guard cause.isDenial,
      try store.channel(url: channel.url)?.access == channel.access
    else { return }
    turn.hand(.tell(.accessRefused(to: channel.publicURL, app: channel.app, cause)))
  }

  func received(_ messages: [RemoteMessage], on url: String) throws {
    guard let stored = try store.channel(url: url), try apps.app(stored.app).settings.push != false else { return }
    var channel = stored
    var flow = flows[url] ?? Flow()
    let droppedBefore = channel.droppedCount
    for message in messages where try message.id != flow.held?.id && !store.hasMessage(message.id, of: channel) {
      if message.isSurplus {
        try drop(message, on: &channel)
      } else if flow.takeAllowance(for: message, at: turn.now) {
        try admit(message, on: &channel, in: &flow)
      } else if let held = exchange(&flow.held, with: message) {
        try drop(held, on: &channel)
      }
    }
    if channel.droppedCount > droppedBefore {
      try noteFlood(of: channel.droppedCount - droppedBefore, on: channel, in: &flow)
    }
    flows[url] = flow
    if channel != stored { try store.save(channel) }
  }

  /// Lets through the held messages that have allowance again. Returns when the next held message may go.
  func releaseWhatIsDue() throws -> Instant? {
    for (url, var flow) in flows where flow.held != nil {
      guard flow.allowance.take(at: turn.now), let message = flow.held.take() else { continue }
      if var channel = try store.channel(url: url) {
        try admit(message, on: &channel, in: &flow)
        try store.save(channel)
      }
      flows[url] = flow
    }
    return flows.values.filter { $0.held != nil }.map(\.allowance.nextTurn).min()
  }

  func clockWasSet() {
    flows = flows.mapValues { Flow(held: $0.held) }
  }

  /// Counts a message as dropped. Its id is kept, so that a replay neither shows it nor counts it again.
  private func drop(_ message: RemoteMessage, on channel: inout Channel) throws {
    channel.droppedCount = min(channel.droppedCount + 1, .largestStored)
    try store.addDroppedMessage(message.id, of: channel, keeping: Self.keptIDs)
  }

  /// Lets a message through. Its id is committed in the same turn as its notification.
  private func admit(_ message: RemoteMessage, on channel: inout Channel, in flow: inout Flow) throws {
    channel.messageCount = min(channel.messageCount + 1, .largestStored)
    channel.lastMessage = turn.now
    if !channel.isRegistration { channel.lastTitle = (message.title.nonEmpty ?? message.text).shortened(toBytes: 120) }
    try store.addMessage(message.id, of: channel, keeping: Self.keptIDs)
    let key = channel.key(of: message)
    guard flow.isOvertaken(message, key: key) else {
      try orders.apply(to: key)
      return try reception.receive(message, on: channel)
    }
    var request = Request(about: channel)
    request.content.title = channel.lastTitle
    try history.record(.replaced, of: request, due: nil, because: Cause(.idTaken))
  }

  private func noteFlood(of count: Int, on channel: Channel, in flow: inout Flow) throws {
    if let (serial, lastDrop) = flow.flood, turn.now - lastDrop < Self.floodRest {
      flow.flood = (serial, turn.now)
      try history.amend(serial) { $0.cause?.number += count }
    } else {
      let cause = Cause(.flood, number: count)
      flow.flood = (try history.record(.failed, of: Request(about: channel), due: nil, because: cause).serial, turn.now)
    }
  }
}

extension Request {
  /// The request under which history files a channel's refusals and floods.
  init(about channel: Channel) {
    self.init()
    key = Key(app: channel.app, id: "\(channel.name)/")
    content.title = channel.publicURL
  }
}
