package import PopcueBasics
package import PopcueModel
package import PopcueRemote
internal import PopcueTime

// The events of the phone: its pairing, the errands to its server, and its taps.
extension Events {
  /// Stores a pairing whose server has been tried.
  package func pair(_ phone: Phone) throws {
    try parts.phoneBook.pair(phone)
    try parts.courier.tryAgain(alsoIfRefused: true)
    try parts.showings.withdraw(OwnNotice.phoneRefusedKey, because: .withdrawn)
    router.turn.announce(Key.defaultApp)
  }

  package func setPhoneWait(_ wait: Span) throws {
    try require(
      (.zero...Limits.longestPhoneWait).contains(wait),
      tr("the wait must be from 0 to \(Limits.longestPhoneWait.inWords)"))
    var phone = try pairedPhone()
    phone.wait = wait
    try parts.phoneBook.save(phone)
    router.turn.announce(Key.defaultApp)
  }

  /// Ends the pairing. What its server has is withdrawn from then on.
  package func turnPhoneOff() throws {
    try parts.phoneBook.turnOff()
    try parts.courier.tryAgain(alsoIfRefused: true)
    router.turn.announce(Key.defaultApp)
  }

  /// Shows a notice that goes to the phone at once, with a button that takes it off the desk.
  package func testPhone() throws {
    _ = try pairedPhone()
    try parts.courier.tryAgain(alsoIfRefused: true)
    tell(.phoneTest)
  }

  package func phoneServerAnswered(trip: Int, problem: Cause?, listed: [String]) throws {
    try parts.courier.ended(trip, problem: problem, listed: listed)
  }

  /// `posts` are whatever has come on the reply topic.
  package func tapped(_ posts: [RemoteMessage]) throws {
    for tap in try parts.taps.find(among: posts) {
      try router.parts(for: tap.key).phonePlanner.review(tap.key)
      // Each of a key's few rows may come first, and the end of a pause brings back another.
      for _ in 0..<Limits.holidays {
        guard let (row, end) = try parts.taps.rowToFire(before: tap) else { break }
        try parts.timetable.fire(row, through: end)
        try parts.phonePlanner.review(tap.key)
      }
      try parts.taps.answer(tap)
      try parts.courier.lookAgain()
    }
  }

  /// The stream of taps is open, and has brought all that the server had kept.
  package func tapsCaughtUp() throws {
    try parts.tapListener.caughtUp()
    try parts.courier.tryAgain(alsoIfRefused: false)
  }

  package func tapsLost(because cause: Cause) throws {
    try parts.tapListener.lost(because: cause)
  }

  /// The pairing and its messages, which are first brought up to date.
  package func phoneStatus() throws -> PhoneStatus {
    if try !parts.phoneBook.isEmpty, try !parts.tapListener.isAwaited { while try !parts.phonePlanner.review() {} }
    return try PhoneStatus(of: parts.phoneBook, parts.courier, parts.tapListener, at: now)
  }

  private func pairedPhone() throws -> Phone {
    guard let phone = try parts.phoneBook.phone else { throw Failure.noPhone }
    return phone
  }
}
