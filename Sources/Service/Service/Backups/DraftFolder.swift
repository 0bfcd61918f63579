internal import PopcueBasics
internal import PopcueSystem

/// A private folder for a backup or a restore, which is removed when this object is released. If the job is killed, the
/// next job clears the folder.
final class DraftFolder {
  let path: String
  private let lock: OpenFile

  init(at path: String) throws {
    try Files.claimFolder(path)
    guard let lock = try OpenFile.locking(path + "/lock") else {
      throw Failure(.unavailable, tr("another backup or restore is at work in \(path.quoted)"))
    }
    self.path = path
    self.lock = lock
    for name in Files.names(in: path) where name != "lock" { Files.remove("\(path)/\(name)") }
  }

  deinit {
    Files.remove(path)
  }
}
