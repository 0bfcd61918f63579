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
  static let settlingTime: Span = .seconds(2)
  private static let restAfterRefusal: Span = .hours(1)

  let message: PhoneMessage
  let kind: Kind
  let need: PhoneBudget.Need
  /// When the server's limits allow the errand.
  let allowedDate: Instant
  /// When the errand can be run.
  let date: Instant

  /// `nil` if the server has what it should, or if nothing can be done about that.
  static func next(for message: PhoneMessage, on phone: Phone, at now: Instant) -> Errand? {
    let isAhead = message.arrival ?? .epoch > now
    let withdrawal =
      phone.canWithdraw ? Errand(.withdraw, isAhead ? .cancelling : .essential, message, phone, now) : nil
    guard message.isWanted else { return withdrawal }
    // Being put off for the desk's sake is a courtesy. Being put off further, as for quiet hours, is not.
    let isFarTooEarly = isAhead && message.target - (message.arrival ?? now) > phone.wait + tolerance
    let isWrong = message.arrival != nil && (message.sentEdition != message.edition || isFarTooEarly)
    let publishing = Self.publishing(message, isWrong: isWrong, on: phone, at: now)
    // What is wrong and cannot be put right now is withdrawn, and then planned anew. A message that may be on the
    // phone, and of which it is only unknown whether it was sent, is better left there.
    let isStuck = isWrong && publishing?.date ?? .latest > now + settlingTime
    return isStuck && (isAhead || message.sentEdition != nil) ? withdrawal ?? publishing : publishing
  }

  private init(_ kind: Kind, _ need: PhoneBudget.Need, _ message: PhoneMessage, _ phone: Phone, _ now: Instant) {
    self.message = message
    self.kind = kind
    self.need = need
    let (budget, key) = (PhoneBudget(of: phone, at: now), Self.payingKey(of: kind, message))
    let calm = key.flatMap { message.request.schedule.trigger.isImmediate ? budget.calm(for: $0) : nil }
    allowedDate = max(budget.earliestDate(for: need, of: key), calm.map { message.changedAt + $0 } ?? .epoch)
    var dates = [allowedDate]
    if kind == .send { dates.append(message.target) }
    if message.arrival ?? .epoch > now { dates.append(message.sentAt + Self.settlingTime) }
    // A server that would not keep a message may still take it when its time has come.
    if message.refusal != nil, kind == .schedule || (kind == .send && message.sentAt >= message.target) {
      dates.append(message.sentAt + Self.restAfterRefusal)
    }
    date = dates.reduce(.epoch, max)
  }

  var payingKey: Key? { Self.payingKey(of: kind, message) }

  /// Whether the errand changes nothing but to make the message arrive later.
  var onlyPutsOff: Bool {
    kind == .schedule && message.sentEdition == message.edition && message.target > message.arrival ?? .latest
  }

  /// Errands are run in the order of the dates that they are about, with what matters more first among equals.
  func goesBefore(_ other: Errand, at now: Instant) -> Bool { rank(at: now) < other.rank(at: now) }

  private func rank(at now: Instant) -> (Instant, Int, Instant) {
    let date = kind == .withdraw ? message.arrival ?? now : min(message.target, message.arrival ?? .latest)
    return (max(date, now), need == .extra ? 2 : kind == .withdraw ? 1 : 0, message.due)
  }

  /// The key whose own allowance pays for an errand. A question has somebody waiting for it, and so has none.
  private static func payingKey(of kind: Kind, _ message: PhoneMessage) -> Key? {
    kind == .withdraw || message.request.lane == .question ? nil : message.key
  }

  private static func publishing(_ message: PhoneMessage, isWrong: Bool, on phone: Phone, at now: Instant) -> Errand? {
    guard message.target < .latest else { return nil }
    let request = message.request
    // An app's chatter is sent only once it has gone unanswered, since most of it is dealt with at the desk.
    let isChatter = request.schedule.trigger.isImmediate && !request.goesToPhone && request.lane == .other
    var need: PhoneBudget.Need = message.isFirst && !isChatter ? .essential : .extra
    if let arrival = message.arrival, !isWrong {
      guard arrival > now else {
        return message.naggedAt ?? .epoch > arrival + tolerance ? Errand(.send, .extra, message, phone, now) : nil
      }
      guard (max(message.target, now) - arrival).magnitude > tolerance else { return nil }
      if message.target > arrival { need = .extra }
    }
    let delay = message.target - now
    let goesAhead = message.stage == .coming || (!isChatter && message.refusal == nil)
    if goesAhead, delay >= Phone.shortestDelay, delay <= phone.horizon {
      return Errand(.schedule, need, message, phone, now)
    }
    return message.stage == .showing ? Errand(.send, need, message, phone, now) : nil
  }
}
