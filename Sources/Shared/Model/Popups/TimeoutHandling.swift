package import PopcueBasics

/// What a server does with a popup's timeout.
package enum TimeoutHandling: Equatable, Sendable {
  /// It takes the popup down when the time is up, and says so.
  case reported
  case ignored
  /// It moves the popup to a list of its own and says nothing: when the time is up or, given none, after its usual time.
  case fading(after: Span, atTheLatest: Bool = false)
  /// It reports, but holds every timeout within these bounds, an endless one too.
  case clamped(ClosedRange<Span>)
}

extension Popup {
  /// Arranges for it to last as long as `wanted` asks: that many milliseconds, 0 for ever, or -1 for the usual time.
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
