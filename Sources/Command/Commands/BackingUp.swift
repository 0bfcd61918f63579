import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `backup` and `restore`.
extension Context {
  func backUp() throws -> ExitStatus {
    guard let report = try Failure.naming(tr("no backup was written"), { try run(.backUp) }) else {
      say(tr("interrupted, and no backup was written"))
      return .interrupted
    }
    for name in report.leftOut { warn(tr("\(name.quoted) is left out, since its name is not UTF-8")) }
    let (lost, count) = (report.lostFileCount, report.pendingCount)
    if lost > 0 {
      warn(
        tr(
          lost, one: "the files of \(lost) notification were already gone from the data folder",
          other: "the files of \(lost) notifications were already gone from the data folder"))
    }
    say(
      tr(
        count, one: "backed up everything to \(operands[0]), with \(count) pending request",
        other: "backed up everything to \(operands[0]), with \(count) pending requests"))
    try printIfJSON(["file": report.file, "pending": report.pendingCount])
    return .done
  }

  func restore() throws -> ExitStatus {
    let outcome: BackupReport?
    do { outcome = try run(.restore) } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at(tr("nothing was restored"))
    }
    guard let report = outcome else {
      say(tr("interrupted, and nothing was restored"))
      return .interrupted
    }
    let count = report.pendingCount
    if let made = report.date {
      let date = Zone.local.readable(made, now: SystemClock.now)
      say(
        tr(
          count, one: "restored \(operands[0]) from \(date), with \(count) pending request",
          other: "restored \(operands[0]) from \(date), with \(count) pending requests"))
    } else {
      say(
        tr(
          count, one: "restored \(operands[0]), with \(count) pending request",
          other: "restored \(operands[0]), with \(count) pending requests"))
    }
    if let kept = report.keptFolder {
      let canGoBack = Files.exists(DataFolder(path: kept).store)
      note(
        canGoBack
          ? tr("what it replaced is kept. To go back: popcue restore \(kept.shellQuoted)")
          : tr("what it replaced is kept in \(kept.shellQuoted)"))
    }
    try printIfJSON(["file": report.file, "pending": report.pendingCount, "kept": report.keptFolder])
    // The service has left to make way. With nobody logged in, it starts at the next login.
    do { _ = try client.call(Interface.status, Nothing()) } catch is NoBus {}
    return .done
  }

  /// Returns `nil` if a signal has stopped the job in time.
  private func run(_ job: BackupOrder.Job) throws -> BackupReport? {
    try require(!["", "-"].contains(operands[0]), tr("a backup is a file, so name one"))
    let signals = try Signals()
    return try withExtendedLifetime(signals) {
      try BackupOrder(job, file: operands[0]).run(interruptedBy: signals.descriptor)
    }
  }
}
