internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueSystem
internal import PopcueWeb

/// One connection that carries several topics. Its times are uptimes.
///
/// What comes is kept until ``takeNews()``, since libcurl lets no exchange be ended from within another's callback.
final class TopicStream {
  enum News {
    case event(StreamReader.Event)
    case caughtUp(topic: String)
    case ended(Cause)
  }

  private static let openingTime: Span = .seconds(15)
  /// A server does not mark the end of a replay, so a pause of this length does.
  private static let replayPause: Span = .milliseconds(200)
  /// A long one is more likely to stall on its way, and ends in a summary that is in no hurry.
  private static let longReplayPause: Span = .seconds(3)
  private static let recheckDelay: Span = .seconds(2)
  /// A second look at the cache leaves this many requests for opening streams.
  private static let reserve = 10

  /// Those of the orders that it is for.
  let numbers: Set<Int>
  let topics: [String]
  /// How long it may be silent once it is open.
  var patience: Span = .longest
  private(set) var openedAt: Span?
  private let channel: Channel
  private let client: HTTPClient
  private let pace: ServerPace
  private var reader: StreamReader
  private var exchange: HTTPExchange?
  private var lastLine = SystemClock.uptime
  private var news: [News] = []
  private var replay = Replay()
  private var lastReplayed: Span = .zero
  /// The topics whose whole cache has yet to be asked for.
  private var unconfirmed: [String]
  /// The topics whose replay has been put in order.
  private var ordered: Set<String> = []
  private var recheckTime: Span?
  private var secondLook: (exchange: HTTPExchange, until: Span)?

  /// The channels have one server and one login, and there is at least one.
  init(_ channels: [Int: Channel], client: HTTPClient, pace: ServerPace) {
    numbers = Set(channels.keys)
    channel = channels.values.first ?? Channel()
    reader = StreamReader(Array(channels.values))
    topics = reader.topicNames
    unconfirmed = channels.values.filter(\.needsEndOfReplay).map(\.topic)
    self.client = client
    self.pace = pace
    do {
      exchange = try get(
        reader, poll: false, receive: { [unowned self] in take($0) },
        end: { [unowned self] in end(because: $0 ?? Cause(.streamEnded)) })
    } catch {
      end(because: Cause(.unreachable, detail: Failure(error).description))
    }
  }

  var deadline: Span { news.isEmpty ? min(silenceEnd, nextLook) : .zero }

  func takeNews() -> [News] {
    if silenceEnd <= SystemClock.uptime { end(because: Cause(openedAt == nil ? .tooSlow : .streamSilent)) }
    if nextLook <= SystemClock.uptime { lookAgain() }
    defer { news = [] }
    return news
  }

  private var silenceEnd: Span { lastLine + (openedAt == nil ? Self.openingTime : patience) }

  private var nextLook: Span {
    if let secondLook { return secondLook.until }
    if openedAt != nil, !unconfirmed.isEmpty { return .zero }
    guard replay.isEmpty else { return lastReplayed + (replay.isLong ? Self.longReplayPause : Self.replayPause) }
    return recheckTime.map { max($0, pace.nextTurn(leaving: Self.reserve)) } ?? .longest
  }

  private func get(
    _ reader: StreamReader, poll: Bool, receive: @escaping ([UInt8]) -> Cause?, end: @escaping (Cause?) -> Void
  ) throws -> HTTPExchange {
    let query = reader.replayStart.map { "?\(poll ? "poll=1&" : "")since=\($0)" } ?? ""
    let url = "\(channel.server)/\(reader.topicNames.joined(separator: ","))/json\(query)"
    pace.spend()
    return try HTTPExchange(WebRequest(getting: url), access: channel.access, client: client, receive: receive) {
      [pace] cause in
      if cause == .tooManyRequests { pace.refused() }
      end(cause)
    }
  }

  private func take(_ chunk: [UInt8]) -> Cause? {
    let isReplaying = reader.replayStart != nil
    for event in reader.take(chunk, now: SystemClock.now) {
      lastLine = SystemClock.uptime
      switch event {
      case .opened:
        openedAt = lastLine
        if isReplaying { recheckTime = lastLine + Self.recheckDelay }
      case .message(let message) where message.age != nil:
        lastReplayed = lastLine
        if let surplus = replay.hold(message) { news.append(.event(.message(surplus))) }
        if replay.isFull { releaseReplay() }
        continue
      case .message: break
      case .keepalive: releaseReplay()
      }
      news.append(.event(event))
    }
    if reader.isForeign { return Cause(.notAStream) }
    return reader.isStuck ? Cause(.lineTooLong, number: StreamReader.lineBytes) : nil
  }

  private func end(because cause: Cause) {
    releaseReplay()
    news.append(.ended(cause))
  }

  private func releaseReplay() {
    news += replay.takeAll().map { .event(.message($0)) }
  }

  // MARK: Second looks at the cache

  private func lookAgain() {
    secondLook = nil
    if let topic = unconfirmed.first { return confirm(topic) }
    guard !replay.isEmpty else { return recheck() }
    let topic = topics.count > 1 ? replay.topicsToOrder.first { !ordered.contains($0) } : nil
    guard let topic, pace.nextTurn() <= SystemClock.uptime else { return releaseReplay() }
    // ntfy sorts the replay of several topics by seconds, and shuffles each second. That of one topic is in order.
    ordered.insert(topic)
    var ids: [String] = []
    poll(
      reader.forSecondLook(at: topic), each: { ids.append($0.id) },
      then: { [unowned self] _ in replay.order(topic, as: ids) })
  }

  /// A poll has an end, which a replay has not. So only a poll can show that nothing more of a topic is on its way.
  private func confirm(_ topic: String) {
    var kept: [News] = []
    poll(
      reader.forSecondLook(at: topic), each: { kept.append(.event(.message($0))) },
      then: { [unowned self] cause in
        unconfirmed.removeAll { $0 == topic }
        if let cause { end(because: cause) } else { news += kept + [.caughtUp(topic: topic)] }
      })
  }

  /// ntfy sends a message out before it caches it. One that was between the two as the stream opened is in neither
  /// that nor its replay, so the cache is asked once more.
  private func recheck() {
    guard let time = recheckTime, max(time, pace.nextTurn(leaving: Self.reserve)) <= SystemClock.uptime else { return }
    recheckTime = nil
    poll(reader.forSecondLook(), each: { [unowned self] in news.append(.event(.message($0))) }, then: { _ in })
  }

  private func poll(
    _ given: StreamReader?, each: @escaping (RemoteMessage) -> Void, then done: @escaping (Cause?) -> Void
  ) {
    guard var reader = given else { return done(Cause(.streamEnded)) }
    var room = StreamReader.lineBytes * 128
    let exchange = try? get(
      reader, poll: true,
      receive: { chunk in
        for case .message(let message) in reader.take(chunk, now: SystemClock.now) { each(message) }
        room -= chunk.count
        return room < 0 ? Cause(.flood) : nil
      },
      end: { [unowned self] cause in
        done(cause)
        secondLook = nil
      })
    secondLook = exchange.map { ($0, SystemClock.uptime + Self.openingTime) }
    if exchange == nil { done(Cause(.unreachable)) }
  }
}
