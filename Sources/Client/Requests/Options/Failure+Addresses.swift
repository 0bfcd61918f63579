package import PopcueBasics

extension Failure {
  /// Adds the likely cause to a failure to connect, if the address was typed with no scheme and so taken to be https.
  package func advising(onAddress typed: String) -> Failure {
    guard code == .unavailable, !typed.contains("://"), !message.contains("http://") else { return self }
    return Failure(code, message + ". " + tr("If the server has no TLS, start its address with http://."))
  }
}
