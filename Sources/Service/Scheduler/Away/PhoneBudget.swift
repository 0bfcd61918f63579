internal import PopcueBasics
internal import PopcueModel

/// Keeps a pairing within its server's limits, and keeps part of each limit for what matters most.
///
/// ntfy limits how quickly requests come, and how many messages come in a day. It counts withdrawals and taps too.
struct PhoneBudget {
  enum Need {
    /// Keeping a message from arriving that no longer should.
    case cancelling
    /// Sending a request's present or next occurrence, or taking an answered one off the phone.
    case essential
    /// Sending a later date, putting a date off for the desk's sake, nagging, or passing on an app's own notification.
    case extra
  }

  /// ntfy allows 60 requests, and then one every 5 s. The rest is left for the phone, which may have the same address.
  private static let burst = 45
  private static let spacing: Span = .milliseconds(5500)
  private static let reserve = 15
  /// Each request has an allowance of its own, its *share*. That holds this many messages at most, and gains a
  /// tenth of the server's limit in a day.
  private static let largestShare = 24

  private(set) var usage: PhoneUsage
  private let dailyLimit: Int
  private let now: Instant

  init(of phone: Phone, at now: Instant) {
    // After the clock has been set back, the stored dates would keep everything waiting.
    usage = phone.usage.date > now + .minutes(1) ? PhoneUsage() : phone.usage
    if Self.day(of: usage.date) != Self.day(of: now) { usage.count = 0 }
    usage.date = now
    dailyLimit = phone.dailyLimit
    self.now = now
  }

  /// When a request to the server may go. With a `key`, it also has to be within that key's own allowance.
  func earliestDate(for need: Need, of key: Key?) -> Instant {
    var date = pace.turn(for: need == .extra ? Self.reserve + 1 : 1)
    if need != .cancelling, usage.count >= dailyLimit * (need == .essential ? 80 : 50) / 100 {
      date = max(date, Instant(unixSeconds: (Self.day(of: now) + 1) * 86_400))
    }
    return key.map { max(date, share(of: $0).turn(for: need == .extra ? shareSize / 2 + 1 : 1)) } ?? date
  }

  /// How long the words of a notification that keeps changing must stand before they are sent. That doubles with each
  /// message past half of its share, so that some of the share is always left for its last state.
  func calm(for key: Key) -> Span {
    let excess = share(of: key).turn(for: shareSize / 2 + 1) - now
    return excess > .zero ? .seconds(2 << min(Int(excess.seconds / shareSpacing.seconds), shareSize)) : .zero
  }

  mutating func spend(for key: Key?) {
    countRequests(1)
    countMessage()
    usage.shares = usage.shares.filter { $0.value > now }
    guard let key else { return }
    var share = share(of: key)
    share.spend(at: now)
    usage.shares[key.value.json.digest] = share.restedAt
  }

  /// A stream of taps is one request, and looks at the server's cache twice.
  mutating func openStream() {
    countRequests(3)
  }

  /// When the server may be asked what it has.
  var checkDate: Instant { pace.turn(for: Self.reserve + 1) }

  mutating func check() {
    countRequests(1)
  }

  /// Counts a message towards the day's limit.
  mutating func countMessage() {
    usage.count += 1
  }

  /// A stream is opened whatever is left, and with no network that reaches no server. So it runs up no debt.
  private mutating func countRequests(_ count: Int) {
    var pace = pace
    if !pace.take(count, at: now) { pace.useUp(at: now) }
    usage.restedAt = pace.restedAt
  }

  private var pace: Allowance { Allowance(burst: Self.burst, thenEvery: Self.spacing, restedAt: usage.restedAt) }
  private var shareSize: Int { min(max(dailyLimit / 10, 2), Self.largestShare) }

  private var shareSpacing: Span { .seconds(max(86_400 / max(dailyLimit / 10, 2), 1)) }

  private func share(of key: Key) -> Allowance {
    Allowance(burst: shareSize, thenEvery: shareSpacing, restedAt: usage.shares[key.value.json.digest] ?? .epoch)
  }

  private static func day(of date: Instant) -> Int { date.unixSeconds.flooredQuotient(86_400) }
}
