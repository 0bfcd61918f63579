import PopcueBasics
import PopcueClient
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `pause` and `resume`.
extension Context {
  func pause() throws -> ExitStatus {
    let time = typedTime
    var order = Rescheduling.with { $0.change = .pause }
    try require(options.has(.until) || !options.has(.from), tr("--from needs --until"))
    let bounds = try options.has(.from) ? time.clarifyBounds(options.without([.until])) : options
    order.from = try bounds.value(.from) { max(try time.instant($0, bareDateTime: 0), time.now) }
    order.until = try options.value(.until) { try time.end(ofPauseFrom: order.from, spelled: $0) }
    if let start = order.from, let spelling = options[.from], start - time.now > TimeContext.nearlyAYear,
      !spelling.hasYear
    {
      throw Failure(.invalid, tr("--from: \(spelling.quoted) has just passed. Write 'today', or give the year."))
    }
    return try holdOrRelease(order, time)
  }

  func resume() throws -> ExitStatus {
    let time = typedTime
    var order = Rescheduling.with { $0.change = .resume }
    let ahead = try holidays().filter { $0.until > time.now }
    if options.has(.from) {
      order.from = try namedHoliday(among: ahead, time).from
    }
    let status = try holdOrRelease(order, time)
    if order.from == nil, let next = ahead.first(where: { $0.from > time.now }) {
      note(tr("a holiday is still planned. To call it off: \(command(callingOff: next, time))"))
    }
    return status
  }

  private func holdOrRelease(_ given: Rescheduling, _ time: TimeContext) throws -> ExitStatus {
    var order = given
    order.list = try options.listName
    order.isAll = options.has(.all) || (order.list != nil && operands.isEmpty)
    let verb = order.change == .pause ? "pause" : "resume"
    try require(order.isAll == operands.isEmpty, tr("give either an id or --all. Usage: popcue \(verb) ID | --all"))
    try require(order.isAll || order.list == nil, tr("give either an id or --list"))
    guard order.isAll else { return try reschedule(order, time) }
    order.key.app = app
    mentionUnknownList()
    let receipt = try client.call(Interface.reschedule, order)
    let count = receipt.count ?? 0
    let summary = Self.summary(of: order, count: count, time)
    say(receipt.due.map { tr("\(summary); the next is due \(time.describe($0))") } ?? summary)
    let skips = order.change == .pause ? reportPause(order, time) : nil
    if order.change == .pause, order.list == nil {
      try mentionOtherApps { tr("other apps go on; --app reaches them: \($0)") }
    }
    try printIfJSON([
      "app": app, verb + "d": count, "next": receipt.due.map(time.zone.rfc3339).value,
      "paused-from": order.change == .pause ? order.from.map(time.zone.rfc3339) : nil,
      "paused-until": order.until.map(time.zone.rfc3339),
      "skips": skips,
    ])
    return .done
  }

  /// The holidays of the request that the command names, or else those of its app.
  private func holidays() throws -> [Holiday] {
    guard let id = requestID else { return try client.all(Interface.listApps, Query(app: app)).flatMap(\.app.holidays) }
    return try client.all(Interface.listPending, Query(app: app, id: id)).flatMap(\.holidays)
  }

  /// The holiday that starts on the day of `--from`.
  private func namedHoliday(among holidays: [Holiday], _ time: TimeContext) throws -> Holiday {
    let day = try options.value(.from) { time.zone.wallTime(at: try time.instant($0, bareDateTime: 0)).day }
    let list = try options.listName ?? ""
    let found = holidays.first {
      time.zone.wallTime(at: $0.from).day == day && (requestID != nil || $0.isFor(list: list))
    }
    let others = holidays.map { command(callingOff: $0, time) }.joined(separator: "; ")
    return try found.required(
      holidays.isEmpty ? tr("no holiday is planned") : tr("no such holiday is planned. For those that are: \(others)"))
  }

  private func command(callingOff holiday: Holiday, _ time: TimeContext) -> String {
    let subject = requestID?.text.shellQuoted ?? holiday.list.nonEmpty.map { "--list " + $0.shellQuoted } ?? "--all"
    let owner = app == Key.defaultApp ? "" : " --app " + app.text.shellQuoted
    return "popcue resume \(subject) --from \(time.zone.wallTime(at: holiday.from).date.iso)\(owner)"
  }

  /// What `pause --all` or `resume --all` has done.
  private static func summary(of order: Rescheduling, count: Int, _ time: TimeContext) -> String {
    guard order.change == .pause else {
      guard let start = order.from.map(time.readable) else {
        return tr(count, one: "resumed \(count) request", other: "resumed \(count) requests")
      }
      return tr(
        count, one: "called off the pause from \(start) for \(count) request",
        other: "called off the pause from \(start) for \(count) requests")
    }
    guard let dates = order.pauseDates(time) else {
      return tr(count, one: "paused \(count) request", other: "paused \(count) requests")
    }
    return tr(count, one: "paused \(count) request \(dates)", other: "paused \(count) requests \(dates)")
  }
}

extension Rescheduling {
  /// `until Fri 8 Jan 23:59`, with the start if it has one. `nil` for a pause with no end.
  func pauseDates(_ time: TimeContext) -> String? {
    guard let end = until.map(time.readable) else { return nil }
    return from.map { tr("from \(time.readable($0)) until \(end)") } ?? tr("until \(end)")
  }
}

extension TimeContext {
  /// A day with no year that is further ahead than this has only just passed, and so is likely to be a slip.
  fileprivate static let nearlyAYear: Span = .days(330)

  /// A bare length counts from the start, and a weekday or a date is the first such day after the start.
  fileprivate func end(ofPauseFrom start: Instant?, spelled spelling: String) throws -> Instant {
    var time = self
    let countsFromNow = ["in", "today", "tonight", "tomorrow"].contains(spelling.lowercased().prefix { $0.isLetter })
    if let start, !countsFromNow { time.now = start }
    let end = try time.end(spelled: spelling, bareDateTime: Vocabulary.endOfDay).date(from: time.now)
    guard let start else { return end }
    try require(end > start, tr("a pause must end after it starts"))
    try require(
      end - start <= Self.nearlyAYear || spelling.hasYear || (try? CalendarSpan(spelling: spelling)) != nil,
      tr("\(spelling.quoted) comes before the start. For a pause that long, give the year."))
    return end
  }
}

extension String {
  fileprivate var hasYear: Bool { split { !$0.isNumber }.contains { $0.count == 4 } }
}
