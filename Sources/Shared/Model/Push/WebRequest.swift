package import PopcueBasics

/// An HTTP request, such as the one that a button makes.
package struct WebRequest: Record {
  private static let mostHeaders = 32

  package var url: String = ""
  package var method: String = "POST"
  package var headers: [String: String] = [:]
  package var body: String = ""

  package init() {}

  package init(getting url: String) {
    self.url = url
    method = "GET"
  }

  package mutating func map(_ field: inout FieldMap) {
    field("url", &url)
    field("method", &method, default: "POST")
    field("headers", &headers)
    field("body", &body)
  }

  package func validate() throws {
    try validateHead()
    try Limits.check(body, tr("the request's body"), bytes: Limits.bodyBytes)
  }

  /// Checks all but the body, and refuses what could smuggle in a second HTTP request: a line break in the method or in
  /// a header, or a false length.
  package func validateHead() throws {
    _ = try WebAddress(url)
    try require(
      (1...16).contains(method.utf8.count) && method.utf8.allSatisfy(\.isLetter),
      tr("\(method.quoted) is no HTTP method"))
    try Limits.check(count: headers.count, tr("too many headers"), atMost: Self.mostHeaders)
    for (name, text) in headers {
      try Limits.check(name + text, tr("the header"), bytes: Limits.titleBytes)
      let isToken = !name.isEmpty && name.utf8.allSatisfy { $0.isLetterOrDigit || "-_.".utf8.contains($0) }
      try require(isToken && text.utf8.allSatisfy { $0 >= 0x20 }, tr("the header \(name.quoted) is malformed"))
      let isReserved = ["host", "content-length", "transfer-encoding"].contains(name.lowercased())
      try require(!isReserved, tr("a request may not set the header \(name.quoted)"))
    }
  }
}

extension Request {
  /// Removes the buttons' web requests before this request goes on the bus, since a publisher may put a token in any
  /// part of them.
  package mutating func removeSecrets() {
    for index in actions.indices where actions[index].webRequest != nil {
      actions[index].webRequest = nil
      actions[index].isRequestWithheld = true
    }
  }

  /// Removes the buttons whose web requests were withheld, since they would do nothing. This is for a request that was
  /// read back and is handed in again.
  package mutating func dropWithheldButtons() {
    // Exports from 1.1.0 do not flag such buttons. There they are the buttons of an ntfy message whose labels end with
    // a host in brackets, and that do nothing else.
    let isMessage = schedule.trigger == .push && content.userInfo.isEmpty
    actions.removeAll { [commands] action in
      action.isRequestWithheld
        || (isMessage && action == action.inert && action.title.hasSuffix(")") && commands[action.id] == nil)
    }
  }
}
