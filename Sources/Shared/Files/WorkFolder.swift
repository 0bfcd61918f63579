internal import Glibc
internal import PopcueBasics
internal import PopcueSystem

/// A folder among the scratch files that is removed when this object goes.
///
/// It is locked meanwhile, so one that is not locked was left by a process that was killed.
package final class WorkFolder: Sendable {
  private static let prefix = "work-"

  package let path: String
  private let lock: OpenFile

  package init(in data: DataFolder) throws {
    try Files.makeFolder(data.scratch)
    let path = "\(data.scratch)/\(Self.prefix)\(randomLetters(10))"
    self.path = path
    lock = try Self.afterRemovingAbandoned(in: data) {
      try Files.makeFolder(path, durably: false)
      return try Self.locking(path, waits: false)
    }
  }

  deinit {
    Files.remove(path)
  }

  package static func removeAbandoned(in data: DataFolder) {
    try? afterRemovingAbandoned(in: data) {}
  }

  /// The lock on the scratch folder keeps a new folder from being removed before it has a lock of its own.
  private static func afterRemovingAbandoned<T>(in data: DataFolder, _ body: () throws -> T) throws -> T {
    let scratchLock = try locking(data.scratch, waits: true)
    defer { flock(scratchLock.descriptor, LOCK_UN) }
    for name in Files.names(in: data.scratch) where name.hasPrefix(prefix) {
      let path = "\(data.scratch)/\(name)"
      if (try? locking(path, waits: false)) != nil { Files.remove(path) }
    }
    return try body()
  }

  private static func locking(_ path: String, waits: Bool) throws -> OpenFile {
    let folder = try OpenFile(path, flags: O_RDONLY | O_DIRECTORY)
    try systemCall(tr("cannot lock \(path.quoted)")) { flock(folder.descriptor, LOCK_EX | (waits ? 0 : LOCK_NB)) }
    return folder
  }
}
