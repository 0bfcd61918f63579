internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueRemote
internal import PopcueScheduler
internal import PopcueTime
internal import PopcueWire

/// Serves `Subscribe`, `Register` and `Unsubscribe`. A channel is stored only once its stream has opened.
final class Subscribing {
  private let runner: TurnRunner
  private let streams: Streams
  private let transport: Transport
  private let loop: EventLoop
  /// For each app whose registration is under way, the later calls, which wait so as to get the same registration.
  private var registering: [AppID: [(SubscriptionOrder, Call<Registration>)]] = [:]
  /// The timers of the replies that `whenListening` is delaying.
  private var timers: [Int: EventLoop.Source] = [:]

  init(runner: TurnRunner, streams: Streams, transport: Transport, loop: EventLoop) {
    self.runner = runner
    self.streams = streams
    self.transport = transport
    self.loop = loop
  }

  var isIdle: Bool { registering.isEmpty && timers.isEmpty && !streams.hasTrials }

  /// Subscribes to each topic whose stream opens. The reply is about the first topic, or is the first failure.
  func subscribe(_ order: SubscriptionOrder, call: Call<ChannelStatus>) throws {
    let named = try Channel.subscriptions(to: order.url.required(tr("'url' is missing")))
    try order.requireSafeRoute(to: named[0].server)
    let stored = try runner.read { _, scheduler in try scheduler.channels() }
    try Limits.check(
      count: Set((stored + named).map(\.url)).count, tr("too many subscriptions and registrations"),
      atMost: Limits.channels)
    let channels = try named.map { given in
      var channel = given
      let old = stored.first { $0.url == given.url }
      channel.app = order.app ?? old?.app ?? Key.defaultApp
      channel.access = (old?.access ?? ServerAccess()).updated(by: order.access)
      return try runner.turn(needsDisk: true) { try $0.check(channel) }
    }
    var results: [Failure?] = []
    for channel in channels {
      streams.open(new: channel) { [unowned self] failure in
        results.append(failure)
        guard results.count == channels.count else { return }
        let opened = results.count { $0 == nil }
        guard let failure = results.compactMap({ $0 }).first else { return confirm(channels, to: call) }
        guard opened > 0 else { return call.refuse(failure) }
        let outcome = tr(
          channels.count, one: "subscribed to only \(opened) of \(channels.count) topic",
          other: "subscribed to only \(opened) of \(channels.count) topics")
        whenListening(to: channels) { call.refuse(failure.at(outcome)) }
      }
    }
  }

  private func confirm(_ channels: [Channel], to call: Call<ChannelStatus>) {
    whenListening(to: channels) { [streams] in
      call.reply((try? streams.statuses())?.first { $0.url == channels[0].url } ?? ChannelStatus(channels[0]))
    }
  }

  /// Calls `reply` a second late if a channel is new. A new channel's stream starts from the ntfy server's next second,
  /// so a message that the caller published any sooner could be missed.
  private func whenListening(to channels: [Channel], reply: @escaping () -> Void) {
    let number = (timers.keys.max() ?? 0) + 1
    timers[number] = loop.after(channels.contains { $0.since == nil } ? .seconds(1) : .zero) { [unowned self] in
      reply()
      timers[number] = nil
    }
  }

  func unsubscribe(_ order: Unsubscription, call: Call<Tally>) throws {
    try require(
      [order.url != nil, order.isAll, order.app != nil].count { $0 } == 1, tr("give one of 'url', 'all' and 'app'"))
    let urls = try order.url.map(Channel.subscriptions)?.map(\.url) ?? []
    let removed = try runner.turn(needsDisk: true) { events in
      try events.removeChannels { channel in
        channel.isRegistration
          ? order.app == channel.app : order.isAll || urls.contains(channel.url)
      }
    }
    call.replyOnceSynced(.with { $0.count = removed.count })
  }

  func register(_ order: SubscriptionOrder, call: Call<Registration>) throws {
    let app = order.app ?? Key.defaultApp
    guard registering[app] == nil else { return registering[app, default: []].append((order, call)) }
    let (current, server) = try runner.turn(needsDisk: false) { try $0.registration(of: app, naming: order.url) }
    if order.access != ServerAccess(), let named = order.url, try Channel.server(spelled: named) != server {
      throw Failure(
        .invalid, tr("the app's setting push-server is \(server), and the credentials are for another server"))
    }
    try order.requireSafeRoute(to: server)
    var channel = current ?? Channel()
    channel.access = channel.access.updated(by: order.access)
    guard channel != current else { return call.reply(Registration(channel)) }
    channel.app = app
    channel.server = server
    // An ntfy server recognizes an app's endpoint by a topic of this form.
    if current == nil { channel.topic = "up" + randomLetters(12) }
    registering[app] = []
    openWithKeys(channel) { [unowned self] result in
      call.reply(result.map(Registration.init))
      for (order, call) in registering.removeValue(forKey: app) ?? [] {
        if let failure = Failure.catching({ try register(order, call: call) }) { call.refuse(failure) }
      }
    }
  }

  /// Opens a registration's stream, after having `popcue-push` make keys for it if it has none.
  private func openWithKeys(_ given: Channel, then done: @escaping (Result<Channel, Failure>) -> Void) {
    guard given.keys != nil else {
      return transport.perform(TransportOrder(.makeKeys)) { [unowned self] report in
        guard let keys = report.keys else { return done(.failure(Failure(.unavailable, report.cause?.inWords ?? ""))) }
        var channel = given
        channel.keys = keys
        openWithKeys(channel, then: done)
      }
    }
    do {
      let channel = try runner.turn(needsDisk: true) { try $0.check(given) }
      streams.open(new: channel) { done($0.map(Result.failure) ?? .success(channel)) }
    } catch {
      done(.failure(Failure(error)))
    }
  }
}

extension SubscriptionOrder {
  func requireSafeRoute(to server: String) throws {
    if access.hasCredentials, !allowsHTTP { try ServerAccess.requireEncryption(of: server) }
  }
}
