internal import Glibc
package import PopcueBasics

/// Changes when a file is written or replaced, but not with its owner, permissions or links.
package struct FileStamp: Equatable, Sendable {
  private let device: UInt
  private let inode: UInt
  private let size: Int
  private let seconds: Int
  private let nanoseconds: Int

  fileprivate init(_ status: stat) {
    device = UInt(status.st_dev)
    inode = UInt(status.st_ino)
    size = status.st_size
    seconds = status.st_mtim.tv_sec
    nanoseconds = status.st_mtim.tv_nsec
  }
}

/// Operations on paths.
package enum Files {
  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }
  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }
  package static func isFolder(_ path: String) -> Bool { status(path).map { $0.st_mode & S_IFMT == S_IFDIR } ?? false }
  package static func isRegular(_ path: String) -> Bool { status(path).map { $0.st_mode & S_IFMT == S_IFREG } ?? false }

  /// It exists, or is a link to what does not.
  package static func hasName(_ path: String) -> Bool { faccessat(AT_FDCWD, path, F_OK, AT_SYMLINK_NOFOLLOW) == 0 }

  package static func isExecutable(_ path: String) -> Bool { access(path, X_OK) == 0 && !isFolder(path) }

  package static func modificationDate(_ path: String) -> Instant? {
    status(path).map { Instant(unixSeconds: min(max(0, $0.st_mtim.tv_sec), Instant.latest.unixSeconds)) }
  }

  /// How much this user may still write to the file system that holds the path.
  package static func freeBytes(at path: String) -> Int? {
    var status = statvfs()
    guard statvfs(path, &status) == 0, status.f_blocks > 0 else { return nil }
    let blocks = geteuid() == 0 ? status.f_bfree : status.f_bavail
    return Int(clamping: blocks.multipliedReportingOverflow(by: status.f_frsize).partialValue)
  }

  /// `nil` if there is no such file.
  package static func stamp(of path: String) -> FileStamp? {
    status(path).map(FileStamp.init)
  }

  /// The path with every link followed, if it exists.
  package static func resolved(_ path: String) -> String? {
    guard let buffer = realpath(path, nil) else { return nil }
    defer { free(buffer) }
    return String(cString: buffer)
  }

  package static func absolute(_ path: String) -> String {
    path.isAbsolutePath ? path : (resolved(".") ?? "") + "/" + (path.removingPrefix("./") ?? path)
  }

  /// All of a regular file.
  package static func bytes(of path: String, limit: Int = 1 << 20) throws -> [UInt8] {
    try OpenFile(regular: path, limit: limit).readAll(limit: limit)
  }

  package static func text(of path: String) -> String? {
    try? String(decoding: bytes(of: path), as: UTF8.self)
  }

  /// Sorted. Empty if the folder cannot be read.
  package static func names(in folder: String) -> [String] { (try? readNames(in: folder)) ?? [] }

  /// The same, where a folder that is there and cannot be read is a failure.
  package static func readNames(in folder: String) throws -> [String] {
    guard let stream = opendir(folder) else {
      if errno == ENOENT { return [] }
      throw Failure(.storage, tr("cannot read the folder \(folder.quoted): \(errorText(errno))"))
    }
    defer { closedir(stream) }
    var names: [String] = []
    while let entry = readdir(stream), let offset = MemoryLayout<dirent>.offset(of: \.d_name) {
      names.append(String(cString: UnsafeRawPointer(entry).advanced(by: offset).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }.sorted()
  }

  /// Makes a folder and its parents, for this user alone. Made `durably`, they survive a power cut.
  package static func makeFolder(_ path: String, durably: Bool = true) throws {
    guard !isFolder(path) else { return }
    if path.parentPath != path { try makeFolder(path.parentPath, durably: durably) }
    try systemCall(tr("cannot make the folder \(path.quoted)")) {
      mkdir(path, 0o700) == 0 || isFolder(path) ? 0 : mkdir(path, 0o700)
    }
    if durably { try syncFolder(path.parentPath) }
  }

  /// Makes a folder where other users may write too. One that is there has to be this user's alone, and no link.
  package static func claimFolder(_ path: String) throws {
    var status = stat()
    guard
      try systemCall(
        tr("cannot make the folder \(path.quoted)"), { mkdir(path, 0o700) == 0 ? 1 : errno == EEXIST ? 0 : -1 }) == 0
    else { return }
    lstat(path, &status)
    guard status.st_mode & S_IFMT == S_IFDIR, status.st_uid == geteuid() else {
      throw Failure(.storage, tr("\(path.quoted) is in the way, and is not a folder of yours"))
    }
    makePrivate(path)
  }

  /// Takes away whatever other users may do with it.
  package static func makePrivate(_ path: String) {
    if let mode = status(path)?.st_mode, mode & 0o077 != 0 { chmod(path, mode & 0o700) }
  }

  package static func syncFolder(_ path: String) throws {
    let folder = try OpenFile(path, flags: O_RDONLY | O_DIRECTORY)
    try systemCall(tr("cannot sync \(path.quoted)")) { fsync(folder.descriptor) }
  }

  /// Replaces a file in one step, keeping its permissions, so that a reader sees the old contents or the new.
  package static func replace(_ path: String, with bytes: [UInt8], durably: Bool) throws {
    let draft = "\(path.parentPath)/.\(randomLetters(10))"
    defer { unlink(draft) }
    let file = try OpenFile(creating: draft)
    try file.write(bytes)
    if let mode = status(path)?.st_mode { fchmod(file.descriptor, mode & 0o777) }
    if durably { try file.sync() }
    try move(draft, to: path)
    if durably { try syncFolder(path.parentPath) }
  }

  package static func move(_ path: String, to destination: String) throws {
    try systemCall(tr("cannot rename \(path.quoted)")) { rename(path, destination) }
  }

  /// Gives a file a second name in a new folder, so that it outlasts the first. It waits for no sync.
  package static func link(_ path: String, into folder: String) throws -> String {
    try makeFolder(folder, durably: false)
    let name = "\(folder)/\(path.lastPathPiece)"
    // A name that exists may be the file itself, which a copy would empty.
    if Glibc.link(path, name) != 0, errno != EEXIST { try copy(path, to: name) }
    return name
  }

  /// A second name on the same file system, in place of any file of that name, as far as it can.
  package static func addName(_ name: String, to path: String) {
    unlink(name)
    Glibc.link(path, name)
  }

  /// A copy for the user, which is whole before it takes the place of any file of that name.
  package static func export(_ path: String, to destination: String) throws {
    let target = resolved(destination) ?? destination
    let draft = "\(target.parentPath)/.\(randomLetters(10))"
    defer { unlink(draft) }
    let source = try OpenFile(regular: path, limit: .max)
    let descriptor = try systemCall(tr("cannot write in \(target.parentPath.quoted)")) {
      open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    }
    let copy = OpenFile(owning: descriptor, name: destination)
    try copy.write(contentsOf: source)
    if let mode = status(target)?.st_mode { fchmod(descriptor, mode & 0o777) }
    try copy.sync()
    try move(draft, to: target)
  }

  package static func copy(_ path: String, to destination: String) throws {
    let source = try OpenFile(reading: path)
    try OpenFile(creating: destination).write(contentsOf: source)
  }

  /// Removes a file or a whole folder as far as it can, following no link.
  package static func remove(_ path: String) {
    guard unlink(path) != 0, errno == EISDIR else { return }
    for name in names(in: path) { remove("\(path)/\(name)") }
    rmdir(path)
  }

  /// Removes what has lain in a folder unchanged since `date`.
  package static func removeContents(of folder: String, before date: Instant) {
    for name in names(in: folder) where modificationDate("\(folder)/\(name)") ?? .latest < date {
      remove("\(folder)/\(name)")
    }
  }

  private static func status(_ path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }
}
