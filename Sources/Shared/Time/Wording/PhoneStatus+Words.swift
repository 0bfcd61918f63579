internal import PopcueBasics
package import PopcueModel

extension PhoneStatus {
  /// What a person has to know before anything is sent.
  package static var privacyInWords: String {
    tr(
      """
      The server can read all that is sent to the phone. Whoever knows the topic can read it too, and press its \
      buttons, so keep the topic secret. Only what you mark for the phone is sent.
      """)
  }

  package var waitInWords: String {
    guard let wait, wait > .zero else { return tr("what is marked goes to the phone at once") }
    return tr(
      "what is marked goes to the phone after \(wait.inWords) with no answer, or at once if the screen is locked")
  }

  /// What the pairing cannot do, because of its server.
  package var limitsInWords: [String] {
    guard let url, let horizon else { return [] }
    var limits: [String] = []
    if !canWithdraw {
      limits.append(
        tr(
          """
          the server cannot withdraw messages, as ntfy can from 2.16. So nothing is scheduled with it: nothing arrives \
          while this computer sleeps or is off, and what you answer here stays on the phone
          """))
    } else if horizon == .zero {
      limits.append(
        tr("the server keeps no scheduled messages, so nothing arrives while this computer sleeps or is off"))
    } else if horizon < Limits.phoneHorizon {
      limits.append(tr("the server keeps scheduled messages for only \(horizon.inWords)"))
    }
    if (try? WebAddress(url))?.isOnThisMachine == true {
      limits.append(tr("the server's address is this computer's own, which a phone cannot reach"))
    }
    return limits
  }

  /// How many messages the server has yet to be told about, and why. `nil` if nothing is held up.
  package var delayInWords: String? {
    let late = items.filter { $0.isBehind && $0.cause != nil }
    guard let first = late.first else { return reasonInWords.nonEmpty }
    let (unsent, kept) = (late.count { $0.state == .unsent }, late.count { $0.state == .unwithdrawn })
    let counts = [
      unsent == 0 ? nil : tr(unsent, one: "\(unsent) not sent", other: "\(unsent) not sent"),
      kept == 0 ? nil : tr(kept, one: "\(kept) not withdrawn", other: "\(kept) not withdrawn"),
    ]
    let list = counts.compactMap { $0 }.inWords
    return tr("\(list), starting with \(first.title.quoted): \(first.reasonInWords)")
  }
}
