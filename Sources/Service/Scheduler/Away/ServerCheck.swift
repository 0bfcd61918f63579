internal import PopcueBasics
internal import PopcueModel

/// When to ask the phone's server which scheduled messages it still has, and which it has lost. An ntfy that has no
/// cache file forgets them all at a restart, and tells nobody.
struct ServerCheck {
  private static let period: Span = .hours(1)

  private var latest: Instant = .epoch
  /// The person has asked for something that should put the server right.
  var isAskedFor = false

  /// A check is due every so often, and again shortly before a message is to arrive.
  func date(for messages: [PhoneMessage], at now: Instant) -> Instant {
    messages.filter { $0.isLeftWithServer(at: now) }.map { message in
      let (lastSeen, lastChance) = (max(message.sentAt, latest), (message.arrival ?? now) - PhoneComposer.lead)
      let date = isAskedFor ? now : lastSeen < lastChance ? min(lastSeen + Self.period, lastChance) : .latest
      return max(date, message.sentAt + Errand.settlingTime)
    }.reduce(.latest, min)
  }

  mutating func start(at now: Instant) {
    (latest, isAskedFor) = (now, false)
  }

  /// Those of the messages that the server should have listed in answer to the latest check, and has not.
  func lost(among messages: [PhoneMessage], listed: [String], at now: Instant) -> [PhoneMessage] {
    messages.filter {
      $0.isLeftWithServer(at: now) && $0.sentAt + Errand.settlingTime <= latest && !listed.contains($0.id)
    }
  }

  mutating func clockWasSet(by change: Span) {
    latest = max(latest + change, .epoch)
  }
}

extension PhoneMessage {
  fileprivate func isLeftWithServer(at now: Instant) -> Bool {
    isWanted && sentEdition != nil && arrival ?? .epoch > now
  }
}
