package import PopcueBasics
package import PopcueModel

/// Reads one connection's stream of several topics, and works out from where the next connection has to take each up.
///
/// That is a time, not a message's id: ntfy skips a delayed message that was published before the id, and replays all
/// of its cache for an id that was not cached. What comes twice is known by its id.
package struct StreamReader {
  /// `since` has the point to take up from, for each topic.
  package enum Event: Equatable {
    case opened(since: [String: Int])
    case message(RemoteMessage)
    case keepalive(interval: Span?, since: [String: Int], withNews: Set<String>)
  }

  private struct Topic {
    let isRegistration: Bool
    var since: Int?
    /// The cache is being replayed, until the first keepalive. What is older than this is for another topic's sake.
    var replayStart: Int?
    /// It has not been followed before, so nothing of it in the cache is wanted.
    let isNew: Bool
  }

  package static let lineBytes: Int = 128 << 10
  /// Beyond the longest that ntfy can cache. Such a line has to be got past, or every replay would stop at it.
  private static let endlessBytes = 32 << 20
  private static let longestID = 64
  /// A message is dated when its upload starts, so it may be older than a keepalive that came before it.
  private static let overlap = 300

  private var topics: [String: Topic] = [:]
  private var lines = LineSplitter(limit: Self.lineBytes)
  private var openedAt: Int?
  private var lastKeepalive: Int?
  private var withNews: Set<String> = []
  /// What answered is no ntfy server.
  package private(set) var isForeign: Bool = false

  package init(_ channels: [Channel]) {
    for channel in channels where channel.since ?? .max <= topics[channel.topic]?.since ?? .max {
      topics[channel.topic] = Topic(
        isRegistration: channel.isRegistration, since: channel.since, replayStart: channel.since,
        isNew: channel.since == nil)
    }
  }

  package var topicNames: [String] { topics.keys.sorted() }
  /// From when the server has to replay its cache, if it has to.
  package var replayStart: Int? { topics.values.compactMap(\.replayStart).min() }

  /// A line is so far past its limit that the connection is of no more use.
  package var isStuck: Bool { lines.skippedCount ?? 0 > Self.endlessBytes }

  /// A reader for a second look at the cache: of one topic from its start, or else of all from just before this opened.
  package func forSecondLook(at only: String? = nil) -> StreamReader? {
    guard let openedAt else { return nil }
    var reader = self
    reader.lines = LineSplitter(limit: Self.lineBytes)
    reader.topics = topics.filter { only ?? $0.key == $0.key }.mapValues { topic in
      var topic = topic
      topic.replayStart = max(topic.since ?? 0, only == nil ? openedAt - 5 : 0)
      return topic
    }
    return reader
  }

  /// `now` stands in for a time that the server leaves out.
  package mutating func take(_ chunk: [UInt8], now: Instant) -> [Event] {
    lines.take(chunk).compactMap { line in
      let message = RemoteMessage(line, longestID: Self.longestID)
      let time = min(max(0, message.time ?? now.unixSeconds), Instant.latest.unixSeconds)
      switch message.event {
      case "open": return open(at: time)
      case "keepalive": return keepAlive(at: time)
      case "message": return receive(message, at: time)
      default: return message.fault != nil || message.isWithdrawal ? receive(message, at: time) : nil
      }
    }
  }

  private mutating func open(at time: Int) -> Event? {
    guard openedAt == nil, !isForeign else { return nil }
    openedAt = time
    lastKeepalive = time
    let isReplaying = replayStart != nil
    for (name, topic) in topics {
      // A topic may hold messages from earlier in this second, unless it is a registration's, which is new.
      let start = min(topic.since ?? (topic.isRegistration ? time : .max), time + 1)
      topics[name]?.since = start
      topics[name]?.replayStart = isReplaying ? start : nil
    }
    return .opened(since: topics.compactMapValues(\.since))
  }

  /// Live messages overtake replayed ones, so only a keepalive, which follows the replay, shows that none is missing.
  private mutating func keepAlive(at time: Int) -> Event? {
    guard let last = lastKeepalive else { return nil }
    for (name, topic) in topics {
      topics[name]?.since = min(max(topic.since ?? 0, time - Self.overlap), time + 1)
      topics[name]?.replayStart = nil
    }
    lastKeepalive = time
    defer { withNews = [] }
    return .keepalive(
      interval: time > last ? .seconds(time - last) : nil, since: topics.compactMapValues(\.since), withNews: withNews)
  }

  private mutating func receive(_ given: RemoteMessage, at time: Int) -> Event? {
    guard let openedAt else {
      isForeign = true
      return nil
    }
    var message = given
    // History has to tell of a line that cannot be read, even if it cannot tell whose that was.
    if topics[message.topic] == nil, message.fault != nil || topics.count == 1 {
      message.topic = topicNames.first ?? ""
    }
    // Anybody who can publish can send a withdrawal, whereas only the app's own server has its keys.
    guard let topic = topics[message.topic], !(message.isWithdrawal && topic.isRegistration) else { return nil }
    if let start = topic.replayStart, message.fault == nil, time < openedAt || topic.isNew {
      guard time >= start else { return nil }
      if time < openedAt { message.age = .seconds(openedAt - time) }
    }
    withNews.insert(message.topic)
    return .message(message)
  }
}

extension RemoteMessage {
  /// A line that has no id of its own is known by its digest, so that a replay does not record it again.
  fileprivate init(_ line: LineSplitter.Line, longestID: Int) {
    switch line {
    case .tooLong(let start):
      self.init(id: start.digest, fault: Cause(.lineTooLong, number: StreamReader.lineBytes))
      topic = start.topic
    case .whole(let bytes):
      do {
        let value = try Value(json: bytes)
        try self.init(value.fields.map { .fields($0.filter { $1 != .null }) } ?? value, strict: false)
        age = nil
        fault = nil
        isSurplus = false
        try require(!event.isEmpty, tr("it names no event"))
        if id.isEmpty { id = bytes.digest }
        try Limits.check(exact: id, tr("the id"), bytes: longestID)
      } catch {
        self.init(id: bytes.digest, fault: Cause(.unreadable, detail: Failure(error).description))
        topic = bytes.topic
      }
    }
  }
}

extension [UInt8] {
  fileprivate var digest: String { String(decoding: self, as: UTF8.self).digest }

  /// That of a line which cannot be decoded. ntfy writes it near the start.
  fileprivate var topic: String {
    guard let key = prefix(200).firstRange(of: #""topic":""#.utf8) else { return "" }
    return String(decoding: prefix(200)[key.upperBound...], as: UTF8.self).splitOnce(at: "\"")?.head ?? ""
  }
}
