internal import PopcueBasics
internal import PopcueSystem
internal import PopcueWire

/// What `popcued` does for `popcue backup` and `popcue restore`, since the command has no SQLite of its own.
package enum BackupJob: String {
  case backup = "--backup"
  case restore = "--restore"

  /// Runs the job, and prints a ``BackupReport`` in CBOR whether it succeeds or fails.
  package func run(on path: String) throws {
    // This blocks the signals that would end the job. The command gets them too, and then closes the job's input.
    _ = try Signals()
    var report = BackupReport()
    do { report = try self == .backup ? Backup.write(to: path) : Restore.run(from: path) } catch {
      report.refusal = .with { $0.failure = Failure(error) }
    }
    try writeAll(report.cbor, to: 1, name: tr("standard output"))
  }

  /// Throws if the job's input has closed, as it does when the command is interrupted or killed. Stopping this way
  /// leaves no draft behind.
  static func stopIfAsked() throws {
    guard awaitReadiness(reading: [0], timeout: .zero).isEmpty else {
      throw Failure(.unavailable, tr("it was interrupted"))
    }
  }
}
