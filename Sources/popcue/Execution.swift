import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem

struct ExitStatus: RawRepresentable, Equatable {
  static let done: ExitStatus = .init(rawValue: 0)
  static let no: ExitStatus = .init(rawValue: 1)
  static let badInput: ExitStatus = .init(rawValue: 2)
  static let dismissed: ExitStatus = .init(rawValue: 3)
  static let timedOut: ExitStatus = .init(rawValue: 4)
  static let notDelivered: ExitStatus = .init(rawValue: 5)
  static let unknownID: ExitStatus = .init(rawValue: 6)
  static let interrupted: ExitStatus = .init(rawValue: 130)

  static let meanings: [(status: ExitStatus, text: String)] = [
    (.done, "Done, or yes"), (.no, "No"), (.badInput, "Bad usage or input"),
    (.dismissed, "Dismissed, cancelled or replaced"), (.timedOut, "Timed out or expired"),
    (.notDelivered, "Could not store or deliver"), (.unknownID, "Unknown id"), (.interrupted, "Interrupted"),
  ]

  let rawValue: Int32
}

extension Failure {
  var exitStatus: ExitStatus {
    switch code {
    case .invalid, .overLimit, .neverFires, .noContent, .badFile: .badInput
    case .notAllowed, .storage, .unavailable: .notDelivered
    case .unknownID: .unknownID
    }
  }
}

/// One run of a command: what was typed, and the means to act on it.
struct Context {
  let options: Options
  let operands: [String]
  /// `nil` if `--` was not given. The operands after it are meant as they stand.
  var operandsBeforeDashes: Int?
  let client: Client = Client()

  var app: String { options[.app] ?? Key.defaultApp }
  var wantsJSON: Bool { options.has(.json) }

  /// A line for the person at the terminal, which scripts can turn off.
  func say(_ line: @autoclosure () -> String) {
    if !options.has(.quiet) { printError(line().terminalSafe) }
  }

  func warn(_ text: String) {
    say("warning: " + text)
  }

  /// For a command that otherwise prints nothing.
  func printIfJSON(_ fields: OptionalFields) throws {
    if wantsJSON { try Output.print(json: .object(fields)) }
  }
}

func execute(_ arguments: [String]) -> ExitStatus {
  do {
    let invocation = try Invocation(arguments)
    let context = Context(
      options: invocation.options, operands: invocation.operands,
      operandsBeforeDashes: invocation.operandsBeforeDashes)
    return try invocation.command.run(context)
  } catch {
    return complain(Failure(error))
  }
}

@discardableResult
func complain(_ failure: Failure) -> ExitStatus {
  printError("popcue: ".styled(.fault, on: .error) + failure.description.terminalSafe)
  return failure.exitStatus
}
