internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueStore
internal import PopcueSystem

// The copies of requests' files.
extension Service {
  private static let scratchLifetime: Span = .days(7)

  /// Gives each request that names files a folder with copies of them. If one fails, none is kept.
  func copyFiles(
    of requests: [Request], opened: [String: OpenFile] = [:], then done: @escaping (Result<[Request], Failure>) -> Void
  ) {
    let (root, finished) = (host.folder.files, loop.callback(done))
    fileWorker.run {
      var requests = requests
      let failure = Failure.catching {
        for index in requests.indices where !requests[index].content.files.isEmpty {
          let folder = randomLetters(16)
          try requests[index].content.copyFiles(opened, into: "\(root)/\(folder)")
          requests[index].fileFolder = folder
        }
      }
      guard let failure else { return finished(.success(requests)) }
      for case let folder? in requests.map(\.fileFolder) { Files.remove("\(root)/\(folder)") }
      finished(.failure(failure))
    }
  }

  func removeFolders(_ names: [String]) {
    let paths = names.filter { !$0.isEmpty && $0.utf8.allSatisfy(\.isLetterOrDigit) }.map {
      "\(host.folder.files)/\($0)"
    }
    if !paths.isEmpty { fileWorker.run { for path in paths { Files.remove(path) } } }
  }

  /// A second name for one of the store's files, which lasts while another program opens it.
  func lend(_ path: String) -> String {
    guard path.hasPrefix(host.folder.files + "/") else { return path }
    return (try? Files.link(path, into: "\(host.folder.scratch)/\(randomLetters(10))")) ?? path
  }

  /// Files go only after the commit that let go of them is durable.
  func sweepFiles() {
    if let unneeded = try? store.takeUnneededFolders(), !unneeded.isEmpty {
      syncs.afterSync { [unowned self] failure in if failure == nil { removeFolders(unneeded) } }
    }
    guard SystemClock.uptime >= nextScratchPruning, importJobs.isEmpty else { return }
    nextScratchPruning = SystemClock.uptime + .days(1)
    let (folder, now) = (host.folder, SystemClock.now)
    // A crash can leave copies that no row came to need. After a recovery they may be all that is left of a request.
    let removeOrphans = loop.callback { [unowned self] (names: [String]) in
      removeFolders(names.filter { (try? store.needs(folder: $0)) == false })
    }
    fileWorker.run {
      Files.removeContents(of: folder.scratch, before: now - Self.scratchLifetime)
      guard folder.damagedStores.isEmpty, folder.inboxFiles.isEmpty else { return }
      let old = Files.names(in: folder.files).filter {
        Files.modificationDate("\(folder.files)/\($0)") ?? now < now - .days(1)
      }
      if !old.isEmpty { removeOrphans(old) }
    }
  }
}
