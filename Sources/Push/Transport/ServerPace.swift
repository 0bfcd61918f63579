internal import PopcueBasics
internal import PopcueSystem

/// Keeps the requests to one server within ntfy's stock limit, which is 60 and then one every 5 s for each address.
/// Public servers ban those who keep being refused. Its times are uptimes.
final class ServerPace {
  private static let firstRest: Span = .seconds(10)
  private static let longestRest: Span = .minutes(10)

  /// Until then nothing is asked of the server, since it has answered 429.
  private(set) var closedUntil: Span = .zero
  /// It leaves some for what the user publishes from this address. Its dates count from the boot.
  private var allowance = Allowance(burst: 50, thenEvery: .milliseconds(5200))
  private var rest = ServerPace.firstRest

  /// When a request may go, and leave `reserve` more.
  func nextTurn(leaving reserve: Int = 0) -> Span {
    max(closedUntil, allowance.turn(for: reserve + 1) - Self.date(.zero))
  }

  /// Its notification waits for a download, and many servers have higher limits. So downloads keep to the pace only
  /// after a refusal.
  var nextDownload: Span { hasRefusedLately ? nextTurn() : .zero }

  /// Without turns to spare, downloads go one by one, so that finding the limit takes one refusal.
  var hasSpareTurns: Bool { nextTurn() <= SystemClock.uptime }

  private var hasRefusedLately: Bool { closedUntil > .zero && SystemClock.uptime < closedUntil + Self.longestRest }

  func spend() {
    _ = allowance.take(at: Self.date(SystemClock.uptime))
  }

  func refused() {
    // Requests that were under way together earn one rest between them.
    guard closedUntil <= SystemClock.uptime else { return }
    if !hasRefusedLately { rest = Self.firstRest }
    allowance.useUp(at: Self.date(SystemClock.uptime))
    closedUntil = SystemClock.uptime + rest
    rest = min(rest * 2, Self.longestRest)
  }

  func accepted() {
    rest = Self.firstRest
  }

  /// A day on, so that the allowance is whole however lately the machine has started.
  private static func date(_ uptime: Span) -> Instant { .epoch + .days(1) + uptime }
}
