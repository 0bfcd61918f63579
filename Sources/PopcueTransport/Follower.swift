internal import PopcueModel
internal import PopcueRemote
internal import PopcueSystem

/// Keeps one channel's stream open, and reports what comes over it.
final class Follower: Job {
  private enum State {
    case resting(until: Span)
    case connecting(HTTPExchange, until: Span)
    case open(HTTPExchange, since: Span, lastLine: Span)
  }

  private static let openingTime: Span = .seconds(15)
  private static let firstRest: Span = .milliseconds(250)
  private static let longestRest: Span = .minutes(1)
  private static let restAfterRefusal: Span = .minutes(5)
  /// A stream that has lasted this long was a good one.
  private static let steadyTime: Span = .seconds(10)
  private static let longestKeepalive: Span = .minutes(10)
  private static let recheckDelay: Span = .seconds(2)

  private let client: HTTPClient
  private let report: (TransportReport) -> Void
  private var channel: Channel
  private var state: State = .resting(until: .zero)
  private var reader: StreamReader
  private var failures = 0
  /// ntfy's usual one, until this server has shown its own.
  private var keepaliveInterval: Span = .seconds(45)
  private var recheckTime: Span?
  private var recheck: HTTPExchange?

  init(_ channel: Channel, client: HTTPClient, report: @escaping (TransportReport) -> Void) {
    self.channel = channel
    self.client = client
    self.report = report
    reader = StreamReader(channel)
  }

  var deadline: Span {
    switch state {
    case .resting(let end), .connecting(_, let end): end
    case .open(_, _, let lastLine): min(recheckTime ?? .longest, lastLine + keepaliveInterval * 2 + .seconds(2))
    }
  }

  func deadlinePassed() {
    switch state {
    case .resting: connect()
    case .connecting: lose(because: Cause(.tooSlow))
    case .open where recheckTime == deadline: startRecheck()
    case .open:
      // The server may have a longer interval than is known, which only waiting for it can show.
      keepaliveInterval = min(keepaliveInterval * 2, Self.longestKeepalive)
      lose(because: Cause(.streamSilent))
    }
  }

  /// The machine has woken or changed networks, so a connection that looks open may well be dead.
  func reconnect() {
    failures = 0
    state = .resting(until: .zero)
  }

  private func connect() {
    reader = StreamReader(channel)
    recheckTime = nil
    recheck = nil
    do {
      let exchange = try HTTPExchange(
        WebRequest(getting: channel.url + "/json" + (channel.since.map { "?since=\($0)" } ?? "")),
        access: channel.access, client: client, receive: { [unowned self] in take($0) },
        end: { [unowned self] in lose(because: $0 ?? Cause(.streamEnded)) })
      state = .connecting(exchange, until: SystemClock.uptime + Self.openingTime)
    } catch {
      lose(because: Cause(.unreachable, detail: Failure(error).description))
    }
  }

  private func take(_ chunk: [UInt8]) -> Cause? {
    let now = SystemClock.uptime
    let events = reader.take(chunk, now: SystemClock.now)
    if case .open(let exchange, let since, _) = state, !events.isEmpty {
      state = .open(exchange, since: since, lastLine: now)
    }
    for event in events {
      switch event {
      case .opened(let since):
        if case .connecting(let exchange, _) = state { state = .open(exchange, since: now, lastLine: now) }
        if channel.since != nil { recheckTime = now + Self.recheckDelay }
        channel.since = since
        report(TransportReport(.opened, since: since))
      case .keepalive(let interval, let since):
        keepaliveInterval = min(interval ?? keepaliveInterval, Self.longestKeepalive)
        guard let since else { continue }
        channel.since = since
        report(TransportReport(.passed, since: since))
      case .message(let message):
        pass(message)
      }
    }
    if reader.isForeign { return Cause(.notAStream) }
    return reader.isStuck ? Cause(.lineTooLong, number: StreamReader.lineBytes) : nil
  }

  private func pass(_ message: RemoteMessage) {
    var passed = TransportReport(.message)
    passed.message = message.decoded(with: channel.keys)
    report(passed)
  }

  /// ntfy sends a message out before it caches it. One that was between the two as the stream opened is in neither
  /// that nor its replay, so the cache is asked once more.
  private func startRecheck() {
    recheckTime = nil
    guard var late = reader.forRecheck, let start = late.replayStart else { return }
    var room = StreamReader.lineBytes * 64
    recheck = try? HTTPExchange(
      WebRequest(getting: "\(channel.url)/json?poll=1&since=\(start)"), access: channel.access, client: client,
      receive: { [unowned self] chunk in
        for case .message(let message) in late.take(chunk, now: SystemClock.now) { pass(message) }
        room -= chunk.count
        return room < 0 ? Cause(.flood) : nil
      }, end: { [unowned self] _ in recheck = nil })
  }

  private func lose(because cause: Cause) {
    failures = min(failures + 1, 20)
    if case .open(_, let since, _) = state {
      failures = SystemClock.uptime - since > Self.steadyTime ? 0 : min(failures, 4)
    }
    let rest = cause.isRefusal ? Self.restAfterRefusal : min(Self.firstRest * (1 << failures), Self.longestRest)
    // Or all of a server's subscribers would come back in the same instant.
    state = .resting(
      until: SystemClock.uptime + Span(microseconds: .random(in: rest.microseconds / 2...rest.microseconds)))
    report(TransportReport(cause.isRefusal ? .refused : .lost, cause: cause))
  }
}

extension Cause {
  /// Trying again soon would only bring the same.
  fileprivate var isRefusal: Bool {
    [.badCertificate, .redirected, .notAStream].contains(code)
      || (code == .httpStatus && [400, 401, 403].contains(number))
  }
}
