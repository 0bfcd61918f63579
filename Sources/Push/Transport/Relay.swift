internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
package import PopcueSystem
internal import PopcueWeb

/// All of `popcue-push`: it carries out the orders on its input until that ends, and reports on its output.
///
/// Reporting blocks, so a service that cannot keep up slows the reading of the streams, and nothing piles up here.
package final class Relay {
  private static let mostDownloads = 8

  private let input: OpenFile
  private let output: OpenFile
  private let client: HTTPClient
  private let network = NetworkMonitor()
  /// It rings when the machine wakes.
  private let timer: WallTimer
  private var orders = FrameSplitter()
  private var followers: [Follower] = []
  /// By the number of their order.
  private var fetches: [Int: Fetch] = [:]
  /// By the origin of each server that has been followed.
  private var paces: [String: ServerPace] = [:]
  private var isHeard = true

  package init(input: OpenFile, output: OpenFile) throws {
    self.input = input
    self.output = output
    client = try HTTPClient()
    timer = try WallTimer()
    timer.set(for: nil)
  }

  package func run() throws {
    let descriptors = [input.descriptor, timer.descriptor] + (network.map { [$0.descriptor] } ?? [])
    while isHeard {
      let deadline = (followers.map(\.deadline) + fetches.values.map(\.deadline)).min() ?? .longest
      client.wait(orFor: descriptors, timeout: deadline - SystemClock.uptime)
      for descriptor in awaitReadiness(reading: descriptors, timeout: .zero) { try read(descriptor) }
      client.perform()
      for follower in followers { follower.advance() }
      for fetch in fetches.values { fetch.checkProgress() }
      startFetches()
    }
  }

  private func read(_ descriptor: Int32) throws {
    if descriptor == input.descriptor {
      let chunk = try input.read()
      if chunk.isEmpty { isHeard = false }
      orders.append(chunk)
      while let order: TransportOrder = try orders.next() { take(order) }
      return
    }
    if descriptor == timer.descriptor {
      timer.acknowledge()
      timer.set(for: nil)
    } else if network?.hasChanged() != true {
      return
    }
    for follower in followers { follower.reconnect() }
  }

  private func take(_ order: TransportOrder) {
    let number = order.number
    switch order.task {
    case .cancel:
      fetches[number] = nil
      for follower in followers { follower.remove(number: number) }
      followers.removeAll(where: \.isEmpty)
    case .follow:
      if let channel = order.channel { follower(for: channel).add(channel, number: number) }
    case .request, .call, .list:
      fetches[number] = Fetch(order, client: client, pace: paces[Self.origin(of: order.request?.url ?? "")]) {
        [unowned self] ending in
        report(ending, number: number)
        fetches[number] = nil
      }
    case .drawCode:
      var done = TransportReport(.done)
      done.code = order.text.qrCode
      report(done, number: number)
    case .makeKeys:
      var done = TransportReport(.done)
      done.cause = Failure.catching { done.keys = try .generated() }.map { Cause(.noTransport, detail: $0.description) }
      report(done, number: number)
    }
  }

  private func follower(for channel: Channel) -> Follower {
    if let follower = followers.first(where: { $0.hasRoom(for: channel) }) { return follower }
    let pace = paces[Self.origin(of: channel.server)] ?? ServerPace()
    paces[Self.origin(of: channel.server)] = pace
    let follower = Follower(like: channel, client: client, pace: pace) { [unowned self] in report($0, number: $1) }
    followers.append(follower)
    return follower
  }

  private static func origin(of url: String) -> String { (try? WebAddress(url).origin) ?? url }

  /// Oldest first. A button's request waits for no download.
  private func startFetches() {
    let fetches = self.fetches.sorted { $0.key < $1.key }.map(\.value)
    var downloads = fetches.filter { $0.isDownload && $0.hasStarted }
    for fetch in fetches where !fetch.isDownload || downloads.count < Self.mostDownloads {
      guard fetch.isReadyToStart(beside: downloads) else { continue }
      if fetch.isDownload { downloads.append(fetch) }
      fetch.start()
    }
  }

  private func report(_ given: TransportReport, number: Int) {
    var report = given
    report.number = number
    if (try? output.write(report.frame)) == nil { isHeard = false }
  }
}
