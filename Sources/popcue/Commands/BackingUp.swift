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
    let report = try Failure.naming("no backup was written") { try runJob("--backup") }
    if report.lostFileCount > 0 {
      warn("the files of \(report.lostFileCount.counting("notification")) were already gone from the data folder")
    }
    say("backed up everything to \(operands[0]), with \(report.pendingCount.counting("pending request"))")
    try printIfJSON(["file": report.file, "pending": report.pendingCount])
    return .done
  }

  func restore() throws -> ExitStatus {
    let report: BackupReport
    do { report = try runJob("--restore") } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at("nothing was restored")
    }
    let date = report.date.map { " from \(Zone.local.readable($0, now: SystemClock.now))" } ?? ""
    say("restored \(operands[0])\(date), with \(report.pendingCount.counting("pending request"))")
    if let kept = report.keptFolder {
      let canGoBack = Files.exists(DataFolder(path: kept).store)
      say("note: what it replaced is kept" + (canGoBack ? ". To go back: popcue restore " : " in ") + kept.shellQuoted)
    }
    try printIfJSON(["file": report.file, "pending": report.pendingCount, "kept": report.keptFolder])
    // The service has left to make way. With nobody logged in, it starts at the next login.
    do { _ = try client.call(Interface.status, Nothing()) } catch is NoBus {}
    return .done
  }

  private func runJob(_ flag: String) throws -> BackupReport {
    try require(!["", "-"].contains(operands[0]), "a backup is a file, so name one")
    guard let program = Environment.companion(named: "popcued") else {
      throw Failure(.unavailable, "popcued is neither beside this program nor on PATH")
    }
    var launch = Launch([program, flag, Files.absolute(operands[0])])
    launch.isDetached = false
    let reading: OpenFile
    let job: ChildProcess
    do {
      let pipe = try OpenFile.pipe()
      launch.streams = [-1, pipe.writing.descriptor, 2]
      job = try withExtendedLifetime(pipe) { try launch.start() }
      reading = pipe.reading
    }
    let output = try reading.readAll(limit: Limits.bodyBytes)
    let status = job.wait().status
    guard let report = try? BackupReport(cbor: output) else {
      throw Failure(.unavailable, "\(program.quoted) stopped with status \(status)")
    }
    if let refusal = report.refusal { throw refusal.failure }
    return report
  }
}
