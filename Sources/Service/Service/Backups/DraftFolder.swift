internal import PopcueBasics
internal import PopcueSystem

/// A private folder for a job that may be killed, which the next such job then clears. It goes when it is released.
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
