package import PopcueBasics

/// What a server does with a popup's timeout.
package enum TimeoutHandling: Equatable, Sendable {
  /// The server takes the popup down when the time is up, and reports that.
  case reported
  case ignored
  /// The server moves the popup to its own list without reporting it: when the timeout is up or, if there is none,
  /// `after` its usual time. With `atTheLatest`, the server caps timeouts, so Popcue times the popup itself.
  case fading(after: Span, atTheLatest: Bool = false)
  /// The server reports expiry, but holds every timeout within these bounds, even an endless one.
  case clamped(ClosedRange<Span>)
}

extension Popup {
  /// Sets the timeout, and what Popcue has to do itself, so that the popup lasts as long as `wanted` asks: that many
  /// milliseconds, 0 for ever, or -1 for the usual time.
  package mutating func last(for wanted: Int32, isCritical: Bool, on traits: ServerTraits) {
    let span: Span? = wanted > 0 ? .milliseconds(Int(wanted)) : nil
    timeout = wanted == 0 ? traits.endlessTimeout : wanted
    expiryToEnforce = span
    if mustBeSeen, traits.dropsUnderFullScreen {
      timeout = .max
      upkeep = .refreshed
      return
    }
    switch traits.timing {
    case .ignored:
      break
    // Many servers keep a critical popup up whatever its timeout.
    case .reported:
      if !isCritical { expiryToEnforce = nil }
    case .fading(let usual, let atTheLatest):
      guard wanted != 0, !isCritical else { return }
      if span != nil, atTheLatest {
        timeout = traits.endlessTimeout
      } else {
        expiryToEnforce = span ?? usual
        upkeep = .fades
      }
    case .clamped(let bounds):
      guard wanted == 0 || span ?? .zero > bounds.upperBound else { return }
      timeout = bounds.upperBound.clampedMilliseconds
      upkeep = .renewed
    }
  }
}
