internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem
package import PopcueWire

/// A backup or a restore. A `popcued` of its own does the job, which therefore needs neither a bus nor a service that
/// can start.
package struct BackupOrder: Sendable {
  /// The raw value is the flag that `popcued` takes.
  package enum Job: String, Sendable {
    case backUp = "--backup"
    case restore = "--restore"
  }

  private let job: Job
  private let file: String

  package init(_ job: Job, file: String) {
    self.job = job
    self.file = file
  }

  /// Blocks until the job has ended. Returns `nil` if `interrupter` has become readable in time to stop it.
  package func run(interruptedBy interrupter: Int32? = nil) throws -> BackupReport? {
    try require(!file.unicodeScalars.contains("\u{FFFD}"), tr("the file's name is not UTF-8"))
    guard let program = Environment.companion(named: "popcued") else {
      throw Failure(.unavailable, tr("popcued is neither beside this program nor on PATH"))
    }
    var launch = Launch([program, job.rawValue, Files.absolute(file)])
    launch.isDetached = false
    var (process, input, output) = try start(launch)
    let isInterrupted =
      interrupter.map { awaitReadiness(reading: [output.descriptor, $0], timeout: nil) == [$0] } ?? false
    if isInterrupted { input = nil }
    let bytes = try withExtendedLifetime(input) { try output.readAll(limit: Limits.bodyBytes) }
    let status = process.wait().status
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
