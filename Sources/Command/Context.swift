import PopcueBasics
import PopcueClient
import PopcueExtensions
import PopcueModel
import PopcueRequests
import PopcueSystem

/// One run of a command: what was typed, and the means to act on it.
struct Context {
  var options: Options
  var operands: [String]
  /// `nil` if `--` was not given. The operands after it are meant as they stand.
  var operandsBeforeDashes: Int?
  let client: Client = Client()

  /// The app that this process speaks for, if an extension has started it.
  static var extensionsApp: AppID? {
    Environment[ExtensionProcess.nameVariable] == nil
      ? nil : Environment[ExtensionProcess.appVariable].map { AppID($0) }
  }

  var app: AppID { options.app ?? Self.extensionsApp ?? Key.defaultApp }
  /// The first operand, for a command that takes a request's id there.
  var requestID: RequestID? { operands.first.map { RequestID($0) } }
  var wantsJSON: Bool { options.has(.json) }
  /// Whether the output has to be the same in every locale.
  var printsForPrograms: Bool { wantsJSON || options.has(.format) }

  /// A line for the person at the terminal, which scripts can turn off.
  func say(_ line: @autoclosure () -> String) {
    if !options.has(.quiet) { printError(line().terminalSafe) }
  }

  func warn(_ text: String) {
    say(text.asWarning)
  }

  func note(_ text: String) {
    say(text.asNote)
  }

  /// For a command that otherwise prints nothing.
  func printIfJSON(_ fields: OptionalFields) throws {
    if wantsJSON { try Output.print(json: .object(fields)) }
  }
}

extension Options {
  /// The app that `--app` names.
  var app: AppID? { self[.app].map { AppID($0) } }

  /// The list that `--list` names.
  var listName: String? { get throws { try value(.list, String.init(listName:)) } }
}

extension String {
  var asNote: String { tr("note: \(self)") }
  var asWarning: String { tr("warning: \(self)") }
}
