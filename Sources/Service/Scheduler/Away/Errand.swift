internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

/// The one request that would bring the server into line with a message.
struct Errand {
  enum Kind: Equatable {
    case send
    /// Leave the message with the server until its target.
    case schedule
    case withdraw
  }

  /// A message that arrives within this of its target is left as it is.
  private static let tolerance: Span = .seconds(2)
  /// A busy server stores what it is sent a second later, and until then cannot replace or withdraw it.
  private static let settlingTime: Span = .seconds(2)
  private static let restAfterRefusal: Span = .hours(1)

  let message: PhoneMessage
  private(set) var kind: Kind = .withdraw
  private(set) var need: PhoneBudget.Need = .main
  /// When there is reason to run the errand.
  private(set) var start: Instant = .epoch
  /// When the server's limits allow it.
  private(set) var turn: Instant = .epoch

  /// `nil` if the server has what it should, or if nothing can be done about that.
  init?(for message: PhoneMessage, on phone: Phone, at now: Instant) {
    guard message.isWanted || phone.canWithdraw else { return nil }
    self.message = message
    let budget = PhoneBudget(of: phone, at: now)
    let isAhead = message.arrival ?? .epoch > now
    // Being put off for the desk's sake is a courtesy. Being put off further, as for quiet hours, is not.
    let isFarTooEarly = isAhead && message.target - (message.arrival ?? now) > phone.wait + Self.tolerance
    let isWrong = message.arrival != nil && (message.sentEdition != message.edition || isFarTooEarly)
    if message.isWanted, let (kind, need) = Self.publishing(message, isWrong: isWrong, on: phone, at: now) {
      (self.kind, self.need) = (kind, need)
      start = kind == .send ? message.target : .epoch
      // A server that would not keep a message may still take it when its time has come.
      if message.refusal != nil, kind == .schedule || message.sentAt >= message.target {
        start = max(start, message.sentAt + Self.restAfterRefusal)
      }
      turn = budget.turn(for: need, of: sharedKey)
    }
    // What is wrong, and cannot be put right now, is withdrawn. The message is then planned anew.
    let isStuck = kind == .withdraw || max(start, turn) > now + Self.settlingTime
    if !message.isWanted || (isWrong && isStuck && phone.canWithdraw && (isAhead || message.sentEdition != nil)) {
      (kind, need, start) = (.withdraw, isAhead ? .recall : .main, .epoch)
      turn = budget.turn(for: need, of: nil)
    } else if kind == .withdraw {
      return nil
    }
    if isAhead { start = max(start, message.sentAt + Self.settlingTime) }
  }

  var date: Instant { max(start, turn) }

  /// The key whose own allowance pays for the errand. A question has somebody waiting for it, and so has none.
  var sharedKey: Key? { kind == .withdraw || message.request.lane == .question ? nil : message.key }

  /// Errands are run in the order of the dates that they are about, with what matters more first among equals.
  func goesBefore(_ other: Errand, at now: Instant) -> Bool { rank(at: now) < other.rank(at: now) }

  private func rank(at now: Instant) -> (Instant, Int, Instant) {
    let date = kind == .withdraw ? message.arrival ?? now : min(message.target, message.arrival ?? .latest)
    return (max(date, now), need == .extra ? 2 : kind == .withdraw ? 1 : 0, message.due)
  }

  private static func publishing(_ message: PhoneMessage, isWrong: Bool, on phone: Phone, at now: Instant)
    -> (Kind, PhoneBudget.Need)?
  {
    let request = message.request
    // An app's chatter is sent only once it has gone unanswered, since most of it is dealt with at the desk.
    let isChatter = request.schedule.trigger.isImmediate && !request.goesToPhone && request.lane == .other
    var need: PhoneBudget.Need = message.isFirst && !isChatter ? .main : .extra
    guard message.target < .latest else { return nil }
    if let arrival = message.arrival, !isWrong {
      guard arrival > now else { return message.naggedAt ?? .epoch > arrival + tolerance ? (.send, .extra) : nil }
      guard (max(message.target, now) - arrival).magnitude > tolerance else { return nil }
      if message.target > arrival { need = .extra }
    }
    let delay = message.target - now
    let goesAhead = message.stage == .coming || (!isChatter && message.refusal == nil)
    if goesAhead, delay >= Phone.shortestDelay, delay <= phone.horizon { return (.schedule, need) }
    return message.stage == .showing ? (.send, need) : nil
  }
}
