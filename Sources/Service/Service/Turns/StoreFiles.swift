internal import PopcueFiles
internal import PopcueSystem

/// Tells whether the store's two files are as the service left them.
///
/// A restore may put new files in their place, or write over them, and SQLite would notice neither.
struct StoreFiles {
  /// The first 28 pages hold the header and every table's root, so two states of a store are unlikely to agree in them.
  private static let headLength = 28 * 4096

  private let folder: DataFolder
  private var mainStamp: FileStamp?
  private var logStamp: FileStamp?
  private var headHash: Int?
  /// The main file is kept open, since closing any descriptor for it would drop SQLite's locks on it.
  private(set) var mainFile: OpenFile?

  init(in folder: DataFolder) {
    self.folder = folder
    noteOwnChanges()
  }

  var areUnchanged: Bool { Files.stamp(of: folder.store) == mainStamp && isLogUnchanged }
  private var isLogUnchanged: Bool { Files.stamp(of: folder.storeLog) == logStamp }

  /// Call it after the service has written to the log.
  mutating func noteOwnCommit() {
    logStamp = Files.stamp(of: folder.storeLog)
  }

  /// Call it after anything that may have written to the main file as well as to the log.
  mutating func noteOwnChanges() {
    noteOwnCommit()
    mainStamp = Files.stamp(of: folder.store)
    mainFile = mainFile ?? (try? OpenFile(reading: folder.store))
    headHash = mainFile.flatMap(Self.hashOfHead)
  }

  /// Moves the log away if only the main file was replaced, or SQLite would apply the old file's log to the new file.
  func moveStaleLogAside() {
    guard logStamp != nil, isLogUnchanged, (try? OpenFile(reading: folder.store)).flatMap(Self.hashOfHead) != headHash
    else {
      return
    }
    try? Files.move(folder.storeLog, to: folder.storeLog + ".replaced")
    Files.remove(folder.store + "-shm")
  }

  private static func hashOfHead(of file: OpenFile) -> Int? {
    (try? file.read(upTo: headLength, at: 0))?.withUnsafeBytes { bytes in
      var hasher = Hasher()
      hasher.combine(bytes: bytes)
      return hasher.finalize()
    }
  }
}
