internal import PopcueBasics
internal import PopcueFiles
internal import PopcueSystem

// The parts of the data folder that a backup holds, and how a restore swaps them.
extension DataFolder {
  static let storeName: String = "store.sqlite"
  static let filesName: String = "files"
  static let inboxName: String = "inbox"
  static let extensionParts: [String] = ["extensions", "groups", "cards"]
  /// The inbox is added to instead, since what waits there is neither old nor in the backup.
  static let replacedFolders: [String] = [filesName] + extensionParts

  /// From the moment that this folder exists, the restore counts as done. It holds what has yet to be moved into place.
  private var restored: String { path + "/restored" }

  /// Where a restore unpacks.
  var restoring: String { path + "/restoring" }
  /// A restore holds this lock while it takes over, or each service that it sees off would be followed by the next.
  var restoreLock: String { restoring + "/taking-over" }

  var isBeingRestored: Bool { OpenFile.isLocked(restoreLock) }
  var hasUnfinishedRestore: Bool { Files.exists(restored) }

  /// Whether a name in a backup stays within those parts.
  static func isBackedUp(_ name: String) -> Bool {
    let pieces = name.pieces(separatedBy: "/")
    return name == storeName
      || (pieces.count > 1 && pieces.allSatisfy(\.isFileName) && (replacedFolders + [inboxName]).contains(pieces[0]))
  }

  /// Passes every regular file of a part, by its name from the data folder and its path. Links are followed, but
  /// not round in a circle. A name that leads nowhere has no path.
  func forEachFile(in name: String, skipping: [String] = [], _ body: (String, String?) throws -> Void) throws {
    guard let place = Files.resolved("\(path)/\(name)") else { return try body(name, nil) }
    guard !skipping.contains(place) else { return }
    if Files.isRegular(place) { try body(name, place) }
    guard Files.isFolder(place) else { return }
    for child in try Files.readNames(in: place) {
      try forEachFile(in: "\(name)/\(child)", skipping: skipping + [place], body)
    }
  }

  /// For the holder of the lock. Returns the folder that keeps what was there, or `nil` if nothing was.
  func replaceContents(with staged: DataFolder) throws -> String? {
    try finishRestore()
    let kept = "before-restore-\(SystemClock.now.unixSeconds)-\(randomLetters(4))"
    try Files.replace(staged.path + "/keep-in", with: Array(kept.utf8), durably: true)
    try Files.move(staged.path, to: restored)
    try Files.syncFolder(path)
    try Failure.naming("the restore is finished at the next start, once this is fixed", finishRestore)
    return Files.exists("\(path)/\(kept)") ? "\(path)/\(kept)" : nil
  }

  /// For the holder of the lock, before it opens the store. It may be cut off at any step, and is then done again.
  func finishRestore() throws {
    guard let name = Files.text(of: restored + "/keep-in"), name.isFileName else { return Files.remove(restored) }
    let kept = "\(path)/\(name)"
    func putAside(_ part: String) throws {
      guard Files.hasName("\(path)/\(part)") else { return }
      try Files.makeFolder(kept)
      // A window may have made the folder anew since an earlier try.
      try Files.move(
        "\(path)/\(part)", to: "\(kept)/\(part)" + (Files.hasName("\(kept)/\(part)") ? randomLetters(4) : ""))
      try Files.syncFolder(kept)
    }
    for part in Self.replacedFolders + [Self.storeName] where Files.hasName("\(restored)/\(part)") {
      try putAside(part)
      if part == Self.storeName {
        try putAside(storeLog.lastPathPiece)
        Files.remove(store + "-shm")
      }
      try Files.move("\(restored)/\(part)", to: "\(path)/\(part)")
    }
    // A request's files go first, so that it is never found without them.
    for file in Files.names(in: "\(restored)/\(Self.inboxName)").reversed() where !Files.exists("\(inbox)/\(file)") {
      try Files.makeFolder(inbox)
      try Files.move("\(restored)/\(Self.inboxName)/\(file)", to: "\(inbox)/\(file)")
      try Files.syncFolder(inbox)
    }
    try Files.syncFolder(path)
    Files.remove(restored)
  }
}
