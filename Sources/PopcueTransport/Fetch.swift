internal import PopcueModel
internal import PopcueRemote
internal import PopcueSystem

/// One request: a button's, or the download of a file.
final class Fetch: Job {
  private static let time: Span = .seconds(15)
  /// A download that brings less than this in a period is given up, so that its notification is not kept waiting.
  private static let leastBytesInPeriod = 32 << 10
  private static let period: Span = .seconds(4)

  private let order: TransportOrder
  private let client: HTTPClient
  private let end: Span = SystemClock.uptime + Fetch.time
  private let done: (Cause?) -> Void
  private var exchange: HTTPExchange?
  private var count = 0
  private var nextCheck: (time: Span, count: Int)?

  init(_ order: TransportOrder, client: HTTPClient, done: @escaping (Cause?) -> Void) {
    self.order = order
    self.client = client
    self.done = done
  }

  var isDownload: Bool { order.path != nil }
  var hasStarted: Bool { exchange != nil }
  var deadline: Span { min(end, nextCheck?.time ?? end) }

  func start() {
    do {
      let file = try order.path.map(OpenFile.creatingWithFolder)
      exchange = try HTTPExchange(
        order.request ?? WebRequest(), access: order.access ?? ServerAccess(), client: client,
        receive: file.map { file in { [unowned self] in save($0, in: file) } }, end: done)
      if isDownload { planCheck() }
    } catch {
      done(Cause(.unreachable, detail: Failure(error).description))
    }
  }

  func deadlinePassed() {
    guard deadline < end, count >= nextCheck?.count ?? 0 else { return done(Cause(.tooSlow)) }
    planCheck()
  }

  private func planCheck() {
    nextCheck = (SystemClock.uptime + Self.period, count + Self.leastBytesInPeriod)
  }

  private func save(_ chunk: [UInt8], in file: OpenFile) -> Cause? {
    count += chunk.count
    if let limit = order.limit, count > limit { return Cause(.fileTooLarge, number: limit) }
    return Failure.catching { try file.write(chunk) }.map { Cause(.notKept, detail: $0.description) }
  }
}
