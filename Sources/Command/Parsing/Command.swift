import PopcueBasics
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
  var takesAliases: Bool = false
  /// The options that `--no-OPTION` takes away.
  var removable: [Option] = []
  /// It has flags of its own, so every word after its name is an operand.
  var readsOwnFlags: Bool = false
  var isHidden: Bool = false
  let run: @Sendable (Context) throws -> ExitStatus

  var synopsis: String { "popcue \(name)\(operands.isEmpty ? "" : " " + operands)" }
  var operandNames: [String] { operands.split(separator: " ").map(String.init) }
  var takesAnyNumberOfOperands: Bool { operands.hasSuffix("...") || operands.hasSuffix("...]") }
  /// Its first operand is the id of a request, and it acts on no other.
  var takesOneID: Bool { completions.first == .ids && !operands.hasPrefix("[ID...") }
  var allOptions: [Option] { readsOwnFlags ? [] : options + .common }
  var aliases: [Alias] { takesAliases ? Alias.all : [] }
  /// Every spelling that starts with two dashes, with what it does.
  var longSpellings: [(word: String, note: String)] {
    allOptions.map { ($0.spelling, $0.summary) } + removable.map { ("--no-" + $0.name, tr("Remove \($0.spelling)")) }
  }

  func option(spelled spelling: String) -> Option? {
    spelling.removingPrefix("--").flatMap { name in allOptions.first { $0.name == name } }
  }

  func option(removedBy spelling: String) -> Option? {
    spelling.removingPrefix("--no-").flatMap { name in removable.first { $0.name == name } }
  }

  /// What other programs call some commands. These are only suggested, so that each command has one name.
  private static let otherNames: [String: String] = [
    "delete": "cancel", "del": "cancel", "rm": "cancel", "remove": "cancel", "ls": "list", "search": "list --search",
    "find": "list --search", "complete": "done", "stop": "done", "timer": "in", "alarm": "at --alarm",
  ]

  static var listed: [Command] { all.filter { !$0.isHidden } }

  static func named(_ name: String) throws -> Command {
    if let command = all.first(where: { $0.name == name }) { return command }
    let advice =
      otherNames[name].map { " " + tr("Did you mean \($0.quoted)?") } ?? name.suggestion(from: listed.map(\.name))
      .nonEmpty
      ?? " " + tr("To show it as a popup: popcue send \(name.shortened(toBytes: 60).shellQuoted)")
    throw Failure(.invalid, tr("unknown command \(name.quoted).") + advice)
  }
}
