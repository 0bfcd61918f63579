internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueSystem

/// The format of a backup file. What one release writes, every later one has to read.
///
/// It is a line of text and then frames, each four bytes of length and that many bytes. The first frame is a
/// ``Heading``. Each file is an ``Entry``, frames of its contents, and an empty frame. After the last come another empty
/// frame, and the SHA-256 of all before it in hexadecimal.
enum Archive {
  struct Heading: Record {
    var date: Instant = .epoch
    /// The home folder of the user who made it.
    var home: String = ""

    mutating func map(_ field: inout FieldMap) {
      field.always("date", &date)
      field("home", &home)
    }
  }

  /// Always a regular file. With no links in it, no name can lead to another place than it says.
  struct Entry: Record {
    /// From the data folder.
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

  /// Returns once it is on the disk.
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

struct ArchiveReader {
  private let file: OpenFile
  private let checksum = Checksum()

  init(from file: OpenFile) throws {
    self.file = file
    let line = try file.read(upTo: Archive.firstLine.count)
    guard line == Archive.firstLine else {
      if Archive.firstLine.starts(with: line) { throw refusal(line.isEmpty ? "is empty" : "is cut short") }
      if line.starts(with: Archive.signature) { throw refusal("was written by a newer Popcue, or is damaged") }
      let isExport = line.first == UInt8(ascii: "{")
      throw refusal("is not a backup of Popcue's" + (isExport ? ". For an export, use 'popcue import'." : ""))
    }
    checksum.add(line)
  }

  /// Writes each file to where `open` says. Only once this has returned is it known that they are undamaged.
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

  var damaged: Failure { refusal("is damaged") }

  func refusal(_ words: String) -> Failure { Failure(.badFile, "\(file.name.quoted) \(words)") }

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
      guard !more.isEmpty else { throw refusal("is cut short") }
      bytes += more
    }
    return bytes
  }
}
