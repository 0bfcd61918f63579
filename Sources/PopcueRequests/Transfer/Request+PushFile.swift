package import PopcueModel

extension Request {
  /// Reads the one APNs payload in a file, or on standard input for `-`.
  package init(pushFile path: String) throws {
    let bytes: [UInt8]
    // Spaces and UTF-32 make a file larger than the payload in it.
    do { bytes = try path.readAsFile(limit: 4 * Limits.userInfoBytes) } catch let failure as Failure
      where failure.code == .overLimit
    {
      throw Failure(.overLimit, "the payload is over the limit of \(Limits.userInfoBytes) bytes")
    }
    let items = try JSONItems(bytes).all
    try require(items.count == 1, "expected one payload, found \(items.count)")
    try self.init(pushPayload: items[0].payload())
  }
}
