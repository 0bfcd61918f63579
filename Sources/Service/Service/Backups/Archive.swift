internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueSystem

/// The format of a backup file. What one release writes, every later one has to read.
///
/// The file is a line of text and then frames, each of which is four bytes of length and that many bytes. The first
/// frame is a ``Heading``. Each file is an ``Entry``, frames of its contents, and an empty frame. After the last file
/// come another empty frame and, in hexadecimal, the SHA-256 of everything so far.
///
/// The format is not tar, because it must hold only regular files: a link in a tar can lead out of the data folder.
enum Archive {
  struct Heading: Record {
    var date: Instant = .epoch
    /// The home folder of the user who made the backup.
    var home: String = ""

    mutating func map(_ field: inout FieldMap) {
      field.always("date", &date)
      field("home", &home)
    }
  }

  /// A regular file in a backup. A backup holds no links, so no name can lead to another place than it says.
  struct Entry: Record {
    /// The file's path from the data folder.
    var name: String = ""
    var isExecutable: Bool = false

    mutating func map(_ field: inout FieldMap) {
      field("name", &name)
      field("executable", &isExecutable)
    }
  }

  static let signature: [UInt8] = Array("Popcue backup, format ".utf8)
  fileprivate static let firstLine: [UInt8] = signature + "1\n".utf8
  fileprivate static let longestFrame: Int = 1 << 20
}

/// Writes a backup file in the format of ``Archive``.
struct ArchiveWriter {
  private let file: OpenFile
  private let checksum = Checksum()

  init(to file: OpenFile, _ heading: Archive.Heading) throws {
    self.file = file
    try write(Archive.firstLine)
    try write(frame: heading.cbor)
  }

  func add(_ source: OpenFile, as entry: Archive.Entry) throws {
    try write(frame: entry.cbor)
    while case let chunk = try source.read(upTo: Archive.longestFrame), !chunk.isEmpty { try write(frame: chunk) }
    try write(frame: [])
  }

  /// Ends the backup with its checksum, and returns once the file is on the disk.
  func finish() throws {
    try write(frame: [])
    try file.write(Array(checksum.finish().utf8))
    try file.sync()
  }

  private func write(frame: [UInt8]) throws {
    try BackupJob.stopIfAsked()
    try write(withUnsafeBytes(of: UInt32(frame.count).bigEndian, Array.init) + frame)
  }

  private func write(_ bytes: [UInt8]) throws {
    checksum.add(bytes)
    try file.write(bytes)
  }
}

/// Reads a backup file in the format of ``Archive``.
struct ArchiveReader {
  private let file: OpenFile
  private let checksum = Checksum()

  init(from file: OpenFile) throws {
    self.file = file
    let line = try file.read(upTo: Archive.firstLine.count)
    guard line == Archive.firstLine else {
      let name = file.name.quoted
      if line.isEmpty { throw Failure(.badFile, tr("\(name) is empty")) }
      if Archive.firstLine.starts(with: line) { throw cutShort }
      if line.starts(with: Archive.signature) {
        throw Failure(.badFile, tr("\(name) was written by a newer Popcue, or is damaged"))
      }
      if line.first == UInt8(ascii: "{") {
        throw Failure(.badFile, tr("\(name) is not a backup of Popcue's. For an export, use 'popcue import'."))
      }
      throw Failure(.badFile, tr("\(name) is not a backup of Popcue's"))
    }
    checksum.add(line)
  }

  /// Writes each entry to the file that `open` returns. The files can be trusted only once this has returned.
  func unpack(into open: (Archive.Entry) throws -> OpenFile) throws -> Archive.Heading {
    let heading: Archive.Heading = try record(from: frame())
    while case let bytes = try frame(), !bytes.isEmpty {
      let copy = try open(record(from: bytes))
      while case let chunk = try frame(), !chunk.isEmpty { try copy.write(chunk) }
    }
    let expected = Array(checksum.finish().utf8)
    guard try bytes(expected.count) == expected, try file.read(upTo: 1).isEmpty else { throw damaged }
    return heading
  }

  private var damaged: Failure { Failure(.badFile, tr("\(file.name.quoted) is damaged")) }
  private var cutShort: Failure { Failure(.badFile, tr("\(file.name.quoted) is cut short")) }

  private func record<T: Record>(from bytes: [UInt8]) throws -> T {
    guard let record = try? T(cbor: bytes) else { throw damaged }
    return record
  }

  private func frame() throws -> [UInt8] {
    try BackupJob.stopIfAsked()
    let head = try bytes(4)
    let length = head.reduce(0) { $0 << 8 | Int($1) }
    guard length <= Archive.longestFrame else { throw damaged }
    let frame = try bytes(length)
    checksum.add(head + frame)
    return frame
  }

  private func bytes(_ count: Int) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count < count {
      let more = try file.read(upTo: count - bytes.count)
      guard !more.isEmpty else { throw cutShort }
      bytes += more
    }
    return bytes
  }
}
