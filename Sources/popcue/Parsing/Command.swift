import PopcueModel
import PopcueRequests

/// An entry in the table that drives parsing, help, the manual page and completions.
struct Command: Sendable {
  let name: String
  /// As in a usage line: `ID [TEXT]`, `ID...`.
  var operands: String = ""
  let summary: String
  var examples: [String] = []
  var details: String = ""
  var options: [Option] = []
  /// For each operand in turn. The last also serves for any that follow.
  var completions: [Completion] = []
  /// Its time may take several operands, so it counts them itself.
  var startsWithTime: Bool = false
  var isHidden: Bool = false
  let run: @Sendable (Context) throws -> ExitStatus

  var synopsis: String { "popcue \(name)\(operands.isEmpty ? "" : " " + operands)" }
  var operandNames: [String] { operands.split(separator: " ").map(String.init) }
  var takesAnyNumberOfOperands: Bool { operands.hasSuffix("...") || operands.hasSuffix("...]") }
  var allOptions: [Option] { options + .common }

  func option(spelled spelling: String) -> Option? {
    spelling.removingPrefix("--").flatMap { name in allOptions.first { $0.name == name } }
  }

  static var listed: [Command] { all.filter { !$0.isHidden } }

  static func named(_ name: String) throws -> Command {
    if let command = all.first(where: { $0.name == name }) { return command }
    let advice =
      name.suggestion(from: listed.map(\.name)).nonEmpty
      ?? " To show it as a popup: popcue send \(name.shortened(toBytes: 60).shellQuoted)"
    throw Failure(.invalid, "unknown command \(name.quoted).\(advice)")
  }
}
