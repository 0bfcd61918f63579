import PopcueBasics
import PopcueRequests

// `help`.
extension Context {
  static let tagline: String = tr("desktop notifications that fire, and answer, after you have moved on")
  static let examples: [String] = [
    "popcue in 4m Tea", "popcue at 'tomorrow 9am' Dentist --snooze 10m",
    "popcue every 'mon-fri 9:30' Stand-up --open Join=https://meet.example/x",
    "popcue ask 'Back up now?' --timeout 60s && backup", "popcue run --log -- make",
  ]

  func help() throws -> ExitStatus {
    let sections =
      try options.has(.manual)
      ? [manualPage] : operands.first.map { Self.help(for: try Command.named($0)) } ?? Self.overview
    try Output.print(sections.filter { !$0.isEmpty }.joined(separator: "\n\n"))
    return .done
  }

  private static var overview: [String] {
    let commands = Command.listed.map {
      (label: $0.name == "apps" ? "apps [VERB APP...]" : "\($0.name) \($0.operands)", text: $0.summary)
    }
    return [
      "popcue: \(tagline)", section(tr("Examples:"), examples), section(tr("Commands:"), columns(commands)),
      section(tr("Exit status:"), columns(ExitStatus.meanings.map { ("\($0.status.rawValue)", $0.text) })),
      tr("Options may come anywhere, and '--' ends them. 'popcue help COMMAND' lists them."),
    ]
  }

  private static func help(for command: Command) -> [String] {
    [
      "popcue \(command.name): \(command.summary)", section(tr("Examples:"), command.examples),
      section(tr("Usage:"), [command.synopsis + (command.readsOwnFlags ? "" : " [OPTIONS]")]),
      command.details.wrapped(to: width).joined(separator: "\n"),
      section(tr("Options:"), columns(command.allOptions.map { ($0.synopsis, $0.summary) })),
      section(tr("As in notify-send:"), columns(command.aliases.map { ($0.synopsis, $0.summary) })),
    ]
  }

  private static var width: Int { max(60, min(Output.width ?? 100, 100)) }

  private static func section(_ title: String, _ lines: [String]) -> String {
    lines.isEmpty ? "" : ([title.styled(.bold)] + lines.map { "  " + $0 }).joined(separator: "\n")
  }

  private static func columns(_ rows: [(label: String, text: String)]) -> [String] {
    let indent = rows.reduce(0) { max($0, $1.label.count) } + 2
    return rows.flatMap { label, text in
      text.wrapped(to: width - indent - 2).enumerated().map { ($0 == 0 ? label : "").padded(to: indent) + $1 }
    }
  }
}
