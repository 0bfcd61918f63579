internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueRemote
internal import PopcueScheduler

/// Has `popcue-push` make the scheduler's requests of the phone's server, and follow the phone's taps.
final class PhoneLink {
  private let runner: TurnRunner
  private let transport: Transport
  private let loop: EventLoop
  /// The numbers of the transport orders that are under way.
  private var callOrder: Int?
  private var tapOrder: Int?
  private var latestTrip: Int?
  private var restart: EventLoop.Source?
  private var isStarted = false
  private var channel: Channel?

  init(runner: TurnRunner, transport: Transport, loop: EventLoop) {
    self.runner = runner
    self.transport = transport
    self.loop = loop
  }

  /// The request waits until the store's note of it is on the disk, or a crash could leave the server with a message
  /// that nothing would withdraw.
  func call(_ order: TransportOrder, trip: Int) {
    callOrder.take().map(transport.cancel)
    latestTrip = trip
    runner.whenDurable { [unowned self, opening = runner.opening] isDurable in
      guard isDurable, trip == latestTrip else { return }
      callOrder = transport.start(order) { [runner] _, reports in
        runner.feed(in: opening) {
          try $0.phoneServerAnswered(trip: trip, problem: reports.last?.cause, listed: reports.last?.ids ?? [])
        }
      }
    }
  }

  /// No taps are followed before this, since the service's first turn comes before it may start `popcue-push`.
  func start() {
    isStarted = true
    follow(channel)
  }

  func follow(_ channel: Channel?) {
    self.channel = channel
    guard isStarted else { return }
    let old = tapOrder.take()
    restart = nil
    // The new order comes first, so that `popcue-push` does not exit between the two.
    tapOrder = channel.map { channel in
      var order = TransportOrder(.follow)
      order.channel = channel
      return transport.start(order) { [unowned self] _, reports in take(reports, on: channel) }
    }
    old.map(transport.cancel)
  }

  /// Call it when the store is closed.
  func close() {
    follow(nil)
    callOrder.take().map(transport.cancel)
    latestTrip = nil
  }

  private func take(_ reports: [TransportReport], on channel: Channel) {
    let posts = reports.compactMap(\.message)
    let news = reports.last { [.caughtUp, .lost, .refused, .done].contains($0.event) }
    guard !posts.isEmpty || news != nil else { return }
    let order = tapOrder
    let failure = Failure.catching {
      try runner.turn(needsDisk: false) { events in
        try events.tapped(posts)
        guard let news else { return }
        try news.event == .caughtUp
          ? events.tapsCaughtUp() : events.tapsLost(because: news.cause ?? Cause(.streamEnded))
      }
    }
    // A new stream brings back the taps that a failed turn has lost.
    guard failure != nil || news?.event == .done, order == tapOrder else { return }
    let isMissing = !Transport.isInstalled
    restart = loop.after(isMissing ? .minutes(5) : .seconds(1)) { [unowned self] in follow(channel) }
  }
}
