import PopcueBasics
import PopcueRequests

/// An entry in the table that drives parsing, help, the manual page and completions.
struct Command: Sendable {
  typealias Words = @Sendable () -> String

  let name: String
  /// As in a usage line: `ID [TEXT]`, `ID...`.
  let operands: String
  let examples: [String]
  let options: [Option]
  /// For each operand in turn. The last also serves for any that follow.
  let completions: [Completion]
  /// Its time may take several operands, so it counts them itself.
  let startsWithTime: Bool
  let takesAliases: Bool
  /// The options that `--no-OPTION` takes away.
  let removable: [Option]
  /// It has flags of its own, so every word after its name is an operand.
  let readsOwnFlags: Bool
  let isHidden: Bool
  let run: @Sendable (Context) throws -> ExitStatus
  /// Every command builds the whole table as it starts, so help is translated only when it is asked for.
  private let help: (summary: Words, details: Words)

  init(
    name: String, operands: String = "", summary: @autoclosure @escaping Words, examples: [String] = [],
    details: @autoclosure @escaping Words = "", options: [Option] = [], completions: [Completion] = [],
    startsWithTime: Bool = false, takesAliases: Bool = false, removable: [Option] = [], readsOwnFlags: Bool = false,
    isHidden: Bool = false, run: @escaping @Sendable (Context) throws -> ExitStatus
  ) {
    self.name = name
    self.operands = operands
    self.examples = examples
    self.options = options
    self.completions = completions
    self.startsWithTime = startsWithTime
    self.takesAliases = takesAliases
    self.removable = removable
    self.readsOwnFlags = readsOwnFlags
    self.isHidden = isHidden
    self.run = run
    help = (summary, details)
  }

  var summary: String { help.summary() }
  var details: String { help.details() }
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
