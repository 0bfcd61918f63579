internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueStore
internal import PopcueSystem

/// Keeps the copies of requests' files for as long as a row needs them, or they are on loan to an app.
final class FileVault {
  private static let scratchLifetime: Span = .days(7)
  private static let loanLifetime: Span = .days(1)
  private static let foldersPerSlice = 200

  private let folder: DataFolder
  private let runner: TurnRunner
  private let loop: EventLoop
  private let worker: DispatchQueue
  /// For each folder, the clients that may add its files again, and the uptime at which each was told of them.
  private var loans: [String: [String: Span]] = [:]
  /// Folders that no row needed when they were last looked at, and that are kept only because they are on loan.
  private var keptOnLoan: Set<String> = []
  /// The runner's `activity` at the last sweep.
  private var sweptActivity = -1
  private var nextPruning: Span = .zero

  init(folder: DataFolder, runner: TurnRunner, loop: EventLoop, worker: DispatchQueue) {
    self.folder = folder
    self.runner = runner
    self.loop = loop
    self.worker = worker
  }

  /// Gives each request that names files a folder with copies of them. If any copy fails, no folder is kept.
  func copyFiles(
    of requests: [Request], opened: [String: OpenFile] = [:], then done: @escaping (Result<[Request], Failure>) -> Void
  ) {
    let finished = loop.callback(done)
    worker.async { [root = folder.files] in
      var requests = requests
      let failure = Failure.catching {
        for index in requests.indices where !requests[index].content.files.isEmpty {
          let name = randomLetters(16)
          try requests[index].content.copyFiles(opened, into: "\(root)/\(name)")
          requests[index].fileFolder = name
        }
      }
      guard let failure else { return finished(.success(requests)) }
      for case let name? in requests.map(\.fileFolder) { Files.remove("\(root)/\(name)") }
      finished(.failure(failure))
    }
  }

  func remove(folders names: [String]) {
    let paths = names.filter { !$0.isEmpty && $0.utf8.allSatisfy(\.isLetterOrDigit) }.map { "\(folder.files)/\($0)" }
    if !paths.isEmpty { worker.async { for path in paths { Files.remove(path) } } }
  }

  func remove(scratch path: String) {
    worker.async { Files.remove(path) }
  }

  /// Makes a second name for a copy, which another program can still open after the copy has been removed.
  func lastingName(for path: String) -> String {
    guard path.hasPrefix(folder.files + "/") else { return path }
    return (try? Files.link(path, into: folder.newScratchFolder())) ?? path
  }

  // MARK: Loans

  /// Keeps these requests' files for a client, since an app may remove a request that it has read back, and then add it
  /// again with the paths of our copies.
  func lendFiles(of requests: [Request], to client: String) {
    for case let name? in requests.map(\.fileFolder) { loans[name, default: [:]][client] = SystemClock.uptime }
  }

  /// Whether `path` is exactly the path of a copy, `FOLDER/NUMBER/NAME`, in a folder that is on loan to the client.
  func isLent(_ path: String, to client: String) -> Bool {
    guard let pieces = path.removingPrefix(folder.files + "/")?.pieces(separatedBy: "/") else { return false }
    return pieces.count == 3 && Int(pieces[1]) != nil && loans[pieces[0]]?[client] != nil
  }

  func endLoans(to client: String) {
    endLoans { borrower, _ in borrower == client }
  }

  private func endLoans(where isOver: (_ client: String, _ since: Span) -> Bool) {
    loans = loans.mapValues { $0.filter { !isOver($0.key, $0.value) } }.filter { !$0.value.isEmpty }
    let returned = keptOnLoan.filter { loans[$0] == nil }
    keptOnLoan.subtract(returned)
    discard(Array(returned))
  }

  // MARK: Sweeping

  /// Removes the folders that rows have let go of, and prunes old files once a day. Call it after each batch of events.
  func sweep(mayPrune: Bool) {
    guard runner.activity != sweptActivity, runner.problem == nil else { return }
    sweptActivity = runner.activity
    discard((try? runner.read { store, _ in try store.takeUnneededFolders() }) ?? [])
    guard mayPrune, SystemClock.uptime >= nextPruning else { return }
    nextPruning = SystemClock.uptime + .days(1)
    endLoans { _, since in SystemClock.uptime - since > Self.loanLifetime }
    prune()
  }

  /// Removes the named folders that no row or loan needs, but only once the commit that let go of them is durable.
  func discard(_ names: [String]) {
    keptOnLoan.formUnion(names.filter { loans[$0] != nil })
    let free = names.filter { loans[$0] == nil }
    guard !free.isEmpty else { return }
    runner.whenDurable { [unowned self] isDurable in
      if isDurable { removeUnneeded(among: free[...]) }
    }
  }

  /// Removes old scratch files, and copies that a crash has left without a row. The copies are spared while the inbox
  /// has files, and after a recovery, when they may be all that is left of a request.
  private func prune() {
    let found = loop.callback { [unowned self] (names: [String]) in discard(names) }
    worker.async { [folder, now = SystemClock.now] in
      Files.removeContents(of: folder.scratch, before: now - Self.scratchLifetime)
      guard folder.damagedStores.isEmpty, folder.inboxFiles.isEmpty else { return }
      let old = Files.names(in: folder.files).filter {
        Files.modificationDate("\(folder.files)/\($0)") ?? now < now - .days(1)
      }
      if !old.isEmpty { found(old) }
    }
  }

  private func removeUnneeded(among names: ArraySlice<String>) {
    let slice = names.prefix(Self.foldersPerSlice)
    remove(folders: (try? runner.read { store, _ in try slice.filter { try !store.needs(folder: $0) } }) ?? [])
    guard names.count > slice.count else { return }
    loop.callback { [unowned self] in removeUnneeded(among: $0) }(names.dropFirst(slice.count))
  }
}
