internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueSystem
internal import PopcueWeb

/// Keeps one stream open for all the channels of a server and a login, and reports to each what comes for it.
///
/// A change of topics takes a new stream, and the old one goes on until that has opened. A server refuses a whole
/// stream for one topic that it forbids, so that topic is found by halving. Its times are uptimes.
final class Follower {
  private struct Member {
    /// Its `since` moves on with every keepalive.
    var channel: Channel
    var storedSince: Int?
    var restUntil: Span = .zero
    /// It may be the cause of a refusal, so it is next tried by itself.
    var goesAlone = false
  }

  private static let firstRest: Span = .milliseconds(250)
  private static let longestRest: Span = .minutes(1)
  private static let restAfterRefusal: Span = .minutes(5)
  /// A stream that has lasted this long was a good one.
  private static let steadyTime: Span = .seconds(10)
  private static let longestKeepalive: Span = .minutes(10)
  /// Orders that are given together share their first stream.
  private static let gatheringTime: Span = .milliseconds(20)
  /// A stream replays from the oldest point of its topics, so that of a quiet one is stored once it lags by this much.
  private static let longestLag = 3600
  /// Proxies refuse a longer address.
  private static let topicBytes = 3000

  private let login: (server: String, access: ServerAccess)
  private let client: HTTPClient
  private let pace: ServerPace
  private let report: (TransportReport, _ number: Int) -> Void
  /// By the number of their order.
  private var members: [Int: Member] = [:]
  private var current: TopicStream?
  private var attempt: TopicStream?
  private var restUntil: Span = .zero
  private var failures = 0
  /// How many may join in the next attempt.
  private var batchSize = Int.max
  /// ntfy's usual one, until this server has shown its own.
  private var keepaliveInterval: Span = .seconds(45)

  init(
    like channel: Channel, client: HTTPClient, pace: ServerPace,
    report: @escaping (TransportReport, _ number: Int) -> Void
  ) {
    login = (channel.server, channel.access)
    self.client = client
    self.pace = pace
    self.report = report
  }

  var isEmpty: Bool { members.isEmpty }
  var deadline: Span { min(current?.deadline ?? .longest, attempt?.deadline ?? nextAttempt) }

  func hasRoom(for channel: Channel) -> Bool {
    login == (channel.server, channel.access)
      && members.values.reduce(0) { $0 + $1.channel.topic.utf8.count + 1 } < Self.topicBytes
  }

  func add(_ channel: Channel, number: Int) {
    members[number] = Member(channel: channel, storedSince: channel.since)
    restUntil = SystemClock.uptime + Self.gatheringTime
    if pace.closedUntil > restUntil { report(TransportReport(.lost, cause: .tooManyRequests), number) }
  }

  func remove(number: Int) {
    members[number] = nil
  }

  /// The machine has woken or changed networks, so a connection that looks open may well be dead, and a refusal may
  /// have been that of a hotel's network.
  func reconnect() {
    (current, attempt) = (nil, nil)
    (failures, restUntil) = (0, .zero)
    forgetRefusals()
  }

  /// Passes on what has come, and does what is due.
  func advance() {
    for stream in [current, attempt].compactMap({ $0 }) {
      for news in stream.takeNews() where stream === current || stream === attempt { take(news, from: stream) }
    }
    if attempt == nil, nextAttempt <= SystemClock.uptime { connect() }
  }

  // MARK: Connecting

  private var waiting: [Int] { members.keys.filter { current?.numbers.contains($0) != true }.sorted() }
  private var ready: [Int] { waiting.filter { members[$0]?.restUntil ?? .zero <= SystemClock.uptime } }

  private var nextAttempt: Span {
    let wanted = Set(members.values.map(\.channel.topic))
    let hasUnwanted = current.map { !wanted.isSuperset(of: $0.topics) } == true
    let soonest = hasUnwanted ? .zero : waiting.compactMap { members[$0]?.restUntil }.min()
    return soonest.map { max($0, restUntil, pace.nextTurn()) } ?? .longest
  }

  private func connect() {
    let alone = ready.first { members[$0]?.goesAlone == true }
    let numbers = alone.map { [$0] } ?? Set(ready.prefix(batchSize)).union(current?.numbers ?? [])
    let channels = members.filter { numbers.contains($0.key) }.mapValues(\.channel)
    if channels.isEmpty { current = nil } else { attempt = TopicStream(channels, client: client, pace: pace) }
  }

  private func take(_ news: TopicStream.News, from stream: TopicStream) {
    switch news {
    case .event(.opened(let since)): opened(stream, since: since)
    case .event(.message(let message)):
      for number in stream.numbers {
        guard let channel = members[number]?.channel, channel.topic == message.topic else { continue }
        report(.with { ($0.event, $0.message) = (.message, message.decoded(with: channel.keys)) }, number)
      }
    case .event(.keepalive(let interval, let since, let withNews)):
      expectKeepalives(every: interval ?? keepaliveInterval)
      for number in stream.numbers { passed(since, number: number, withNews: withNews) }
    case .caughtUp(let topic):
      for number in stream.numbers where members[number]?.channel.topic == topic {
        report(TransportReport(.caughtUp), number)
      }
    case .ended(let cause): stream === current ? lose(stream, because: cause) : fail(stream, because: cause)
    }
  }

  private func opened(_ stream: TopicStream, since: [String: Int]) {
    let newcomers = stream.numbers.subtracting(current?.numbers ?? [])
    // What barred this one may have barred the others too.
    if newcomers.contains(where: { members[$0]?.goesAlone == true }) { forgetRefusals() }
    (current, attempt, batchSize) = (stream, nil, .max)
    pace.accepted()
    expectKeepalives(every: keepaliveInterval)
    for number in newcomers.sorted() {
      guard let start = members[number].flatMap({ since[$0.channel.topic] }) else { continue }
      members[number]?.channel.since = start
      members[number]?.storedSince = start
      report(TransportReport(.opened, since: start), number)
    }
  }

  /// A keepalive with no news before it does not wake the service.
  private func passed(_ points: [String: Int], number: Int, withNews: Set<String>) {
    guard let member = members[number], let since = points[member.channel.topic] else { return }
    members[number]?.channel.since = since
    let lag = since - (member.storedSince ?? since)
    guard withNews.contains(member.channel.topic) || lag < 0 || (!withNews.isEmpty && lag > Self.longestLag) else {
      return
    }
    members[number]?.storedSince = since
    report(TransportReport(.passed, since: since), number)
  }

  private func expectKeepalives(every interval: Span) {
    keepaliveInterval = min(interval, Self.longestKeepalive)
    current?.patience = keepaliveInterval * 2 + .seconds(2)
  }

  // MARK: Failing

  private func lose(_ stream: TopicStream, because cause: Cause) {
    current = nil
    // The server may have a longer interval than is known, which only waiting for it can show.
    if cause.code == .streamSilent { expectKeepalives(every: keepaliveInterval * 2) }
    failures = SystemClock.uptime - (stream.openedAt ?? .zero) > Self.steadyTime ? 0 : min(failures + 1, 4)
    rest(stream.numbers.sorted(), because: cause)
  }

  private func fail(_ stream: TopicStream, because cause: Cause) {
    attempt = nil
    let newcomers = stream.numbers.subtracting(current?.numbers ?? [])
    guard cause.mayConcernOneTopic else {
      if cause.isRefusal, !ready.isEmpty { return refuse(ready, for: Self.restAfterRefusal, because: cause) }
      failures = min(failures + 1, 20)
      return rest(ready, because: cause)
    }
    if newcomers.count > 1 {
      batchSize = newcomers.count / 2
    } else if let number = newcomers.first {
      members[number]?.goesAlone = true
      // Forbidden topics take turns at being tried again, so that many earn no more refusals than a few.
      let turns = min(12, members.values.count { $0.goesAlone })
      if stream.numbers.count == 1 { refuse([number], for: Self.restAfterRefusal * turns, because: cause) }
    } else {
      current = nil
    }
  }

  private func rest(_ numbers: [Int], because cause: Cause) {
    restUntil = Self.end(of: min(Self.firstRest * (1 << failures), Self.longestRest))
    for number in numbers where members[number] != nil { report(TransportReport(.lost, cause: cause), number) }
  }

  private func refuse(_ numbers: [Int], for rest: Span, because cause: Cause) {
    let end = Self.end(of: rest)
    for number in numbers where members[number] != nil {
      members[number]?.restUntil = end
      report(TransportReport(.refused, cause: cause), number)
    }
  }

  private func forgetRefusals() {
    batchSize = .max
    for number in members.keys {
      members[number]?.restUntil = .zero
      members[number]?.goesAlone = false
    }
  }

  /// Up to half of it sooner, or all of a server's subscribers would come back in the same instant.
  private static func end(of rest: Span) -> Span {
    SystemClock.uptime + Span(microseconds: .random(in: rest.microseconds / 2...rest.microseconds))
  }
}

extension Cause {
  /// Trying again soon would only bring the same.
  fileprivate var isRefusal: Bool {
    [.badCertificate, .redirected, .notAStream].contains(code) || (code == .httpStatus && number == 401)
  }

  fileprivate var mayConcernOneTopic: Bool { code == .httpStatus && [400, 403].contains(number) }
}
