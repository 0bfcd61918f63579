package import PopcueBasics
package import PopcueModel
internal import PopcueSystem

/// A file or a pipe of APNs payloads.
package enum PushFile {
  package typealias Payload = Result<Request, Failure>

  /// How far the next payload is looked for after a bad one. Spaces make a file larger than the payload in it.
  private static let searchBytes = 4 * Limits.userInfoBytes

  /// Passes each payload to `body` as it comes. `-` is standard input.
  ///
  /// A bad payload costs only itself, unless it is far too large.
  package static func read(_ path: String, _ body: (Payload) throws -> Void) throws {
    let opened = try path == "-" ? OpenFile.standardInput() : OpenFile(reading: path)
    var file = JSONFile(try ByteSource(reading: opened, limit: Limits.importBytes))
    var count = 0
    while let payload = try nextPayload(in: &file) {
      count += 1
      try body(payload)
    }
    try require(count > 0, tr("expected a payload, found none"))
  }

  private static func nextPayload(in file: inout JSONFile) throws -> Payload? {
    do {
      guard let object = try file.nextObject(within: UserInfo.jsonLimit) else { return nil }
      file.expectLayout(of: object)
      return Result.of { try Failure.naming(tr("line \(object.line)")) { try Request(pushPayload: object.value) } }
    } catch {
      guard try file.skipFaultyObject(withinBytes: searchBytes) else { throw error }
      return .failure(Failure(error))
    }
  }
}
