internal import PopcueBus
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

// Imports, and requests that were left in the inbox. They are taken in one file at a time.
extension Service {
  private static let largestFile = 1 << 30

  func importItems(call: Call<Tally>) throws {
    enqueue(try call.message.contents(ofFile: "parcels", limit: Self.largestFile), inboxFile: nil) { job, result in
      switch result {
      case .success(let count):
        call.reply(.with { $0.count = count })
      case .failure(let failure):
        let rest = job.inboxFile == nil ? "" : ". The import is kept, and is finished as soon as that is fixed"
        call.refuse(Failure(failure.code, failure.description + rest))
      }
    }
  }

  func takeInInbox() {
    guard importJobs.isEmpty, lifetime.ending == nil, let path = host.folder.inboxFiles.first else { return }
    let bytes = try? OpenFile(regular: path, limit: Self.largestFile).readAll(limit: Self.largestFile)
    guard let bytes else { return setAside(path, because: Failure(.badFile, "it cannot be read")) }
    enqueue(bytes, inboxFile: path) { _, _ in }
  }

  private func enqueue(
    _ bytes: [UInt8], inboxFile: String?, then done: @escaping (ImportJob, Result<Int, Failure>) -> Void
  ) {
    let job = ImportJob(bytes, inboxFile: inboxFile, service: self) { [unowned self] result in
      let job = importJobs.removeFirst()
      lifetime.isStale = true
      importJobs.first?.start()
      let isDone = job.inboxFile.map { dispose(of: $0, after: result) } ?? true
      done(job, result)
      if isDone { takeInInbox() }
    }
    importJobs.append(job)
    if importJobs.count == 1 { job.start() }
  }

  /// Returns false if the file stays for another try.
  private func dispose(of path: String, after result: Result<Int, Failure>) -> Bool {
    switch result {
    case .success: for name in [path, DataFolder.filesOfInboxFile(path)] { Files.remove(name) }
    case .failure(let failure) where failure.code == .storage: return false
    case .failure(let failure): setAside(path, because: failure)
    }
    return !Files.exists(path)
  }

  private func setAside(_ path: String, because failure: Failure) {
    let kept = path + ".refused"
    guard (try? Files.move(path, to: kept)) != nil else { return }
    feed { $0.tell(.inboxFileRefused(keptAs: kept, failure)) }
  }
}
