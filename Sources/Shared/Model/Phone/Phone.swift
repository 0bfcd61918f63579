package import PopcueBasics

/// A pairing: the ntfy server through which a person's phone is reached, and what that server can do.
///
/// A pairing holds secrets, so callers get only a status.
package struct Phone: Record {
  package static let usualWait: Span = .minutes(2)
  /// The start of every reply topic's name, so that a server's owner can open them all to anonymous writes.
  package static let replyPrefix: String = "popcue-reply-"

  /// The ntfy server's URL, spelled as that of a ``Channel``.
  package var server: String = ""
  /// The topic that the phone subscribes to.
  package var topic: String = ""
  /// The topic that the phone's buttons post their tokens to.
  package var replyTopic: String = ""
  package var access: ServerAccess = ServerAccess()
  /// How long the person has to answer at the desk, before a notification goes to the phone.
  package var wait: Span = Phone.usualWait

  /// Whether the server knows messages by ids of Popcue's choosing, as ntfy does from 2.16.
  package var canWithdraw: Bool = false
  /// How far ahead a message can be left with the server. Zero if none can.
  package var horizon: Span = .zero
  /// How many messages the server takes in a day.
  package var dailyLimit: Int = Limits.usualPhoneMessagesPerDay
  package var usage: PhoneUsage = PhoneUsage()
  /// The person has ended the pairing. It is kept until its messages have been withdrawn.
  package var isOff: Bool = false

  package init() {}

  /// A new pairing, whose topics nobody can guess.
  package init(server: String) {
    self.server = server
    topic = "popcue-" + randomLetters(20)
    replyTopic = Self.replyPrefix + randomLetters(20)
  }

  package var url: String { "\(server)/\(topic)" }

  package mutating func map(_ field: inout FieldMap) {
    field("server", &server)
    field("topic", &topic)
    field("reply-topic", &replyTopic)
    field("access", &access, default: ServerAccess())
    field.always("after", &wait)

    field("withdraws", &canWithdraw)
    field.always("horizon", &horizon)
    field.always("daily-limit", &dailyLimit)
    field("usage", &usage, default: PhoneUsage())
    field("off", &isOff)
  }
}

/// How much of its server's limits a pairing has used. It is stored, so that a restart gives no fresh allowance.
package struct PhoneUsage: Record {
  /// When this was last brought up to date.
  package var date: Instant = .epoch
  /// The messages of the day of `date`. ntfy's days start at midnight UTC.
  package var count: Int = 0
  /// When the allowance for requests in quick succession is whole again.
  package var restedAt: Instant = .epoch
  /// The same for each request's own allowance, by a digest of its key.
  package var shares: [String: Instant] = [:]

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("date", &date)
    field("count", &count)
    field.always("rested", &restedAt)
    field("shares", &shares)
  }
}
