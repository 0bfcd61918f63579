package import PopcueModel

extension Request {
  /// Reads the one APNs payload in a file, or on standard input for `-`.
  package init(pushFile path: String) throws {
    let items = try JSONItems(path.readAsFile(limit: 4 * Limits.userInfoBytes)).all
    try require(items.count == 1, "expected one payload, found \(items.count)")
    try self.init(pushPayload: items[0].value())
  }
}
