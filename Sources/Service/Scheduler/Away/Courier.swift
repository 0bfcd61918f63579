internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

/// Runs the errands to the phone's server, one at a time and the soonest first, and tries again after a failure.
///
/// A message is stored as possibly sent before its request goes. So after a crash or a lost answer it is sent or
/// withdrawn again. At worst the phone then rings twice for one notification.
final class Courier {
  private struct Trip {
    let number: Int
    /// `nil` for a check of what the server has.
    let errand: Errand?
    let start: Instant
  }

  private struct Outage {
    var cause: Cause
    var failures: Int
    var retry: Instant
  }

  private struct State {
    var trip: Trip?
    var tripCount = 0
    var check = ServerCheck()
    /// By the server's URL.
    var outages: [String: Outage] = [:]
    /// When there is next something to do, if nothing else happens.
    var nextRound: Instant? = .epoch
  }

  /// Longer than `popcue-push` takes to give up. A trip that lasts longer has had the machine sleep on the way.
  private static let longestTrip: Span = .seconds(20)
  private static let longestRest: Span = .minutes(5)
  /// How often the dates are looked over that have come within the server's reach.
  private static let roundPeriod: Span = .hours(1)

  private let book: PhoneBook
  private let planner: PhonePlanner
  private let listener: TapListener
  private let turn: Turn
  @Undoable private var state: State

  init(book: PhoneBook, planner: PhonePlanner, listener: TapListener, turn: Turn) {
    self.book = book
    self.planner = planner
    self.listener = listener
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  // MARK: Rounds

  /// Whether the messages have to be reviewed. That waits for any taps, which are about the messages as they were.
  var hasBacklog: Bool { !book.isEmpty && state.nextRound ?? .latest <= turn.now && !listener.isAwaited }
  var nextRound: Instant? { book.isEmpty ? nil : state.nextRound.flatMap { $0 > turn.now ? $0 : nil } }

  /// A message that is still on its way may have to go sooner, and its taps have to be read.
  var isIdle: Bool {
    state.trip == nil && errands.isEmpty && !book.messages.contains { $0.arrival ?? .epoch > turn.now }
  }

  /// Asks for a round, since something may have changed that a message follows from.
  func lookAgain() {
    if !book.isEmpty { state.nextRound = .epoch }
  }

  /// Reviews the messages and, once they are all up to date, starts the next errand.
  func continueBacklog() throws {
    if let trip = state.trip, turn.now - trip.start >= Self.longestTrip {
      try ended(trip.number, problem: Cause(.tooSlow), listed: [])
    }
    guard try planner.review() else { return }
    for message in book.messages where !message.isWanted && isBeyondReach(message) { try book.delete(message) }
    try book.forgetEndedPairings()
    let open = errands
    let servers = open.compactMap { book.phone(of: $0.message)?.server }
    state.outages = state.outages.filter { servers.contains($0.key) }
    let ready = open.filter { date(of: $0) <= turn.now }
    if state.trip == nil, let errand = ready.min(by: { $0.goesBefore($1, at: turn.now) }) { try start(errand) }
    if state.trip == nil, checkDate <= turn.now { try startCheck() }
    let turningPoints = book.messages.flatMap { [$0.waitStart - PhoneComposer.lead, $0.arrival ?? .latest] }
    let tripEnd = state.trip.map { $0.start + Self.longestTrip } ?? .latest
    let dates = errands.map(date) + turningPoints + [tripEnd, checkDate]
    state.nextRound = dates.filter { $0 > turn.now }.reduce(turn.now + Self.roundPeriod, min)
  }

  func clockWasSet(by change: Span) {
    state.trip = state.trip.map { Trip(number: $0.number, errand: $0.errand, start: $0.start + change) }
    state.check.clockWasSet(by: change)
    for server in state.outages.keys { state.outages[server]?.retry = .epoch }
    lookAgain()
  }

  /// A server has answered something else, or has a new login, so its errands need not wait out their rest.
  func tryAgain(alsoIfRefused: Bool) {
    if alsoIfRefused, checkDate < .latest { state.check.isAskedFor = true }
    for (server, outage) in state.outages where alsoIfRefused || outage.cause.code != .httpStatus {
      state.outages[server]?.retry = .epoch
    }
    lookAgain()
  }

  /// Whether the server of the pairing in use could not be reached at the last try.
  var isCutOff: Bool { book.phone.flatMap { state.outages[$0.server] }.map { $0.cause.code != .httpStatus } ?? false }

  // MARK: Errands

  var errands: [Errand] {
    book.messages.compactMap { message in
      book.phone(of: message).flatMap { Errand.next(for: message, on: $0, at: turn.now) }
    }
  }

  /// What keeps the server of a pairing from being used.
  func problem(with phone: Phone) -> Cause? { state.outages[phone.server]?.cause }

  /// Why an errand is not being run, other than that its time has yet to come.
  func obstacle(to errand: Errand) -> Cause? {
    errand.message.refusal ?? book.phone(of: errand.message).flatMap(problem)
      ?? (mayHaveUnreadTap(errand) ? listener.problem : nil)
      ?? (errand.allowedDate > turn.now ? Cause(.phoneAllowance) : nil)
  }

  private func date(of errand: Errand) -> Instant {
    guard !mayHaveUnreadTap(errand) else { return .latest }
    return max(errand.date, book.phone(of: errand.message).flatMap { state.outages[$0.server]?.retry } ?? .epoch)
  }

  /// A message that may have been tapped is left alone until the taps have been read.
  private func mayHaveUnreadTap(_ errand: Errand) -> Bool {
    errand.message.takesTaps(by: turn.now) && !listener.isCaughtUp
  }

  /// Whether to give up on a message that is no longer wanted: its server cannot withdraw it, or has been gone for
  /// days.
  private func isBeyondReach(_ message: PhoneMessage) -> Bool {
    turn.now - (message.arrival ?? .epoch) > Limits.phoneAge * 2
      || (book.phone(of: message)?.canWithdraw != true && !(message.stage == .lapsed && !listener.isCaughtUp))
  }

  private func start(_ errand: Errand) throws {
    guard let phone = book.phone(of: errand.message) else { return }
    var message = errand.message
    let delay = errand.kind == .schedule ? message.target - turn.now : nil
    if errand.kind != .withdraw { message.arrival = min(message.arrival ?? .latest, turn.now + (delay ?? .zero)) }
    // If putting a message off fails, the server delivers the one that it has, which must not be sent again.
    if !errand.onlyPutsOff { message.sentEdition = nil }
    message.sentAt = turn.now
    try book.save(message)
    let request =
      errand.kind == .withdraw
      ? phone.request(withdrawing: message.id, from: phone.topic) : phone.request(publishing: message, after: delay)
    depart(with: TransportOrder(.call, request, access: phone.access), for: errand)
  }

  private func depart(with order: TransportOrder, for errand: Errand?) {
    state.tripCount += 1
    state.trip = Trip(number: state.tripCount, errand: errand, start: turn.now)
    turn.perform(.callPhoneServer(order, trip: state.tripCount))
  }

  /// `listed` has the ids that the server has named in answer to a check.
  func ended(_ number: Int, problem: Cause?, listed: [String]) throws {
    guard let trip = state.trip, trip.number == number else { return }
    state.trip = nil
    lookAgain()
    guard let errand = trip.errand else { return problem == nil ? try forgetWhatIsLost(given: listed) : () }
    turn.announce(Key.defaultApp)
    guard var message = book[errand.message.id], let phone = book.phone(of: message) else { return }
    let problem = turn.now - trip.start >= Self.longestTrip ? problem ?? Cause(.tooSlow) : problem
    if problem == nil || problem?.code == .httpStatus {
      try book.charge(phone) { $0.spend(for: problem == nil ? errand.payingKey : nil) }
    }
    if let problem { return try fail(errand, of: message, on: phone, because: problem) }
    state.outages[phone.server] = nil
    guard errand.kind != .withdraw else { return try book.delete(message) }
    message.refusal = nil
    message.sentEdition = errand.message.edition
    message.arrival = errand.kind == .schedule ? errand.message.target : trip.start
    try book.save(message)
  }

  private func fail(_ errand: Errand, of given: PhoneMessage, on phone: Phone, because cause: Cause) throws {
    guard cause.isTurningDown else { return rest(phone, because: cause) }
    // The server still has what it had.
    var message = given
    (message.arrival, message.sentEdition) = (errand.message.arrival, errand.message.sentEdition)
    let concernsOnlyThis = errand.kind != .withdraw && [400, 413].contains(cause.number)
    if concernsOnlyThis { message.refusal = cause } else { rest(phone, because: cause) }
    try book.save(message)
  }

  private func rest(_ phone: Phone, because cause: Cause) {
    let earlier = state.outages[phone.server]
    let failures = min((earlier?.failures ?? 0) + 1, 16)
    // Public servers ban those who keep being refused.
    let first: Span = cause.isTurningDown ? .seconds(10) : .milliseconds(500)
    let rest = min(first * (1 << (failures - 1)), Self.longestRest)
    state.outages[phone.server] = Outage(cause: cause, failures: failures, retry: turn.now + rest)
    if cause.isDenial, earlier?.cause != cause, !phone.isOff {
      turn.hand(.tell(.phoneRefused(by: phone.server, cause)))
    }
  }

  // MARK: Checks

  private var checkDate: Instant {
    guard let phone = book.phone, state.outages[phone.server] == nil else { return .latest }
    return max(state.check.date(for: book.messages, at: turn.now), PhoneBudget(of: phone, at: turn.now).checkDate)
  }

  private func startCheck() throws {
    guard let phone = book.phone else { return }
    try book.charge(phone) { $0.check() }
    state.check.start(at: turn.now)
    depart(with: TransportOrder(.list, phone.requestForScheduled, access: phone.access), for: nil)
  }

  /// What is lost counts as never sent, and so is sent again.
  private func forgetWhatIsLost(given listed: [String]) throws {
    for var message in state.check.lost(among: book.messages, listed: listed, at: turn.now) {
      (message.arrival, message.sentEdition) = (nil, nil)
      try book.save(message)
    }
  }
}

extension Cause {
  /// Whether the server has certainly not done what it was asked. After any other failure it may have.
  fileprivate var isTurningDown: Bool { code == .httpStatus && number < 500 }
}
