import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTime
import PopcueWire

// `backup` and `restore`.
extension Context {
  func backUp() throws -> ExitStatus {
    guard let report = try Failure.naming(tr("no backup was written"), { try runJob("--backup") }) else {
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
    do { outcome = try runJob("--restore") } catch let failure as Failure where failure.exitStatus == .badInput {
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

  /// Has a `popcued` of its own do the job, which therefore needs neither a bus nor a service that can start. Returns
  /// `nil` if a signal has stopped the job in time.
  private func runJob(_ flag: String) throws -> BackupReport? {
    try require(!["", "-"].contains(operands[0]), tr("a backup is a file, so name one"))
    try require(!operands[0].unicodeScalars.contains("\u{FFFD}"), tr("the file's name is not UTF-8"))
    guard let program = Environment.companion(named: "popcued") else {
      throw Failure(.unavailable, tr("popcued is neither beside this program nor on PATH"))
    }
    var launch = Launch([program, flag, Files.absolute(operands[0])])
    launch.isDetached = false
    let signals = try Signals()
    var (job, input, output) = try start(launch)
    let isInterrupted =
      awaitReadiness(reading: [output.descriptor, signals.descriptor], timeout: nil) == [signals.descriptor]
    if isInterrupted { input = nil }
    let bytes = try withExtendedLifetime(input) { try output.readAll(limit: Limits.bodyBytes) }
    let status = job.wait().status
    guard let report = try? BackupReport(cbor: bytes) else {
      throw Failure(.unavailable, tr("\(program.quoted) stopped with status \(status)"))
    }
    guard let refusal = report.refusal else { return report }
    guard isInterrupted else { throw refusal.failure }
    return nil
  }

  private func start(_ given: Launch) throws -> (ChildProcess, input: OpenFile?, output: OpenFile) {
    let (input, output) = (try OpenFile.pipe(), try OpenFile.pipe())
    var launch = given
    launch.streams = [input.reading.descriptor, output.writing.descriptor, 2]
    return (try withExtendedLifetime((input, output)) { try launch.start() }, input.writing, output.reading)
  }
}
