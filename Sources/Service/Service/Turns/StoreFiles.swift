internal import PopcueFiles
internal import PopcueSystem

/// Tells whether the store's two files are as the service left them.
///
/// A restore may put new files in their place, or write over them, and either would go unnoticed by SQLite.
struct StoreFiles {
  /// These hold the header and the root of every table, so no two states of a store are likely to agree in them.
  private static let headLength = 28 * 4096

  private let folder: DataFolder
  private var mainStamp: FileStamp?
  private var logStamp: FileStamp?
  private var head: Int?
  /// It stays open, since closing any descriptor for the file would drop SQLite's locks on it.
  private(set) var mainFile: OpenFile?

  init(in folder: DataFolder) {
    self.folder = folder
    noteOwnChanges()
  }

  var areUnchanged: Bool { Files.stamp(of: folder.store) == mainStamp && isLogUnchanged }
  private var isLogUnchanged: Bool { Files.stamp(of: folder.storeLog) == logStamp }

  mutating func noteOwnCommit() {
    logStamp = Files.stamp(of: folder.storeLog)
  }

  /// After anything that may have written the main file too.
  mutating func noteOwnChanges() {
    noteOwnCommit()
    mainStamp = Files.stamp(of: folder.store)
    mainFile = mainFile ?? (try? OpenFile(reading: folder.store))
    head = mainFile.flatMap(Self.head)
  }

  /// If only the main file was replaced, SQLite would apply the old one's log to it.
  func moveStaleLogAside() {
    guard logStamp != nil, isLogUnchanged, (try? OpenFile(reading: folder.store)).flatMap(Self.head) != head else {
      return
    }
    try? Files.move(folder.storeLog, to: folder.storeLog + ".replaced")
    Files.remove(folder.store + "-shm")
  }

  private static func head(of file: OpenFile) -> Int? {
    (try? file.read(upTo: headLength, at: 0))?.withUnsafeBytes { bytes in
      var hasher = Hasher()
      hasher.combine(bytes: bytes)
      return hasher.finalize()
    }
  }
}
