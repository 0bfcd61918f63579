import PopcueModel
import PopcueRequests
import PopcueSystem

/// A file of reminders that has been read and checked, ready for the service.
struct SyncFile {
  /// What is kept of a line, to say what became of it.
  struct Entry: Sendable {
    let key: Key
    let title: String
    let schedule: Schedule
    let warnings: [String]
  }

  private static let linesAtOnce = 2000

  /// With every link followed, so that each way of naming the file means the same reminders.
  let path: String
  /// By line number.
  private(set) var entries: [Int: Entry] = [:]
  /// Lines that say again what an earlier one says.
  private(set) var repeats: [(line: Int, first: Int)] = []
  /// A CBOR item for each entry.
  private(set) var encoded: [UInt8] = []
  /// The text of each line whose time is unclear, by its number.
  private var unclearLines: [Int: String] = [:]
  private let time = TimeContext(now: SystemClock.now)

  /// As if it were empty. It need not exist.
  init(emptying name: String) {
    let absolute = Files.absolute(name)
    path =
      Files.resolved(name) ?? Files.resolved(absolute.parentPath).map { "\($0)/\(absolute.lastPathPiece)" } ?? absolute
  }

  /// Paths in it start from its own folder, which this process moves to.
  init(reading name: String, app: String) throws {
    try require(name != "-", "reminders are known by their file, so they cannot come from standard input")
    let bytes = try Files.bytes(of: name, limit: Limits.syncBytes)
    self.init(emptying: name)
    try ThisProcess.changeFolder(to: path.parentPath)
    let lines = try Self.lines(in: bytes.asUTF8())
    try Limits.check(count: lines.count, "reminders", atMost: Limits.pendingPerApp)
    var seen: [Key: (line: Int, origin: SyncOrigin?)] = [:]
    for start in stride(from: 0, to: lines.count, by: Self.linesAtOnce) {
      let batch = lines[start...].prefix(Self.linesAtOnce)
      let results = batch.concurrentMap { [path, time] number, text in
        Result { try SyncLine(text, number: number, of: path, app: app, time: time) }
          .mapError { Failure($0).at("line \(number)") }
      }
      for (result, (_, text)) in zip(results, batch) {
        let line = try result.get()
        if line.isUnclear { unclearLines[line.number] = text }
        if let earlier = seen[line.request.key], earlier.origin == line.request.origin {
          repeats.append((line.number, earlier.line))
        } else {
          seen[line.request.key] = (line.number, line.request.origin)
          add(line)
        }
      }
    }
  }

  /// Why the time of a line cannot be read.
  func failure(ofUnclearLine number: Int, app: String) -> Failure {
    let failure = Failure.catching {
      _ = try SyncLine(unclearLines[number] ?? "", number: number, of: path, app: app, time: time, isNew: true)
    }
    return (failure ?? Failure(.invalid, "its time has several readings")).at("line \(number)")
  }

  private mutating func add(_ line: SyncLine) {
    var item = ImportItem()
    item.line = line.number
    item.pending = .with { $0.request = line.request }
    item.isUnclear = line.isUnclear
    item.encode(into: &encoded)
    entries[line.number] = Entry(
      key: line.request.key, title: line.request.content.title, schedule: line.request.schedule, warnings: line.warnings
    )
  }

  /// Those that are neither blank nor comments.
  private static func lines(in bytes: [UInt8]) throws -> [(number: Int, text: String)] {
    var lines: [(number: Int, text: String)] = []
    var rest = bytes[...]
    for number in 1... {
      guard !rest.isEmpty else { break }
      let line = rest.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
      rest = rest[line.endIndex...]
      rest = rest.dropFirst(rest.starts(with: "\r\n".utf8) ? 2 : 1)
      let text = String(decoding: line, as: UTF8.self)
      // Old DOS editors end a file with Ctrl-Z.
      guard let first = text.unicodeScalars.first(where: { !$0.isGap }), first != "#", first != "\u{1A}" else {
        continue
      }
      try require(
        text.utf8.elementsEqual(line) && !line.contains(0),
        "line \(number): it is not UTF-8 text. Save the file as UTF-8.")
      lines.append((number, text))
    }
    return lines
  }
}
