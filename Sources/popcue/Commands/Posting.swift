import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `send`, `add`, `in`, `at`, `every` and `near`.
extension Context {
  /// The first operand is a time. So may those after it be, if its quotes were left out.
  func post(_ grammar: Grammar) throws -> ExitStatus {
    let following = Array(operands.dropFirst())
    let joined = try JoinedArguments(
      operands[0], following: following, joinable: max(0, (operandsBeforeDashes ?? operands.count) - 1),
      mostText: options.has(.body) ? 1 : 2, grammar: grammar)
    let text = following.dropFirst(joined.count)
    let note =
      "note: \(joined.spelling.quoted) is the time, and \((text.first ?? "").quoted) the title. "
      + "Put '--' before a title that reads like a time."
    let remarks = [joined.count > 0 ? note : nil, joined.warning.map { "warning: " + $0 }].compactMap { $0 }
    return try post(Timing(joined.spelling, as: grammar), text: text, remarks: remarks)
  }

  func add() throws -> ExitStatus {
    // With words before it, `--` starts the title. With none, it only ends the options.
    let count = operandsBeforeDashes.flatMap { $0 > 0 ? $0 : nil } ?? operands.count
    let line = operands.prefix(count).joined(separator: " ")
    guard let sentence = try Sentence(line) else {
      throw Failure(.invalid, "\(line.quoted) has no time in it. Add one, such as 'in 10m' or 'friday 5pm'.")
    }
    let title = ([sentence.title] + operands.dropFirst(count)).filter { !$0.isEmpty }.joined(separator: " ")
    try require(!title.isEmpty, "\(line.quoted) is all time. Add a title.")
    if sentence.grammar != .rule, let option = [Option.until, .times].first(where: options.has) {
      throw Failure(
        .invalid, "\(option.spelling) goes with a time that repeats, and \(sentence.spelling.quoted) does not")
    }
    return try post(Timing(sentence.spelling, as: sentence.grammar), text: [title], remarks: ["title \(title.quoted)"])
  }

  /// `remarks` are said once the time has proved sound.
  func post(_ timing: Timing, text: some Collection<String>, remarks: [String] = []) throws -> ExitStatus {
    let deadline = try deadline()
    var request = try makeRequest(text: text)
    let isDryRun = options.has(.dryRun)
    // Reading the zone takes time that `send` need not spend.
    let time = timing == .now && !isDryRun ? nil : try schedule(&request, timing, isDryRun: isDryRun)
    if let extra = text.dropFirst(2).first {
      throw Failure(
        .invalid,
        "\(extra.quoted) is one argument too many. Put quotes around text with spaces, or use 'popcue add'.")
    }
    for remark in remarks { say(remark) }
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
    if let time, let due = receipt.due ?? time.dates(of: request.schedule, from: time.now, count: 1).first {
      say("due \(time.describe(due))\(time.describeRepeats(of: request.schedule).map { ", " + $0 } ?? "")")
    } else if let region = request.schedule.trigger.region {
      say("due \(region.inWords)")
    }
    if receipt.status == .suppressed { say("not shown: \(receipt.reason)") }
    if receipt.status == .queued, !receipt.reason.isEmpty { say("queued: \(receipt.reason)") }
  }

  private func schedule(_ request: inout Request, _ timing: Timing, isDryRun: Bool) throws -> TimeContext {
    let time = try TimeContext(now: SystemClock.now).pinned(by: options)
    let notes = try time.plan(&request.schedule, timing, options)
    try time.requireFuture(request.schedule, notes, from: (isDryRun ? request.schedule.from : nil) ?? time.now)
    for warning in notes.warnings { say("warning: " + warning) }
    request.created = time.now
    return time
  }

  private func printDates(of request: Request, _ time: TimeContext) throws -> ExitStatus {
    try request.validate()
    _ = try request.content.openFiles()
    let start =
      request.schedule.from.map { request.schedule.trigger.rule == nil ? $0 : $0 - .seconds(1) } ?? time.now
    let dates = time.dates(of: request.schedule, from: start, count: 5)
    if let repeats = time.describeRepeats(of: request.schedule) { say(repeats) }
    if wantsJSON {
      try Output.print(json: .object(["title": request.content.title, "next": dates.map(time.zone.rfc3339)]))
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
