internal import CPopcueSystem
internal import Glibc
package import PopcueBasics

/// Owns a file descriptor, and closes it when released.
package final class OpenFile: Sendable, Equatable {
  package let descriptor: Int32
  /// For messages.
  package let name: String

  package init(owning descriptor: Int32, name: String) {
    self.descriptor = descriptor
    self.name = name
  }

  package convenience init(_ path: String, flags: Int32, as code: Failure.Code = .storage) throws {
    let descriptor = try systemCall(tr("cannot open \(path.quoted)"), as: code) { open(path, flags | O_CLOEXEC, 0o600) }
    self.init(owning: descriptor, name: path)
  }

  package convenience init(reading path: String) throws {
    try self.init(path, flags: O_RDONLY, as: .badFile)
  }

  package convenience init(creating path: String) throws {
    try self.init(path, flags: O_RDWR | O_CREAT | O_TRUNC)
  }

  package convenience init(updating path: String) throws {
    try self.init(path, flags: O_RDWR)
  }

  /// Opens a regular file of at most `limit` bytes. A named pipe is refused rather than waited for.
  package convenience init(regular path: String, limit: Int) throws {
    try self.init(path, flags: O_RDONLY | O_NONBLOCK, as: .badFile)
    try requireRegular(limit: limit)
  }

  deinit {
    close(descriptor)
  }

  package static func == (a: OpenFile, b: OpenFile) -> Bool { a === b }

  package static func creatingWithFolder(_ path: String) throws -> OpenFile {
    try Files.makeFolder(path.parentPath)
    return try OpenFile(creating: path)
  }

  /// The file of a lock, which lasts as long as the result. `nil` if another process holds it.
  package static func locking(_ path: String) throws -> OpenFile? {
    let file = try OpenFile(path, flags: O_RDONLY | O_CREAT)
    return flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 ? file : nil
  }

  /// Whether another holds the lock of this file. It makes none.
  package static func isLocked(_ path: String) -> Bool { Files.exists(path) && (try? locking(path)) == nil }

  package static func inMemory(_ bytes: [UInt8] = []) throws -> OpenFile {
    let file = OpenFile(
      owning: try systemCall(tr("cannot make a buffer")) { popcue_memory_file() }, name: tr("a buffer"))
    try file.write(bytes)
    return file
  }

  package static func pipe() throws -> (reading: OpenFile, writing: OpenFile) {
    var ends: [Int32] = [0, 0]
    try systemCall(tr("cannot make a pipe")) { Glibc.pipe(&ends) }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    return (OpenFile(owning: ends[0], name: tr("a pipe")), OpenFile(owning: ends[1], name: tr("a pipe")))
  }

  package static func standardInput() throws -> OpenFile {
    let copy = try systemCall(tr("cannot read standard input"), as: .badFile) { fcntl(0, F_DUPFD_CLOEXEC, 3) }
    return OpenFile(owning: copy, name: tr("standard input"))
  }

  package var size: Int {
    var status = stat()
    return fstat(descriptor, &status) == 0 ? status.st_size : 0
  }

  package func requireRegular(limit: Int) throws {
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw Failure(.badFile, tr("\(name.quoted) is not a regular file"))
    }
    try Limits.check(count: status.st_size, tr("too many bytes in \(name.quoted)"), atMost: limit)
  }

  /// One read, from the current position or from `offset`. Empty at the end.
  package func read(upTo count: Int = 1 << 16, at offset: Int? = nil) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, length in
      length = try systemCall(tr("cannot read \(name.quoted)"), as: .badFile) {
        offset.map { pread(descriptor, buffer.baseAddress, count, $0) }
          ?? Glibc.read(descriptor, buffer.baseAddress, count)
      }
    }
  }

  /// Reads to the end, from the current position or from `offset`.
  package func readAll(limit: Int, from offset: Int? = nil) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while case let chunk = try read(at: offset.map { $0 + bytes.count }), !chunk.isEmpty {
      bytes += chunk
      if bytes.count > limit { throw overLimit(limit) }
    }
    return bytes
  }

  package func overLimit(_ limit: Int) -> Failure {
    Failure(
      .overLimit,
      tr(
        limit, one: "\(name.quoted) is over the limit of \(limit) byte",
        other: "\(name.quoted) is over the limit of \(limit) bytes"))
  }

  package func write(_ bytes: [UInt8]) throws {
    try writeAll(bytes, to: descriptor, name: name)
  }

  func write(contentsOf source: OpenFile) throws {
    while case let chunk = try source.read(), !chunk.isEmpty { try write(chunk) }
  }

  package func makeExecutable() {
    fchmod(descriptor, 0o700)
  }

  package func rewind() throws {
    try systemCall(tr("cannot rewind \(name.quoted)"), as: .badFile) { lseek(descriptor, 0, SEEK_SET) }
  }

  /// For either end of a pipe, what has been written and not yet read.
  package var unreadCount: Int {
    var count: Int32 = 0
    return ioctl(descriptor, UInt(FIONREAD), &count) == 0 ? Int(count) : 0
  }

  package func stopBlocking() {
    _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
  }

  /// One write, which returns how much was taken.
  package func writeSome(_ bytes: ArraySlice<UInt8>) throws -> Int {
    try systemCall(tr("cannot write \(name.quoted)")) {
      let count = bytes.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
      return count == -1 && errno == EAGAIN ? 0 : count
    }
  }

  /// Returns once all is on the disk that has been written to its file system.
  package func syncFileSystem() throws {
    try systemCall(tr("cannot sync \(name.quoted)")) { popcue_sync_file_system(descriptor) }
  }

  /// Returns once the contents are on the disk.
  package func sync() throws {
    try systemCall(tr("cannot sync \(name.quoted)")) { fdatasync(descriptor) }
  }
}
