internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueRemote
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// Keeps a stream open for each wanted channel, feeds its messages to the scheduler, and tracks each stream's state.
///
/// Here each channel has a stream of its own. `popcue-push` lets the streams of one ntfy server share a connection.
final class Streams {
  private struct Stream {
    let channel: Channel
    var state: ChannelStatus.State = .connecting
    var cause: Cause?
    /// The last refusal that was written to history, so that a repeat is not written again.
    var lastRefusal: Cause?
    /// Set while a new channel is on trial, which lasts until its stream has first opened and the channel is stored.
    var trial: (done: (Failure?) -> Void, timer: EventLoop.Source)?
  }

  /// How long a new channel may take to open. That is longer than `popcue-push` waits for an ntfy server, and than its
  /// first two pauses after being told to slow down.
  private static let trialTime: Span = .seconds(50)

  /// Called with the app of a stream whose state has changed.
  var onChange: (AppID) -> Void = { _ in }

  private let runner: TurnRunner
  private let transport: Transport
  private let loop: EventLoop
  /// The streams, by the numbers of their transport orders.
  private var streams: [Int: Stream] = [:]
  /// Why streams have been given up, and the timer that starts them again.
  private var outage: (cause: Cause, timer: EventLoop.Source)?
  /// The number of recent restarts, each of which doubles the delay, and the uptime of the last.
  private var restarts = (count: 0, last: Span.zero)

  init(runner: TurnRunner, transport: Transport, loop: EventLoop) {
    self.runner = runner
    self.transport = transport
    self.loop = loop
  }

  var hasTrials: Bool { streams.values.contains { $0.trial != nil } }

  func statuses() throws -> [ChannelStatus] {
    let (all, wanted) = try runner.read { _, scheduler in (try scheduler.channels(), try scheduler.wantedChannels()) }
    return all.map { channel in
      let stream = streams.values.first { $0.trial == nil && $0.channel.url == channel.url }
      let isWanted = wanted.contains { $0.url == channel.url }
      var status = ChannelStatus(channel)
      status.state = isWanted ? stream?.state ?? .retrying : .off
      status.cause = stream == nil && isWanted ? outage?.cause : stream?.cause
      status.reason = untranslated { status.cause?.inWords ?? "" }
      return status
    }
  }

  /// The certificates that a channel has for the ntfy server at a URL's origin, if any. Credentials are never included.
  func trust(for url: String) -> ServerAccess? {
    guard let origin = try? WebAddress(url).origin else { return nil }
    let channels = streams.values.map(\.channel).filter { !$0.access.certificates.isEmpty }
    return channels.first { (try? WebAddress($0.server).origin) == origin }?.access.withoutCredentials
  }

  /// Opens and closes streams until they match the channels that the scheduler wants.
  func reconcile() {
    guard let wanted = try? runner.read({ _, scheduler in try scheduler.wantedChannels() }) else { return }
    outage = nil
    let running = streams.filter { $0.value.trial == nil }
    for channel in wanted where !running.values.contains(where: { $0.channel.url == channel.url }) { follow(channel) }
    for (number, stream) in running where !wanted.contains(where: { $0.url == stream.channel.url }) { close(number) }
  }

  /// Closes every stream, and fails the trials. Call it when the store is closed.
  func closeAll() {
    for number in streams.keys { close(number, failure: .replaced) }
  }

  /// Tries a new channel. If its stream opens, the channel is stored, in place of any channel with the same URL.
  func open(new channel: Channel, then done: @escaping (Failure?) -> Void) {
    let number = follow(channel)
    let timer = loop.after(Self.trialTime) { [unowned self] in
      close(number, failure: Failure(streams[number]?.cause ?? Cause(.tooSlow), at: channel.publicURL))
    }
    streams[number]?.trial = (done, timer)
  }

  @discardableResult
  private func follow(_ channel: Channel) -> Int {
    var order = TransportOrder(.follow)
    order.channel = channel
    let number = transport.start(order) { [unowned self] number, reports in
      // Consecutive messages share one turn.
      var rest = reports[...]
      while let first = rest.first {
        let messages = rest.prefix { $0.message != nil }.compactMap(\.message)
        rest = rest.dropFirst(max(1, messages.count))
        guard let stream = streams[number] else { return }
        do {
          if messages.isEmpty {
            try handle(first, on: stream, number: number)
          } else {
            try runner.turn(needsDisk: false) { try $0.received(messages, on: stream.channel.url) }
          }
        } catch {
          // Restarting the stream from its stored time brings back the messages that the failed turn has lost.
          close(number, failure: Failure(error))
          restartSoon(because: Cause(.noTransport, detail: Failure(error).description))
        }
      }
    }
    streams[number] = Stream(channel: channel)
    return number
  }

  private func handle(_ report: TransportReport, on stream: Stream, number: Int) throws {
    let channel = stream.channel
    defer {
      let now = streams[number]
      if now?.state != stream.state || now?.cause != stream.cause { onChange(channel.app) }
    }
    switch report.event {
    case .opened where stream.trial != nil:
      try endTrial(of: stream, number: number, since: report.since ?? 0)
    case .opened, .passed:
      streams[number] = Stream(channel: channel, state: .connected)
      restarts.count = min(restarts.count, 3)
      guard let since = report.since else { return }
      try runner.turn(needsDisk: false) { try $0.streamPassed(since, on: channel.url) }
    case .lost, .refused, .done:
      let cause = report.cause ?? Cause(.streamEnded)
      streams[number]?.state = report.event == .refused ? .refused : .retrying
      streams[number]?.cause = cause
      if report.event == .refused, cause != stream.lastRefusal {
        streams[number]?.lastRefusal = cause
        try runner.turn(needsDisk: false) { try $0.streamRefused(channel, because: cause) }
      }
      if report.event == .done || (stream.trial != nil && cause != .tooManyRequests) {
        close(number, failure: Failure(cause, at: channel.publicURL))
      }
      if report.event == .done, stream.trial == nil { restartSoon(because: cause) }
    case .message, .caughtUp:
      break
    }
  }

  /// Stores a new channel whose stream has opened, and closes any older stream for the same URL.
  private func endTrial(of stream: Stream, number: Int, since: Int) throws {
    try runner.turn(
      needsDisk: true, { try $0.add(stream.channel, since: since) },
      first: {
        streams[number] = Stream(channel: stream.channel, state: .connected)
        for (other, old) in streams where other != number && old.trial == nil && old.channel.url == stream.channel.url {
          close(other)
        }
      })
    if let done = stream.trial?.done { runner.afterSync(done) }
  }

  private func close(_ number: Int, failure: Failure? = nil) {
    transport.cancel(number)
    streams.removeValue(forKey: number)?.trial?.done(failure)
  }

  private func restartSoon(because cause: Cause) {
    guard outage == nil else { return }
    restarts.count = SystemClock.uptime - restarts.last > .minutes(2) ? 0 : min(restarts.count + 1, 10)
    restarts.last = SystemClock.uptime
    outage = (cause, loop.after(.milliseconds(50 << restarts.count)) { [unowned self] in reconcile() })
  }
}

extension Failure {
  init(_ cause: Cause, at url: String) {
    self.init(cause.isDenial ? .notAllowed : .unavailable, tr("cannot connect to \(url): \(cause.inWords)"))
  }
}
