import Glibc
import PopcueBasics
import PopcueSystem

/// What a finished shell line left behind.
package struct Outcome: Sendable, CustomStringConvertible {
  package var status: Int32
  package var output: String
  package var errors: String

  package var lines: [String] { output.split(separator: "\n").map(String.init) }
  package var json: Value { get throws { try Value(json: output.utf8) } }
  package var description: String { "status \(status), output: \(output), errors: \(errors)" }
}

/// A shell line that runs in a process group of its own, which ends with this object.
package final class Job {
  private let script: String
  private let child: ChildProcess
  private let files: [OpenFile]
  private let endings: Mailbox<ChildProcess.Ending>
  private var ending: ChildProcess.Ending?

  package init(_ script: String, environment: [String: String], folder: String, input: OpenFile? = nil) throws {
    self.script = script
    files = try [.inMemory(), .inMemory()]
    endings = try Mailbox()
    var launch = Launch(["/bin/bash", "-c", script])
    launch.environment = environment
    launch.folder = folder
    launch.streams = [input?.descriptor ?? -1] + files.map(\.descriptor)
    child = try launch.start()
    child.whenEnded(endings.post)
  }

  deinit {
    guard isRunning else { return }
    kill(-child.id, SIGTERM)
    if (try? finish(within: .seconds(10))) == nil { kill(-child.id, SIGKILL) }
  }

  package var id: Int32 { child.id }
  package var output: String { text(of: files[0]) }
  package var errors: String { text(of: files[1]) }

  package var isRunning: Bool {
    ending = ending ?? endings.takeAll().first
    return ending == nil
  }

  package func signal(_ number: Int32) {
    if isRunning { kill(child.id, number) }
  }

  @discardableResult
  package func finish(within patience: Span = .seconds(60)) throws -> Outcome {
    if isRunning { awaitReadiness(reading: [endings.descriptor], timeout: patience) }
    guard !isRunning, let ending else { throw Unmet("\(script) is still running. It said: \(output) \(errors)") }
    return Outcome(status: ending.status, output: output, errors: errors)
  }

  /// Waits until the job has printed this line.
  package func expect(_ line: String) throws {
    try eventually("the line '\(line)' among: \(output) \(errors)") { output.pieces(separatedBy: "\n").contains(line) }
  }

  private func text(of file: OpenFile) -> String {
    String(decoding: (try? file.readAll(limit: 1 << 30, from: 0)) ?? [], as: UTF8.self).trimmed
  }
}

/// Something that a test relies on did not happen.
package struct Unmet: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description
  }
}

/// Polls until `find` has a result. The patience only bounds a failing test.
@discardableResult
package func eventually<T>(
  _ what: @autoclosure () -> String, within patience: Span = .seconds(30), find: () throws -> T?
) throws -> T {
  let deadline = SystemClock.uptime + patience
  var pause = Span.milliseconds(1)
  while SystemClock.uptime < deadline {
    if let found = try find() { return found }
    SystemClock.pause(pause)
    pause = min(pause * 2, .milliseconds(50))
  }
  throw Unmet("gave up waiting for \(what())")
}

package func eventually(
  _ what: @autoclosure () -> String, within patience: Span = .seconds(30), _ holds: () throws -> Bool
) throws {
  try eventually(what(), within: patience, find: { try holds() ? () : nil })
}
