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
    var isEmpty = true
    while let next = nextObject(in: &file) {
      isEmpty = false
      switch next {
      case .success(let object):
        file.expectLayout(of: object)
        try body(Result.of { try Failure.naming(tr("line \(object.line)")) { try Request(pushPayload: object.value) } })
      case .failure(let failure) where failure.code == .overLimit:
        guard try file.skipFaultyObject(withinBytes: searchBytes) else { throw failure }
        try body(.failure(failure))
      case .failure(let failure):
        // Skipping may wait for more of a pipe, so the fault is told first.
        try body(.failure(failure))
        guard try file.skipFaultyObject(withinBytes: searchBytes) else {
          throw Failure(.overLimit, tr("no payload follows within the limit of \(searchBytes) bytes"))
        }
      }
    }
    try require(!isEmpty, tr("expected a payload, found none"))
  }

  private static func nextObject(in file: inout JSONFile) -> Result<JSONFile.Object, Failure>? {
    do { return try file.nextObject(within: UserInfo.jsonLimit).map(Result.success) } catch {
      return .failure(Failure(error))
    }
  }
}
