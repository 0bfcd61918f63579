internal import CPopcueSystem
internal import Glibc
internal import PopcueBasics

/// A program to start.
package struct Launch: Sendable {
  /// The program's path, then its arguments.
  package var command: [String]
  /// The command as bytes, for arguments that are not UTF-8.
  package var arguments: [[UInt8]]?
  /// `nil` passes on this process's variables untouched.
  package var environment: [String: String]? = Environment.all
  package var folder: String? = "/"
  /// Standard input, output and error. -1 is `/dev/null`.
  package var streams: [Int32] = [-1, -1, -1]
  /// It gets a session of its own and inherits nothing, so that it outlives this process and holds up no pipe.
  package var isDetached: Bool = true
  /// The reading end of a pipe. When the other end closes, the program is killed with all that it has started.
  package var lifeline: Int32?

  package init(_ command: [String]) {
    self.command = command
  }

  /// The command that opens a URL or a file in the user's chosen app.
  package static func opener(of target: String) -> [String] {
    Environment.program(named: "xdg-open") == nil ? ["gio", "open", target] : ["xdg-open", target]
  }

  package func start() throws -> ChildProcess {
    guard let name = command.first, let path = Environment.program(named: name) else {
      let program = command.first ?? ""
      throw Failure(
        .unavailable,
        Files.exists(program)
          ? tr("cannot run \(program.quoted): not executable") : tr("cannot run \(program.quoted): no such program"))
    }
    let arguments = (arguments ?? command.map { Array($0.utf8) }).map {
      strdup($0.map(CChar.init(truncatingIfNeeded:)) + [0])
    }
    let variables = environment?.map { strdup("\($0)=\($1)") } ?? Environment.entries.map { strdup($0) }
    defer { for string in arguments + variables { free(string) } }
    var id: pid_t = 0
    let program = Files.absolute(path)
    let error =
      if let lifeline {
        popcue_spawn_supervised(&id, program, arguments + [nil], variables + [nil], folder, streams + [lifeline])
      } else {
        popcue_spawn(&id, program, arguments + [nil], variables + [nil], folder, streams, isDetached ? 1 : 0)
      }
    guard error == 0 else { throw Failure(.unavailable, tr("cannot run \(name.quoted): \(errorText(error))")) }
    return ChildProcess(id: id)
  }
}

package struct ChildProcess: Sendable {
  package enum Ending: Equatable, Sendable {
    case exited(Int32)
    case killed(signal: Int32)
    /// The host program reaps its own children.
    case unknown

    package init(waitStatus status: Int32) {
      self = status & 0x7F == 0 ? .exited(status >> 8 & 0xFF) : .killed(signal: status & 0x7F)
    }

    /// As a shell reports it.
    package var status: Int32 {
      switch self {
      case .exited(let status): status
      case .killed(let signal): 128 + signal
      case .unknown: 0
      }
    }
  }

  package let id: Int32

  package func wait() -> Ending {
    var status: Int32 = 0
    guard (try? systemCall(tr("cannot wait")) { waitpid(id, &status, 0) }) != nil else { return .unknown }
    return Ending(waitStatus: status)
  }

  /// Waits on a thread of its own, which needs no signal handler and leaves no zombie.
  package func whenEnded(_ handler: @escaping @Sendable (Ending) -> Void = { _ in }) {
    startThread { handler(wait()) }
  }
}
