internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcueRequests
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// Backing up and restoring from the Settings page.
@MainActor package final class Backups {
  package private(set) var isBusy: Bool = false
  /// How the last job went. It stays on the page, since a failure must not go unseen.
  package private(set) var outcome: String = ""
  package private(set) var hasFailed: Bool = false
  /// The folder with what the last restore has replaced, which can be restored in turn.
  package private(set) var replaced: String?
  private let actions: CenterActions

  init(actions: CenterActions) {
    self.actions = actions
  }

  package var suggestedName: String { "popcue-\(CivilDate(dayNumber: actions.time.today).iso).backup" }

  package func backUp(to file: String) {
    let complaint = { @Sendable (_: Failure) in tr("no backup was written") }
    run(BackupOrder(.backUp, file: file), orSay: complaint) { report in
      let (count, name) = (report.pendingCount, file.lastPathPiece.inQuotes)
      let gaps = report.lostFileCount + report.leftOut.count
      let summary = tr(
        count, one: "Backed up to \(name), with \(count) reminder.",
        other: "Backed up to \(name), with \(count) reminders.")
      return gaps == 0 ? summary : summary + " " + tr("Some attached files were gone or could not be included.")
    }
  }

  package func restore(from file: String) {
    // After any other failure, the restore may have been made or may yet be finished.
    let complaint = { @Sendable (failure: Failure) in
      [.invalid, .badFile, .overLimit].contains(failure.code)
        ? tr("nothing was restored") : tr("the restore was cut short")
    }
    run(BackupOrder(.restore, file: file), orSay: complaint) { [self] report in
      replaced = report.keptFolder.flatMap { Files.exists(DataFolder(path: $0).store) ? $0 : nil }
      // The service has left to make way, and this call starts it again.
      actions.perform(Interface.status, Nothing())
      let count = report.pendingCount
      return tr(count, one: "Restored, with \(count) reminder.", other: "Restored, with \(count) reminders.")
    }
  }

  private func run(
    _ order: BackupOrder, orSay complaint: @escaping @Sendable (Failure) -> String,
    then words: @escaping @MainActor (BackupReport) -> String
  ) {
    guard !isBusy else { return }
    (isBusy, outcome, hasFailed) = (true, "", false)
    actions.display?.update()
    let ended = { @MainActor [self] (result: Result<BackupReport?, Failure>) in
      (isBusy, hasFailed) = (false, result.failure != nil)
      outcome = result.failure.map { $0.at(complaint($0)).sentence } ?? (try? result.get()).map(words) ?? ""
      actions.display?.update()
    }
    actions.undo.commitAll { [service = actions.service] in
      startThread {
        let result = Result.of { try order.run() }
        service.post { ended(result) }
      }
    }
  }
}
