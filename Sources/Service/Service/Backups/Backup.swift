internal import PopcueBasics
internal import PopcueFiles
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// Writes the data folder into one file. It only reads that folder, so it needs no service and holds up none.
struct Backup {
  private static let mostAttempts = 10

  private let folder = DataFolder()
  private let path: String
  /// Folders of files that the store names, and that an earlier attempt did not find either.
  private var lostFolders: Set<String> = []

  /// The file is whole before it takes the place of an earlier backup.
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

  /// `nil` if the service has changed something meanwhile that would leave the store and its files out of step.
  private mutating func attempt(in work: DraftFolder) throws -> BackupReport? {
    let heading = Archive.Heading(date: SystemClock.now, home: Environment.home)
    let archive = try ArchiveWriter(to: OpenFile(creating: work.path + "/backup"), heading)
    var report = BackupReport()
    func add(_ name: String, from path: String?) throws {
      guard let path else {
        // A name that is not UTF-8 has been repaired on the way here.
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

    // An import that is half stored is whole only with its file in the inbox.
    let inbox = Files.stamp(of: folder.inbox)
    let copy = DataFolder(path: work.path)
    Files.remove(copy.store)
    let snapshot = try Store.snapshot(of: folder.store, to: copy.store)
    // The data has been lost, or this is a new machine and 'restore' was meant.
    try require(
      !snapshot.isUnused || (try? OpenFile(reading: path))?.size ?? 0 == 0,
      tr(
        "\(folder.path.quoted) has nothing in it, so the earlier backup is kept. To bring that back, use 'popcue restore'."
      )
    )
    // That file may name copies that no row does yet.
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
    defer { lostFolders = lost }
    guard lost.isSubset(of: lostFolders) else { return nil }

    for name in DataFolder.extensionParts {
      // A link may lead to where this very file is being written.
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
