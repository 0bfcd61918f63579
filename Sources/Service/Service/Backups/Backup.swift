internal import PopcueBasics
internal import PopcueFiles
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// Writes the data folder into one file. A backup only reads that folder, so it neither needs nor holds up a service.
///
/// It copies the store first and then the files that this copy names, and starts again if one of those has gone.
struct Backup {
  private static let mostAttempts = 10

  private let folder = DataFolder()
  private let path: String
  /// Folders of copied files that the store names, but that the previous attempt did not find whole.
  private var lostFolders: Set<String> = []

  /// Writes a backup to the file `name`. An earlier backup there is replaced only once the new one is whole.
  static func write(to name: String) throws -> BackupReport {
    var backup = Backup(path: Files.resolved(name) ?? Files.absolute(name))
    try backup.checkDestination()
    guard !backup.folder.hasUnfinishedRestore else {
      throw Failure(
        .unavailable, tr("a restore is unfinished. Starting the service, as by 'popcue list', finishes it."))
    }
    let work = try DraftFolder(at: "\(backup.path.parentPath)/.\(backup.path.lastPathPiece.digest).popcue-partial")
    for _ in 0..<mostAttempts {
      guard let report = try backup.attempt(in: work) else { continue }
      try Files.move(work.path + "/backup", to: backup.path)
      try Files.syncFolder(backup.path.parentPath)
      return report
    }
    throw Failure(.unavailable, tr("the data kept changing while it was read. Try again."))
  }

  private func checkDestination() throws {
    guard let parent = Files.resolved(path.parentPath), Files.isFolder(parent) else {
      throw Failure(.badFile, tr("there is no folder \(path.parentPath.quoted)"))
    }
    try require(
      !(parent + "/").hasPrefix((Files.resolved(folder.path) ?? folder.path) + "/"),
      tr("a backup has to be outside the data folder, or it would be lost with it"))
    guard Files.hasName(path) else { return }
    let start = try OpenFile(regular: path, limit: .max).read(upTo: Archive.signature.count)
    try require(
      Archive.signature.starts(with: start), tr("\(path.quoted) is some other file, and would be overwritten"))
  }

  /// Writes a draft of the backup. Returns `nil` if the service has meanwhile changed something that would leave the
  /// store and its files out of step.
  private mutating func attempt(in work: DraftFolder) throws -> BackupReport? {
    let heading = Archive.Heading(date: SystemClock.now, home: Environment.home)
    let archive = try ArchiveWriter(to: OpenFile(creating: work.path + "/backup"), heading)
    var report = BackupReport()
    func add(_ name: String, from path: String?) throws {
      guard let path else {
        // A name that is not UTF-8 has been repaired on the way here, and so leads to no file.
        if name.unicodeScalars.contains("\u{FFFD}"), report.leftOut.count < 10 { report.leftOut.append(name) }
        return
      }
      let source: OpenFile
      do { source = try OpenFile(regular: path, limit: .max) } catch {
        guard Files.exists(path) else { return }
        throw Failure(.storage, Failure(error).message)
      }
      try archive.add(source, as: Archive.Entry(name: name, isExecutable: Files.isExecutable(path)))
    }

    // A half-stored import is whole only with its inbox file, so the inbox must not change while the store is copied.
    let inbox = Files.stamp(of: folder.inbox)
    let copy = DataFolder(path: work.path)
    Files.remove(copy.store)
    let snapshot = try Store.snapshot(of: folder.store, to: copy.store)
    // An unused store must not replace a backup: the data was lost, or 'restore' was meant on a new machine.
    try require(
      !snapshot.isUnused || (try? OpenFile(reading: path))?.size ?? 0 == 0,
      tr(
        """
        \(folder.path.quoted) has nothing in it, so the earlier backup is kept. \
        To bring that back, use 'popcue restore'.
        """))
    // An inbox file may name copies that no row names yet.
    let spare = folder.inboxFiles.isEmpty ? [] : Files.names(in: folder.files)
    try folder.forEachFile(in: DataFolder.inboxName, add)
    guard Files.stamp(of: folder.inbox) == inbox else { return nil }
    try add(DataFolder.storeName, from: copy.store)

    var lost: Set<String> = []
    for name in Set(snapshot.fileFolders + spare).sorted() where name.isFileName {
      let stamp = Files.stamp(of: "\(folder.files)/\(name)")
      var count = 0
      try folder.forEachFile(in: "\(DataFolder.filesName)/\(name)") { name, path in
        try add(name, from: path)
        if path != nil { count += 1 }
      }
      if count == 0 || Files.stamp(of: "\(folder.files)/\(name)") != stamp { lost.insert(name) }
    }
    // A folder that is missing once may have just been removed, so the backup tries again. Missing twice, it is lost.
    defer { lostFolders = lost }
    guard lost.isSubset(of: lostFolders) else { return nil }

    for name in DataFolder.wholeFolders {
      // The draft's folder is skipped, since a link may lead to where this very backup is being written.
      try folder.forEachFile(in: name, skipping: [Files.resolved(work.path) ?? work.path], add)
    }
    try archive.finish()
    report.file = path
    report.date = heading.date
    report.pendingCount = snapshot.pendingCount
    report.lostFileCount = lost.intersection(snapshot.fileFolders).count
    return report
  }
}
