import PopcueBasics
import PopcueModel
import PopcueRequests

extension Context {
  /// `popcue.1`, in roff.
  var manualPage: String {
    let shared: [Option] = .posting + .common
    let commands = Command.listed.flatMap { command in
      let own = command.options.filter { !shared.contains($0) }
      return [".SS \"\(command.synopsis.roff)\"", command.summary.roff + ".", command.details.roff]
        + Self.example(command.examples)
        + own.flatMap { Self.item($0.synopsis, $0.summary) }
    }
    let variables = [
      ("TZ", tr("Pins the zone of calendar rules.")), ("NO_COLOR", tr("Turns colour off.")),
      ("XDG_DATA_HOME", tr("Popcue keeps its data in the folder popcue here.")),
    ]
    let aboutOptions = tr(
      "Options may come anywhere, and -- ends them. These go with the commands that make a notification.")
    let optionItems =
      shared.flatMap { Self.item($0.synopsis, $0.summary) } + Alias.all.flatMap { Self.item($0.synopsis, $0.summary) }
    let sections: KeyValuePairs<String, [String]> = [
      tr("NAME"): ["popcue \\- \(Self.tagline.roff)"], tr("SYNOPSIS"): [".B popcue", ".I COMMAND", ".RI [ OPTIONS ]"],
      tr("EXAMPLES"): Array(Self.example(Self.examples).dropFirst()), tr("COMMANDS"): commands,
      tr("OPTIONS"): [aboutOptions.roff] + optionItems,
      tr("EXIT STATUS"): ExitStatus.meanings.flatMap { Self.item("\($0.status.rawValue)", $0.text) },
      tr("ENVIRONMENT"): variables.flatMap(Self.item), tr("SEE ALSO"): [".BR popcued (1),", ".BR popcue\\-window (1)"],
    ]
    let volume = tr("User Commands")
    let lines =
      [".TH POPCUE 1 \"\" \"Popcue \(popcueVersion)\" \"\(volume.roff)\""]
      + sections.flatMap { [".SH \($0.key)"] + $0.value }
    return lines.filter { !$0.isEmpty }.joined(separator: "\n")
  }

  private static func item(_ term: String, _ text: String) -> [String] {
    [".TP", ".B \(term.roff)", text.roff]
  }

  private static func example(_ lines: [String]) -> [String] {
    [".PP", ".RS 4", ".nf"] + lines.map { $0.roff.pieces(separatedBy: "\n").joined() } + [".fi", ".RE"]
  }
}

extension String {
  fileprivate var roff: String {
    replacingScalars { ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "~": "\\(ti"][$0] }
  }
}
