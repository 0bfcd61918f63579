/// What a server reports about one of its popups.
package enum ServerSignal: Equatable, Sendable {
  case actionInvoked(key: String)
  case replied(text: String)
  case activationToken(String)
  case closed(reason: Int)
}
