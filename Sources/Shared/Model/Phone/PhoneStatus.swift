package import PopcueBasics

/// The pairing and its messages as callers get them, without a login, the reply topic or a token.
package struct PhoneStatus: Record {
  /// One message that is on its way to the phone, or is there.
  package struct Item: Record {
    package enum State: String, NamedCase {
      /// It stays on the machine until its time comes.
      case waiting
      /// The server should have it, and has not.
      case unsent
      case scheduled
      case delivered
      /// The server still has it, and should not.
      case unwithdrawn
    }

    package var key: Key = Key()
    package var title: String = ""
    package var state: State = .waiting
    /// When it reaches the phone, or did.
    package var date: Instant = .epoch
    /// What keeps it from being sent or withdrawn. `nil` if that is only a matter of moments.
    package var cause: Cause?
    package var reason: String = ""

    package init() {}

    /// Whether the server has yet to be told something about it.
    package var isBehind: Bool { state == .unsent || state == .unwithdrawn }

    package mutating func map(_ field: inout FieldMap) {
      key.map(&field)
      field.always("title", &title)
      field.always("state", &state)
      field.always("at", &date)
      field("cause", &cause)
      field("reason", &reason)
    }
  }

  /// The id of the notice that tests a pairing.
  package static let testID: RequestID = "phone-test"

  /// The topic that the phone subscribes to. `nil` if no phone is paired.
  package var url: String?
  package var wait: Span?
  package var canWithdraw: Bool = false
  /// How far ahead dates are left with the server.
  package var horizon: Span?
  package var sentToday: Int = 0
  package var dailyLimit: Int = 0
  /// Why the server cannot be used at present.
  package var cause: Cause?
  package var reason: String = ""
  /// Soonest first. Those of an ended pairing are here until they are withdrawn.
  package var items: [Item] = []

  package init() {}

  /// Whether the server refuses the login.
  package var isDenied: Bool { ([cause] + items.map(\.cause)).contains { $0?.isDenial == true } }

  package mutating func map(_ field: inout FieldMap) {
    field("url", &url)
    field("after", &wait)
    field("withdraws", &canWithdraw)
    field("horizon", &horizon)
    field("sent-today", &sentToday)
    field("daily-limit", &dailyLimit)
    field("cause", &cause)
    field("reason", &reason)
    field("messages", &items)
  }
}
