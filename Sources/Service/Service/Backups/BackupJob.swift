internal import PopcueBasics
internal import PopcueSystem
internal import PopcueWire

/// What `popcued` does for `popcue backup` and `popcue restore`, since the command has no SQLite of its own.
package enum BackupJob: String {
  case backup = "--backup"
  case restore = "--restore"

  /// Prints a ``BackupReport`` in CBOR, also of a failure.
  package func run(on path: String) throws {
    // This holds signals back. The command gets them too, and passes the word on.
    _ = try Signals()
    var report = BackupReport()
    do { report = try self == .backup ? Backup.write(to: path) : Restore.run(from: path) } catch {
      report.refusal = .with { $0.failure = Failure(error) }
    }
    try writeAll(report.cbor, to: 1, name: "standard output")
  }

  /// The command closes the job's input when it is interrupted or killed. The job then leaves no draft behind.
  static func stopIfAsked() throws {
    guard awaitReadiness(reading: [0], timeout: .zero).isEmpty else {
      throw Failure(.unavailable, tr("it was interrupted"))
    }
  }
}
