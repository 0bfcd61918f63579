package import PopcueModel

/// Reads one connection's stream, and works out from where the next connection has to take it up.
///
/// That is a time, not a message's id: ntfy skips a delayed message that was published before the id, and replays all
/// of its cache for an id that was not cached. What comes twice is known by its id.
package struct StreamReader {
  package enum Event: Equatable {
    case opened(since: Int)
    case message(RemoteMessage)
    /// `since` is set if the point to take up from has to be stored anew.
    case keepalive(interval: Span?, since: Int?)
  }

  package static let lineBytes: Int = 128 << 10
  /// Beyond the longest that ntfy can cache. Such a line has to be got past, or every replay would stop at it.
  private static let endlessBytes = 32 << 20
  private static let longestID = 64
  /// A message is dated when its upload starts, so it may be older than a keepalive that came before it.
  private static let overlap = 300

  private let isRegistration: Bool
  private var lines = LineSplitter(limit: Self.lineBytes)
  private var since: Int?
  /// The cache is being replayed from this time, until the first keepalive.
  package private(set) var replayStart: Int?
  private var openedAt: Int?
  private var lastKeepalive: Int?
  private var hasNews = false
  /// What answered is no ntfy server.
  package private(set) var isForeign: Bool = false

  package init(_ channel: Channel) {
    isRegistration = channel.isRegistration
    since = channel.since
    replayStart = channel.since
  }

  /// A line is so far past its limit that the connection is of no more use.
  package var isStuck: Bool { lines.skippedCount ?? 0 > Self.endlessBytes }

  /// A reader for a second look at the cache, from just before this stream opened.
  package var forRecheck: StreamReader? {
    guard let openedAt, let since else { return nil }
    var reader = self
    reader.lines = LineSplitter(limit: Self.lineBytes)
    reader.replayStart = max(since, openedAt - 5)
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
      case _ where message.fault != nil: return receive(message, at: time)
      // Anybody who can publish can send these, whereas only the app's own server has its keys.
      case _ where message.isWithdrawal && !isRegistration: return receive(message, at: time)
      default: return nil
      }
    }
  }

  private mutating func open(at time: Int) -> Event? {
    guard openedAt == nil, !isForeign else { return nil }
    openedAt = time
    lastKeepalive = time
    // A topic may hold messages from earlier in this second, unless it is a registration's, which is new.
    let start = min(since ?? (isRegistration ? time : .max), time + 1)
    since = start
    replayStart = replayStart.map { min($0, start) }
    return .opened(since: start)
  }

  /// Live messages overtake replayed ones, so only a keepalive, which follows the replay, shows that none is missing.
  private mutating func keepAlive(at time: Int) -> Event? {
    guard let old = since, let last = lastKeepalive else { return nil }
    let new = min(max(old, time - Self.overlap), time + 1)
    since = new
    replayStart = nil
    lastKeepalive = time
    defer { hasNews = false }
    return .keepalive(interval: time > last ? .seconds(time - last) : nil, since: hasNews || new < old ? new : nil)
  }

  private mutating func receive(_ message: RemoteMessage, at time: Int) -> Event? {
    guard let openedAt else {
      isForeign = true
      return nil
    }
    var message = message
    if let replayStart, message.fault == nil, time < openedAt {
      guard time >= replayStart else { return nil }
      message.age = .seconds(openedAt - time)
    }
    hasNews = true
    return .message(message)
  }
}

extension RemoteMessage {
  /// A line that has no id of its own is known by its digest, so that a replay does not record it again.
  fileprivate init(_ line: LineSplitter.Line, longestID: Int) {
    switch line {
    case .tooLong(let start):
      self.init(id: start.digest, fault: Cause(.lineTooLong, number: StreamReader.lineBytes))
    case .whole(let bytes):
      do {
        let value = try Value(json: bytes)
        try self.init(value.fields.map { .fields($0.filter { $1 != .null }) } ?? value, strict: false)
        age = nil
        fault = nil
        try require(!event.isEmpty, "it names no event")
        if id.isEmpty { id = bytes.digest }
        try Limits.check(exact: id, "id", bytes: longestID)
      } catch {
        self.init(id: bytes.digest, fault: Cause(.unreadable, detail: Failure(error).description))
      }
    }
  }
}

extension [UInt8] {
  fileprivate var digest: String { String(decoding: self, as: UTF8.self).digest }
}
