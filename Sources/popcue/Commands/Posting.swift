import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `send`, `in`, `at`, `every` and `near`.
extension Context {
  func post(_ timing: Timing, text: some Collection<String>) throws -> ExitStatus {
    let deadline = try deadline()
    var request = try makeRequest(text: text)
    let isDryRun = options.has(.dryRun)
    // Reading the zone takes time that `send` need not spend.
    let time = timing == .now && !isDryRun ? nil : try schedule(&request, timing, isDryRun: isDryRun)
    if let time, !options.hasEnded, let whole = timing.extended(by: request.content.title, time: time) {
      throw Failure(
        .invalid,
        "\(request.content.title.quoted) looks like part of the time. Put quotes around \(whole.quoted), "
          + "or '--' before it if it is the title.")
    }
    if isDryRun, let time { return try printDates(of: request, time) }
    if options.has(.wait) || deadline != nil { return try postAndWait(request, until: deadline, time: time) }
    try report(client.add(request), of: request, time: time)
    return .done
  }

  /// A request with the given title and body, and all that the options say of it but its trigger.
  func makeRequest(text: some Collection<String>) throws -> Request {
    var request = Request()
    request.content.title = text.first ?? ""
    let body = text.dropFirst().first
    try require(body == nil || !options.has(.body), "the body is given twice: as an argument and with --body")
    request.content.body = try body ?? options.value(.body) { $0 == "-" ? try Self.readBody() : $0 } ?? ""
    try request.apply(options)
    for action in request.actions where action.target.isAbsolutePath && !Files.exists(action.target) {
      say("note: \(action.target.quoted) does not exist yet. An address needs its scheme, such as https://.")
    }
    if let id = request.content.category.nonEmpty, !options.has(.dryRun),
      (try? client.all(Interface.listCategories, Query(app: request.key.app, id: id)))?.isEmpty == true
    {
      say("note: there is no category \(id.quoted) yet, so it adds no buttons. See 'popcue help category'.")
    }
    return request
  }

  func report(_ receipt: Receipt, of request: Request, time: TimeContext?) throws {
    talk(about: receipt, of: request, time: time)
    guard wantsJSON else { return try Output.print(exactly: receipt.key.id) }
    try Output.print(
      json: .object([
        "id": receipt.key.id, "app": receipt.key.app, "status": receipt.status, "reason": receipt.reason.nonEmpty,
        "next": receipt.due.map((time?.zone ?? .local).rfc3339),
      ]))
  }

  func talk(about receipt: Receipt, of request: Request, time: TimeContext?) {
    if let time, let due = receipt.due ?? request.schedule.firstDate(from: time.now, in: time.zone) {
      let rule = request.schedule.repeats ? request.schedule.trigger.ruleSpelling : nil
      say("due \(time.describe(due))\(rule.map { ", every " + $0 } ?? "")")
    } else if let region = request.schedule.trigger.region {
      say("due \(region.inWords)")
    }
    if receipt.status == .suppressed { say("not shown: \(receipt.reason)") }
    if receipt.status == .queued, !receipt.reason.isEmpty { say("queued: \(receipt.reason)") }
  }

  private func schedule(_ request: inout Request, _ timing: Timing, isDryRun: Bool) throws -> TimeContext {
    let time = try TimeContext(now: SystemClock.now).pinned(by: options)
    try time.plan(&request.schedule, timing, options)
    try time.requireFuture(request.schedule, timing, from: (isDryRun ? request.schedule.from : nil) ?? time.now)
    request.created = time.now
    return time
  }

  private func printDates(of request: Request, _ time: TimeContext) throws -> ExitStatus {
    try request.validate()
    _ = try request.content.openFiles()
    let start =
      request.schedule.from.map { request.schedule.trigger.rule == nil ? $0 : $0 - .seconds(1) } ?? time.now
    let dates = request.schedule.dates(from: start, count: 5, in: time.zone)
    if wantsJSON {
      try Output.print(json: .object(["next": dates.map(time.zone.rfc3339)]))
    } else {
      try Output.print(request.schedule.trigger.region?.inWords ?? dates.map(time.describe).joined(separator: "\n"))
    }
    return .done
  }

  private static func readBody() throws -> String {
    let bytes: [UInt8]
    // There is room for a final line ending, which is dropped.
    do { bytes = try "-".readAsFile(limit: Limits.bodyBytes + 2) } catch let failure as Failure
      where failure.code == .overLimit
    {
      throw Failure(.overLimit, "the body is over the limit of \(Limits.bodyBytes) bytes")
    }
    let text = String(decoding: bytes, as: UTF8.self)
    return text.removingSuffix("\r\n") ?? text.removingSuffix("\n") ?? text
  }
}
