internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueSystem
internal import PopcueWeb

/// One request: a button's, one to a phone's server, or the download of a file. Its times are uptimes.
final class Fetch {
  private static let time: Span = .seconds(15)
  /// A download that brings less than this in a period is given up, so that its notification is not kept waiting.
  private static let leastBytesInPeriod = 32 << 10
  private static let period: Span = .seconds(4)
  /// ntfy sends a message out before it serves its file, and a busy server writes its cache once a second.
  private static let retryDelays: [Span] = [.milliseconds(250), .seconds(1), .seconds(2)]

  /// Enough for the list of all that a phone's server holds back.
  private static let answerBytes = 2 << 20

  private let order: TransportOrder
  private let client: HTTPClient
  /// That of a download's server.
  private let pace: ServerPace?
  private let end: Span = SystemClock.uptime + Fetch.time
  private let report: (TransportReport) -> Void
  private var exchange: HTTPExchange?
  private var count = 0
  private var answer: [UInt8] = []
  private var nextCheck: (time: Span, count: Int)?
  private var retries: ArraySlice<Span>
  private var retryTime: Span = .zero

  init(_ order: TransportOrder, client: HTTPClient, pace: ServerPace?, report: @escaping (TransportReport) -> Void) {
    self.order = order
    self.client = client
    self.pace = pace
    self.report = report
    retries = order.isFresh ? Self.retryDelays[...] : []
  }

  var isDownload: Bool { order.path != nil }
  var hasStarted: Bool { exchange != nil }

  func isReadyToStart(beside downloads: [Fetch]) -> Bool {
    let goesAlone = isDownload && pace?.hasSpareTurns == false
    return !hasStarted && startTime <= SystemClock.uptime && !(goesAlone && downloads.contains { $0.pace === pace })
  }

  var deadline: Span {
    min(end, nextCheck?.time ?? end, !hasStarted && startTime > SystemClock.uptime ? startTime : end)
  }

  /// A person is waiting for a button's request, so that goes whatever the server has said.
  private var startTime: Span { max(retryTime, isDownload ? pace?.nextDownload ?? .zero : .zero) }

  func start() {
    do {
      let file = try order.path.map(OpenFile.creatingWithFolder)
      pace?.spend()
      var receive: (([UInt8]) -> Cause?)?
      if let file { receive = { [unowned self] in save($0, in: file) } }
      if [.call, .list].contains(order.task) { receive = { [unowned self] in keep($0) } }
      exchange = try HTTPExchange(
        order.request ?? WebRequest(), access: order.access ?? ServerAccess(), client: client, receive: receive,
        end: { [unowned self] in ended($0) })
      if isDownload { planCheck() }
    } catch {
      done(Cause(.unreachable, detail: Failure(error).description))
    }
  }

  /// Gives up if that is due.
  func checkProgress() {
    let now = SystemClock.uptime
    if !hasStarted, isDownload, pace?.nextDownload ?? .zero >= end { return done(.tooManyRequests) }
    guard now < end else { return done(Cause(.tooSlow)) }
    guard let nextCheck, nextCheck.time <= now else { return }
    count >= nextCheck.count ? planCheck() : done(Cause(.tooSlow))
  }

  private func ended(_ cause: Cause?) {
    if cause == .tooManyRequests { pace?.refused() }
    let waitsForTurn = cause == .tooManyRequests && isDownload && pace != nil
    guard let delay = cause == Cause(.httpStatus, number: 404) ? retries.popFirst() : waitsForTurn ? .zero : nil else {
      return done(cause)
    }
    (exchange, nextCheck) = (nil, nil)
    retryTime = SystemClock.uptime + delay
  }

  /// A hotel's login page says 200 to anything, so a call has succeeded only if the answer is in JSON.
  private func done(_ cause: Cause?) {
    var ending = TransportReport(.done, cause: cause)
    if order.task == .call, cause == nil {
      ending.answer = try? Value(json: answer)
      if ending.answer?.fields == nil { ending.cause = Cause(.notAStream) }
    } else if order.task == .list, cause == nil {
      let events = answer.split(separator: UInt8(ascii: "\n")).map { try? Value(json: $0) }
      if events.contains(where: { $0?.fields == nil }) { ending.cause = Cause(.notAStream) }
      ending.ids = events.compactMap { $0?["event"]?.text == "message" ? $0?["sequence_id"]?.text : nil }
    }
    report(ending)
  }

  private func keep(_ chunk: [UInt8]) -> Cause? {
    answer += chunk
    return answer.count > Self.answerBytes ? Cause(.notAStream) : nil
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
