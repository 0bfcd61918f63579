internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueRemote
internal import PopcueSystem

/// Runs `popcue-push` for as long as a transport order is under way, and passes each report to its order's handler.
final class Transport {
  typealias Handler = (_ number: Int, [TransportReport]) -> Void

  private struct Process {
    let input: OpenFile
    let output: OpenFile
    /// Orders are written on this queue, since the loop must not wait for the process to read them.
    let writer: DispatchQueue
    var source: EventLoop.Source?
    var reports = FrameSplitter()
  }

  static let programName: String = "popcue-push"
  static var isInstalled: Bool { Environment.companion(named: programName) != nil }
  /// No more output is read until the reports in hand are done, this many in each round. So a flood waits in the ntfy
  /// server's socket and holds up no reminder.
  private static let reportsPerRound = 25

  private let loop: EventLoop
  private var process: Process?
  private var handlers: [Int: Handler] = [:]
  private var lastNumber = 0

  init(loop: EventLoop) {
    self.loop = loop
  }

  /// Gives an order and returns its number. `handler` is called only after this returns, and last with `done`.
  @discardableResult
  func start(_ given: TransportOrder, handler: @escaping Handler) -> Int {
    lastNumber += 1
    var order = given
    order.number = lastNumber
    handlers[order.number] = handler
    if process == nil, let failure = Failure.catching(launch) {
      loop.callback { [unowned self] in fail([order.number], because: $0) }(failure.description)
    }
    send(order)
    return order.number
  }

  /// Gives an order whose only report is its end.
  func perform(_ order: TransportOrder, then done: @escaping (TransportReport) -> Void) {
    start(order) { _, reports in reports.last.map(done) }
  }

  /// Cancels an order. Its handler gets no more reports.
  func cancel(_ number: Int) {
    guard handlers.removeValue(forKey: number) != nil else { return }
    send(.with { $0.number = number })
    stopIfIdle()
  }

  private func send(_ order: TransportOrder) {
    // A failed write is ignored here, since it also shows as the end of the process's output.
    process?.writer.async { [input = process?.input] in try? input?.write(order.frame) }
  }

  /// Closes the pipes if no order is left. `popcue-push` exits when its input ends, as when the service is killed.
  private func stopIfIdle() {
    if handlers.isEmpty { process = nil }
  }

  private func launch() throws {
    let program = try Environment.companion(named: Self.programName).required(tr("it is not installed"))
    let input = try OpenFile.pipe()
    let output = try OpenFile.pipe()
    let writer = DispatchQueue(label: "org.popcue.push-orders")
    var launch = Launch([program])
    launch.streams = [input.reading.descriptor, output.writing.descriptor, 2]
    try withExtendedLifetime((input, output)) { try launch.start().whenEnded() }
    process = Process(input: input.writing, output: output.reading, writer: writer)
    awaitMore()
  }

  private func awaitMore() {
    guard let output = process?.output else { return }
    let hasReports = process?.reports.hasFrame == true
    process?.source =
      hasReports
      ? loop.after(.zero) { [unowned self] in dispatch() } : loop.watch(output.descriptor) { [unowned self] in read() }
  }

  private func read() {
    guard let chunk = try? process?.output.read(), !chunk.isEmpty else {
      process = nil
      return fail(Array(handlers.keys), because: tr("it stopped unexpectedly"))
    }
    process?.reports.append(chunk)
    dispatch()
  }

  private func dispatch() {
    var reports: [TransportReport] = []
    let failure = Failure.catching {
      while reports.count < Self.reportsPerRound, let report: TransportReport = try process?.reports.next() {
        reports.append(report)
      }
    }
    if let failure { log("\(Self.programName) said what cannot be read: \(failure)") }
    awaitMore()
    for (number, own) in Dictionary(grouping: reports, by: \.number) { pass(own, to: number) }
  }

  private func fail(_ numbers: [Int], because reason: String) {
    for number in numbers { pass([TransportReport(.done, cause: Cause(.noTransport, detail: reason))], to: number) }
  }

  private func pass(_ reports: [TransportReport], to number: Int) {
    let handler = handlers[number]
    if reports.last?.event == .done { handlers[number] = nil }
    handler?(number, reports)
    stopIfIdle()
  }
}
