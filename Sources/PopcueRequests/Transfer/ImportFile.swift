package import PopcueClient
internal import PopcueFiles
internal import PopcueModel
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

  private static let linesAtOnce = 4000

  package private(set) var requestCount: Int = 0
  /// The numbers of the lines whose own `app` differs from the one given.
  package private(set) var linesOfOtherApps: [Int] = []
  /// The numbers of the lines that wait for a place.
  package private(set) var linesNeedingLocation: [Int] = []

  /// What may surprise the writer of a line about its time.
  package private(set) var warnings: [(line: Int, text: String)] = []

  /// Holds the embedded files until the service has copied them.
  private let folder = DataFolder().newScratchFolder()
  private var encoded: [UInt8] = []

  /// Reads a file, or standard input for `-`. `app` is for the lines that name none.
  package init(reading path: String, app: String, progress: (_ done: Int, _ total: Int) -> Void) throws {
    let items = try JSONItems(path.readAsFile(limit: Limits.importBytes)).all
    let reader = LineReader(time: TimeContext(now: SystemClock.now), app: app, folder: folder)
    encoded.reserveCapacity(2 * items.reduce(0) { $0 + $1.bytes.count })
    var lineNumbers = [Key: Int](minimumCapacity: items.count)
    for start in stride(from: 0, to: items.count, by: Self.linesAtOnce) {
      progress(start, items.count)
      for result in items[start...].prefix(Self.linesAtOnce).concurrentMap({ Self.line($0, reader) }) {
        let line = try result.get()
        encoded += line.encoded
        if line.namesOtherApp { linesOfOtherApps.append(line.number) }
        if line.needsLocation { linesNeedingLocation.append(line.number) }
        if let warning = line.warning { warnings.append((line.number, warning)) }
        guard let (key, slot) = line.request else { continue }
        requestCount += 1
        if slot == .main, !key.id.isEmpty, let earlier = lineNumbers.updateValue(line.number, forKey: key) {
          throw Failure(
            .invalid, "line \(line.number): line \(earlier) has the id \(key.id.quoted) too, and only one would be kept"
          )
        }
      }
    }
  }

  deinit {
    Files.remove(folder)
  }

  /// Stores all of it or none, and returns the number of requests.
  package func store(through client: Client) throws -> Int {
    // The service reads the embedded files during the call.
    defer { withExtendedLifetime(self) {} }
    return try client.call(Interface.importRequests, Nothing(), files: ["parcels": .inMemory(encoded)])
      .count
  }

  private static func line(_ item: JSONItems.Item, _ reader: LineReader) -> Result<Line, Failure> {
    Result {
      let value = try item.value()
      var warning: String?
      var imported = try reader.item(from: value) { warning = warning ?? $0 }
      imported.line = item.line
      return Line(
        number: item.line, encoded: imported.cbor, request: imported.pending.map { ($0.key, $0.slot) },
        namesOtherApp: value["app"]?.text?.isSameID(as: reader.app) == false,
        needsLocation: imported.pending?.basis == .region, warning: warning)
    }.mapError { Failure($0).at("line \(item.line)") }
  }
}
