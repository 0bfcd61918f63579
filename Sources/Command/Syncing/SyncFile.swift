import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem

/// A file of reminders that has been read and checked, ready for the service.
struct SyncFile {
  /// What is kept of a line, to say what became of it.
  struct Entry: Sendable {
    let key: Key
    let title: String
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
  /// The number of the first line that has `--wake`.
  private(set) var wakingLine: Int?
  private var app: AppID = Key.defaultApp
  private var lines: [(number: Int, text: String)] = []
  /// By line number.
  private var precedents: [Int: Precedent] = [:]
  private let time = TimeContext(now: SystemClock.now)

  /// As if it were empty. It need not exist.
  init(emptying name: String) {
    let absolute = Files.absolute(name)
    path =
      Files.resolved(name) ?? Files.resolved(absolute.parentPath).map { "\($0)/\(absolute.lastPathPiece)" } ?? absolute
  }

  /// Paths in it start from its own folder, which this process moves to.
  init(reading name: String, app: AppID) throws {
    try require(name != "-", tr("reminders are known by their file, so they cannot come from standard input"))
    let bytes = try Files.bytes(of: name, limit: Limits.syncBytes)
    let text = try bytes.asUTF8()
    // An editor or a copy that has yet to write the file leaves it like this.
    try require(
      !String(decoding: text, as: UTF8.self).unicodeScalars.allSatisfy { $0.isGap || $0 == "\u{1A}" },
      tr("the file is empty. To remove all that came from it, add --remove."))
    self.init(emptying: name)
    self.app = app
    try ThisProcess.changeFolder(to: path.parentPath)
    lines = try Self.lines(in: text)
    try Limits.check(count: lines.count, tr("too many reminders"), atMost: Limits.pendingPerApp)
    try readLines()
  }

  /// Reads it again, with what the service knows of lines whose time has changed.
  mutating func reread(after found: [Precedent]) throws {
    for precedent in found { precedents[precedent.line] = precedent }
    entries = [:]
    repeats = []
    encoded = []
    try readLines()
  }

  /// Why the time of a line cannot be read.
  func failure(ofUnclearLine number: Int) -> Failure {
    let text = lines.first { $0.number == number }?.text ?? ""
    let failure = Failure.catching {
      _ = try SyncLine(text, number: number, of: path, app: app, time: time, after: precedents[number], isNew: true)
    }
    return (failure ?? Failure(.invalid, tr("its time has several readings"))).at(tr("line \(number)"))
  }

  private mutating func readLines() throws {
    var seen: [Key: (line: Int, digest: String?)] = [:]
    for start in stride(from: 0, to: lines.count, by: Self.linesAtOnce) {
      let results = lines[start...].prefix(Self.linesAtOnce).concurrentMap {
        [path, app, time, precedents] number, text in
        Result { try SyncLine(text, number: number, of: path, app: app, time: time, after: precedents[number]) }
          .mapError { Failure($0).at(tr("line \(number)")) }
      }
      for result in results {
        let line = try result.get()
        let digest = line.request.origin?.digest
        if let earlier = seen[line.request.key], earlier.digest == digest {
          repeats.append((line.number, earlier.line))
        } else {
          seen[line.request.key] = (line.number, digest)
          add(line)
        }
      }
    }
  }

  private mutating func add(_ line: SyncLine) {
    var item = ImportItem()
    item.line = line.number
    item.pending = .with { $0.request = line.request }
    item.isUnclear = line.isUnclear
    item.takesPrecedent = line.leavesDatesOpen && precedents[line.number] == nil
    encoded += item.cbor
    if line.request.schedule.wakes, wakingLine == nil { wakingLine = line.number }
    entries[line.number] = Entry(key: line.request.key, title: line.request.content.title, warnings: line.warnings)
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
        tr("line \(number): it is not UTF-8 text. Save the file as UTF-8."))
      lines.append((number, text))
    }
    return lines
  }
}
