internal import PopcueBasics
package import PopcueClient
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// An import file that has been read and checked, ready for the service.
package final class ImportFile {
  private struct Line: Sendable {
    let number: Int
    let encoded: [UInt8]
    let request: (key: Key, slot: Pending.Slot)?
    let namesOtherApp: Bool
    let needsLocation: Bool
    let warning: String?
  }

  /// The lines that have something in common.
  package struct Lines {
    package private(set) var first: Int?
    package private(set) var count: Int = 0

    fileprivate mutating func add(_ number: Int) {
      first = first ?? number
      count += 1
    }
  }

  private static let bytesAtOnce = 1 << 20
  private static let linesAtOnce = 2000
  private static let mostWarnings = 10
  private static let lineLimit = JSONLimit(bytes: Limits.importLineBytes)
  private static let memberLimits = [
    Option.info.name: UserInfo.jsonLimit, "files": JSONLimit(bytes: Limits.importBytes),
  ]

  package private(set) var requestCount: Int = 0
  /// Those whose own `app` differs from the one given.
  package private(set) var linesOfOtherApps: Lines = Lines()
  /// Those that wait for a place.
  package private(set) var linesNeedingLocation: Lines = Lines()

  /// What may surprise the writer of a line about its time, for the first few.
  package private(set) var warnings: [(line: Int, text: String)] = []
  package private(set) var linesWithMoreWarnings: Lines = Lines()

  /// Holds the embedded files until the service has copied them, and whatever is too large for memory.
  private let work: WorkFolder
  private var encoded: SpillBuffer
  private var lineCount = 0
  /// By a hash of each id and of each app, which takes far less room than their text.
  private var lineNumbers: [Int: Int32] = [:]
  private var requestCounts: [Int: Int32] = [:]

  /// Reads a file, or standard input for `-`. `app` is for the lines that name none. A pipe has no `percent`.
  package init(reading path: String, app: AppID, progress: (_ lines: Int, _ percent: Int?) -> Void) throws {
    work = try WorkFolder(in: DataFolder())
    let folder = work.path
    encoded = SpillBuffer(spillingTo: folder + "/items")
    let file = try path.openAsFile(limit: Limits.importBytes)
    let reader = LineReader(time: TimeContext(now: SystemClock.now), app: app, folder: folder)
    var bytesRead = 0
    let source = try ByteSource(reading: file, limit: Limits.importBytes) { count in
      guard count <= Limits.importBytes else { throw file.overLimit(Limits.importBytes) }
      bytesRead = count
    }
    var objects = JSONFile(source)
    var isAtEnd = false
    while !isAtEnd {
      var batch: [JSONFile.Object] = []
      let end = bytesRead + Self.bytesAtOnce
      let failure = Failure.catching {
        while !isAtEnd, bytesRead < end, batch.count < Self.linesAtOnce {
          let object = try objects.nextObject(within: Self.lineLimit, members: Self.memberLimits)
          if let object { batch.append(object) } else { isAtEnd = true }
        }
      }
      progress(lineCount, file.size > 0 ? min(100, bytesRead * 100 / file.size) : nil)
      for result in batch[...].concurrentMap({ Self.line($0, reader) }) {
        let line = try result.get()
        try Failure.naming(tr("line \(line.number)")) { try add(line) }
      }
      // A fault in an earlier line has been thrown first.
      if let failure { throw failure }
    }
  }

  /// Stores all of it or none, and returns the number of requests.
  package func store(through client: Client) throws -> Int {
    // The service reads the embedded files during the call.
    defer { withExtendedLifetime(self) {} }
    return try client.call(Interface.importRequests, Nothing(), files: ["parcels": encoded.take()]).count
  }

  private func add(_ line: Line) throws {
    lineCount += 1
    try Limits.check(count: lineCount, tr("too many lines"), atMost: Limits.importLines)
    try encoded.append(line.encoded)
    if line.namesOtherApp { linesOfOtherApps.add(line.number) }
    if line.needsLocation { linesNeedingLocation.add(line.number) }
    if let warning = line.warning {
      warnings.count < Self.mostWarnings
        ? warnings.append((line.number, warning)) : linesWithMoreWarnings.add(line.number)
    }
    guard let (key, slot) = line.request else { return }
    requestCount += 1
    guard slot == .main else { return }
    if !key.id.isEmpty, let earlier = lineNumbers.updateValue(Int32(clamping: line.number), forKey: key.hashValue) {
      throw Failure(.invalid, tr("line \(earlier) has the id \(key.id.quoted) too, and only one would be kept"))
    }
    let app = key.app.hashValue
    let count = requestCounts[app, default: 0] + 1
    requestCounts[app] = count
    try Limits.check(
      count: Int(count), tr("too many pending requests for \(key.app.quoted)"), atMost: Limits.pendingPerApp)
  }

  private static func line(_ item: JSONFile.Object, _ reader: LineReader) -> Result<Line, Failure> {
    Result {
      let value = item.value
      var warning: String?
      var imported = try reader.item(from: value) { warning = warning ?? $0 }
      imported.line = item.line
      return Line(
        number: item.line, encoded: imported.cbor, request: imported.pending.map { ($0.key, $0.slot) },
        namesOtherApp: value["app"]?.text.map { AppID($0) != reader.app } ?? false,
        needsLocation: imported.pending?.basis == .region, warning: warning)
    }.mapError { Failure($0).at(tr("line \(item.line)")) }
  }
}
