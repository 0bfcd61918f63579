internal import PopcueBasics
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueWire

/// Serves the methods that add, change, refresh and remove calendars. Each replies once the reminders are laid out, and
/// a source or a login is stored only once the source has been read with it.
struct CalendarCalls {
  let keeper: CalendarKeeper

  private var runner: TurnRunner { keeper.runner }
  private var listed: [CalendarSource] { keeper.sources.filter { !$0.isRemoved } }

  func add(_ order: CalendarOrder, call: Call<SourceStatus>) throws {
    try require(!order.address.isEmpty, tr("'source' is missing"))
    if let name = order.name { try CalendarSource.check(name: name) }
    let new = try CalendarSource(address: order.address)
    // One server may have several accounts of the person's, but a feed's address is the feed. Under another name, an
    // address is followed once more, so that the first keeps its settings.
    let known = listed.first { source in
      source.address == new.address && (order.name ?? source.name).lowercased() == source.name.lowercased()
        && (source.kind != .caldav || order.access.user.isEmpty || source.access.user == order.access.user)
    }
    let source = known ?? keeper.newcomer(at: new.address) ?? new
    try check(order.access, allowsHTTP: order.allowsHTTP, for: source)
    let trial = { (source: inout CalendarSource) in
      source.name = order.name ?? source.name
      source.settings = try source.settings.overlaid(by: order.settings)
      source.access = source.access.updated(by: order.access)
      source.mayVanish = order.mayVanish && (source.mayVanish || known == nil)
    }
    var candidate = source
    try trial(&candidate)
    try runner.turn(needsDisk: true) { try $0.check(candidate) }
    keeper.run(SourceFollower.Job(trial: trial, waiters: [replying(to: call, about: source)]), on: source)
  }

  func change(_ change: CalendarChange, call: Call<SourceStatus>) throws {
    try check(change.access, allowsHTTP: change.allowsHTTP, for: listed.find(change.name).source)
    let source = try runner.turn(needsDisk: true) {
      try $0.changeCalendar(change.name, to: change.settings, unsetting: change.unset)
    }
    let reply = replying(to: call, about: source)
    guard change.access != ServerAccess() else {
      return keeper.run(SourceFollower.Job(attempt: .copyOnly, forcesLayout: true, waiters: [reply]), on: source)
    }
    // The settings hold whether or not the login does.
    keeper.run(SourceFollower.Job(attempt: .copyOnly, forcesLayout: true), on: source)
    keeper.run(
      SourceFollower.Job(trial: { $0.access = $0.access.updated(by: change.access) }, waiters: [reply]), on: source)
  }

  /// A source that cannot be read is no failure of the call. Its status says why.
  func refresh(_ choice: CalendarChoice, call: Call<Page<SourceStatus>>) throws {
    let sources = try choice.name.map { [try listed.find($0).source] } ?? listed
    var remaining = sources.count + 1
    let ended = { (_: Failure?) in
      remaining -= 1
      guard remaining == 0 else { return }
      call.replyOnceSynced(Page(all: listed.filter { sources.map(\.id).contains($0.id) }.map(SourceStatus.init)))
    }
    for source in sources { keeper.run(SourceFollower.Job(waiters: [ended]), on: source) }
    ended(nil)
  }

  func remove(_ choice: CalendarChoice, call: Call<SourceStatus>) throws {
    let name = try choice.name.required(tr("'name' is missing"))
    let source = try runner.turn(needsDisk: true) { try $0.removeCalendar(name) }
    keeper.run(SourceFollower.Job(waiters: [replying(to: call, about: source)]), on: source)
  }

  private func check(_ access: ServerAccess, allowsHTTP: Bool, for source: CalendarSource) throws {
    try access.validate()
    try require(source.kind.isOnWeb || access == ServerAccess(), tr("only a calendar on the web takes a login"))
    if access.hasCredentials, !allowsHTTP { try ServerAccess.requireEncryption(of: source.address) }
  }

  private func replying(to call: Call<SourceStatus>, about source: CalendarSource) -> (Failure?) -> Void {
    { [keeper] failure in
      guard let failure else { return call.replyOnceSynced(SourceStatus(keeper.source(source.id) ?? source)) }
      call.refuse(failure.about(source))
    }
  }
}
