internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// What `popcued` does for `popcue backup` and `popcue restore`, since the command has no SQLite of its own.
package enum BackupJob: String {
  case backup = "--backup"
  case restore = "--restore"

  /// Prints a ``BackupReport`` in CBOR, also of a failure.
  package func run(on path: String) throws {
    var report = BackupReport()
    do { report = try self == .backup ? Backup.write(to: path) : Restore.run(from: path) } catch {
      report.refusal = .with { $0.failure = Failure(error) }
    }
    try writeAll(report.cbor, to: 1, name: "standard output")
  }
}
