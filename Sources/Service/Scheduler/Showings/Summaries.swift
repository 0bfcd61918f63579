internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Leaves a crowd of notifications in the delivered list, behind one popup that names them.
///
/// A summary is itself a showing, which is held while more notifications are added. So it is sent once, and a crash
/// does not lose it.
struct Summaries {
  enum Kind: String {
    /// The notifications came due during sleep or downtime, or while there was no server.
    case overdue = "popcue:overdue"
    /// The app's queue had no room for the notifications.
    case overflow = "popcue:overflow"
    /// The notifications came during quiet hours, from any app.
    case quiet = "popcue:quiet"
    /// The messages were published while there was no connection.
    case replay = "popcue:backlog"

    var id: RequestID { RequestID(rawValue) }
  }

  /// An app with more overdue or replayed notifications than this gets a summary, which names this many of them.
  private static let mostPopups = 5
  /// How long a summary is held for more to join it, before its first popup and before each update.
  private static let firstHold: Span = .seconds(1)
  private static let laterHold: Span = .seconds(5)

  let store: any ShowingReader
  let mover: ShowingMover
  let showings: Showings
  let apps: AppRegistry
  let quiet: Quiet
  let history: HistoryLog
  let environment: any HostEnvironment
  let timetable: Timetable
  let turn: Turn

  func hasCrowd(in stage: ShowingLife.Stage) throws -> Bool { try store.hasShowings(in: [stage]) }

  /// Summarizes or sends on a slice of one app's reminders that are `overdue` or `awaitingServer`.
  func sortCrowd(in stage: ShowingLife.Stage) throws {
    guard let app = try store.showings(stage, app: nil, limit: 1).first?.key.app else { return }
    let limit = max(turn.sliceSize / 2, Self.mostPopups + 1)
    let slice = try store.showings(stage, app: app, limit: limit)
    let crowd = try slice.filter(isOverdueAndWorthShowing)
    let isUnderWay = try summary(.overdue, of: app)?.life.hasBeenShown == false
    let summarized = isUnderWay || crowd.count > Self.mostPopups ? crowd : []
    for serial in slice.map(\.serial) where !summarized.contains(where: { $0.serial == serial }) {
      // Each showing is read again, since moving another of its thread may have moved it.
      guard var showing = try store.showing(serial: serial), showing.life.stage == stage else { continue }
      showing.isOverdue = showing.request.isOverdue(due: showing.due, at: turn.now)
      try stage == .overdue ? showings.askOrPresent(showing) : mover.move(showing, .enqueue)
    }
    try add(summarized.compactMap { try store.showing(serial: $0.serial) }, to: .overdue)
    let hasMore = try [.overdue, .awaitingServer].contains { try !store.showings($0, app: app, limit: 1).isEmpty }
    try release(.overdue, of: app, hasMore: hasMore)
  }

  /// Summarizes or sends on a slice of one app's messages that are `replayed`.
  func sortReplay() throws {
    guard let app = try store.showings(.replayed, app: nil, limit: 1).first?.key.app else { return }
    let slice = try store.showings(.replayed, app: app, limit: max(turn.sliceSize / 2, Self.mostPopups + 1))
    let (crowd, others) = try slice.split { try showings.getsPopup($0) && !quiet.holdsBack($0) }
    let isSummarized = try crowd.count > Self.mostPopups || summary(.replay, of: app)?.life.hasBeenShown == false
    for showing in isSummarized ? others : slice { try showings.askOrPresent(showing) }
    if isSummarized { try add(crowd, to: .replay) }
    try release(.replay, of: app, hasMore: !store.showings(.replayed, app: app, limit: 1).isEmpty)
  }

  /// Summarizes a slice of the notifications that came during quiet hours, once those hours have ended.
  func sumUpQuiet() throws {
    try showings.restoreAfterQuiet()
    try add(store.showings(.hushed, app: nil, limit: max(1, turn.sliceSize / 2)), to: .quiet)
    try release(.quiet, of: Key.defaultApp, hasMore: hasCrowd(in: .hushed))
  }

  /// Updates the summary of quiet hours if it quotes an app whose settings have just changed.
  func settingsChanged(of app: AppID) throws {
    guard let summary = try summary(.quiet, of: Key.defaultApp), summary.quotedApps.contains(app),
      [.queued, .shown].contains(summary.life.stage)
    else { return }
    try mover.move(summary, .enqueue)
  }

  /// Queues a summary that was held or, with `hasMore`, holds it longer.
  private func release(_ kind: Kind, of app: AppID, hasMore: Bool) throws {
    guard let summary = try summary(kind, of: app), summary.life.stage == .batching else { return }
    try mover.move(summary, hasMore ? .hold(.batch(turn.now + Self.laterHold)) : .enqueue)
  }

  /// Makes room in a queue by moving the first of these showings that is not a summary behind the overflow summary.
  func makeRoom(among serials: [Int]) throws {
    for serial in serials {
      guard let showing = try store.showing(serial: serial), showing.purpose != .summary else { continue }
      return try add([showing], to: .overflow)
    }
  }

  /// Brings out what a summary stood for: in the centre or, without windows, as many popups as may be queued.
  func showAll(behind summary: Key, token: String?) throws {
    guard !environment.hasWindows else { return turn.perform(.openCenter(activationToken: token)) }
    let app = summary.id == Kind.quiet.id ? nil : summary.app
    let hidden = try store.newestListed(app: app, limit: 4 * Limits.queuedPopups).filter(\.isSummarized)
    var tags: Set<Key> = []
    // A tag has one popup, which goes to its newest showing.
    let wanted = try hidden.filter { showing in
      guard let tag = showing.request.tag else { return true }
      return try tags.insert(Key(app: showing.key.app, id: RequestID(tag))).inserted
        && store.showing(app: showing.key.app, tag: tag)?.life.isLive != true
    }
    for var showing in wanted.prefix(Limits.queuedPopups).reversed() {
      showing.isSummarized = false
      showing.isSilent = true
      try mover.move(showing, .enqueue)
    }
  }

  private func isOverdueAndWorthShowing(_ showing: Showing) throws -> Bool {
    try showing.request.isOverdue(due: showing.due, at: turn.now) && showings.getsPopup(showing)
      && showing.request.tooLate(due: showing.due, at: turn.now) == nil && !quiet.holdsBack(showing)
  }

  private func summary(_ kind: Kind, of app: AppID) throws -> Showing? {
    try store.showing(Key(app: app, id: kind.id)).flatMap { $0.purpose == .summary && $0.life.isLive ? $0 : nil }
  }

  private func add(_ crowd: [Showing], to kind: Kind) throws {
    guard let first = crowd.first else { return }
    for showing in crowd { try list(showing, behind: kind) }
    // Each absence gets a summary of its own, whereas a flood adds to the summary that is up.
    let owner = kind == .quiet ? Request() : first.request
    let open = try summary(kind, of: owner.key.app).flatMap { kind == .overflow || !$0.life.hasBeenShown ? $0 : nil }
    var summary = try open ?? newSummary(kind, for: owner)
    summary.count = min(summary.count + crowd.count, .largestStored)
    let titles = try crowd.prefix(Self.mostPopups).map { try title(of: $0, in: kind).shortened(toBytes: 80) }
    summary.titles = Array((summary.titles + titles).prefix(Self.mostPopups))
    if kind == .quiet {
      summary.quotedApps = Array((summary.quotedApps + crowd.map(\.key.app)).prefix(Self.mostPopups))
    }
    summary.request.content.describeSummary(of: kind, count: summary.count, titles: summary.titles)
    if crowd.contains(where: { $0.request.content.sound != nil }) { summary.request.content.sound = Sound() }
    if kind != .quiet, crowd.contains(where: { $0.request.content.level == .critical }) {
      summary.request.content.level = .critical
    }
    if open == nil {
      summary.serial = try history.record(.queued, of: summary.request, due: turn.now).serial
    }
    guard summary.life.stage != .batching else { return try mover.save(summary) }
    try mover.move(summary, .hold(.batch(turn.now + (open == nil ? Self.firstHold : Self.laterHold))))
  }

  /// How a summary names a showing. The summary of quiet hours, which covers several apps, does not even store a title
  /// that is never to be shown.
  private func title(of showing: Showing, in kind: Kind) throws -> String {
    let rights = try apps.rights(of: showing)
    let isHidden = kind == .quiet && rights.hidesPreviews(whenLocked: false)
    return isHidden ? apps.identity(of: rights.app).name : showing.request.content.headline
  }

  private func list(_ crowded: Showing, behind kind: Kind) throws {
    var showing = crowded
    if !showing.life.isPresented {
      try showings.setBadge(of: showing)
      try timetable.startNagging(showing.request)
    }
    showing.isSummarized = true
    if kind == .overdue { showing.isOverdue = true }
    try mover.move(showing, .list(keepingPopup: false))
    guard kind != .quiet else { return }
    let code: Cause.Code = [.overdue: .inOverdueSummary, .replay: .inReplaySummary][kind] ?? .inOverflowSummary
    try history.settle(showing.serial, as: .shown, because: code)
    turn.perform(.sendingEnded(serial: showing.serial, Cause(code)))
  }

  /// Makes an empty summary, and retires any earlier summary of its kind. The caller has to store the result.
  private func newSummary(_ kind: Kind, for member: Request) throws -> Showing {
    var request = Request()
    request.key = Key(app: member.key.app, id: kind.id)
    request.needsAuthorization = member.needsAuthorization
    if let old = try store.showing(request.key) { try mover.retire(old, as: .replaced, because: Cause(.shownAgain)) }
    return Showing(Occurrence(request: request, due: turn.now, count: 0, purpose: .summary), at: turn.now)
  }
}

extension Showing {
  var sumsUpQuiet: Bool { purpose == .summary && key.id == Summaries.Kind.quiet.id }

  /// Whether this is the summary of what came due during an absence or quiet hours.
  var sumsUpReminders: Bool {
    purpose == .summary && [.overdue, .quiet].contains(Summaries.Kind(rawValue: key.id.text))
  }
}

extension Content {
  fileprivate mutating func describeSummary(of kind: Summaries.Kind, count: Int, titles: [String]) {
    title =
      switch kind {
      case .overdue: tr(count, one: "\(count) overdue notification", other: "\(count) overdue notifications")
      case .overflow: tr(count, one: "\(count) more notification", other: "\(count) more notifications")
      case .replay:
        tr(
          count, one: "\(count) notification came while you were offline",
          other: "\(count) notifications came while you were offline")
      case .quiet:
        tr(
          count, one: "\(count) notification came during quiet hours",
          other: "\(count) notifications came during quiet hours")
      }
    list(titles, of: count)
    defaultActionTitle = tr("Show all")
  }

  /// Sets the body of a summary: the titles, and how many of `count` they leave out.
  mutating func list(_ titles: [String], of count: Int) {
    let unnamed = count - titles.count
    let rest =
      unnamed > 0 && !titles.isEmpty ? [tr(unnamed, one: "and \(unnamed) more", other: "and \(unnamed) more")] : []
    body = (titles + rest).joined(separator: "\n")
  }
}
