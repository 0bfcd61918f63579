import PopcueBasics
import PopcueRequests

@testable import popcue

/// The commands, options and exit statuses, from the table that also drives `popcue help`.
enum CommandParts {
  /// Options that many commands share. Each group stands once, under a heading of the page of options.
  private static let groups: [(name: String, heading: String, options: [Option])] = [
    ("naming", "Naming", [.id, .app]),
    ("content", "Content", [Option].content.filter { $0 != .id && $0 != .app }),
    ("buttons", "Buttons", .buttons),
    ("responses", "Responses", [Option].responses.without(.buttons)),
    ("delivery", "Delivery", [Option].posting.without(.content + .responses)),
    ("bounds", "Bounds", .bounds),
    ("reminders", "What a reminder has by default", [Option].reminding.without(.posting)),
  ]

  static var all: [String: Generator.Part] {
    var parts: [String: Generator.Part] = [
      "common options": { _ in table(of: .common) },
      "exit statuses": { _ in
        Table.text(["Status", "Meaning"], ExitStatus.meanings.map { ["\($0.status.rawValue)", $0.text] })
      },
      "flags of notify-send": { _ in
        Table.text(["Flag", "Meaning"], Alias.all.map { [$0.synopsis.code, $0.summary.helpAsMarkdown] })
      },
    ]
    for group in groups { parts["options for \(group.name)"] = { _ in table(of: group.options) } }
    for command in Command.listed { parts["command \(command.name)"] = { _ in entry(for: command) } }
    return parts
  }

  private static func table(of options: [Option]) -> String {
    Table.text(["Option", "Meaning"], options.map { [$0.synopsis.code, $0.summary.helpAsMarkdown] })
  }

  private static func entry(for command: Command) -> String {
    let shared = groups.filter { $0.options.allSatisfy(command.options.contains) }
    let own = command.options.without(shared.flatMap(\.options))
    let links = shared.map { "[\($0.name)](options.md#\($0.heading.anchor))" }
    return [
      "### \(command.name)",
      "\(command.synopsis.code): \(command.summary.helpAsMarkdown).".paragraph,
      (["```sh"] + command.examples + ["```"]).joined(separator: "\n"),
      command.details.helpAsMarkdown.paragraph,
      own.isEmpty ? "" : table(of: own),
      links.isEmpty ? "" : "\(command.name.code) takes the options for \(links.inWords).".paragraph,
    ].filter { !$0.isEmpty }.joined(separator: "\n\n")
  }
}

extension [Option] {
  fileprivate func without(_ others: [Option]) -> [Option] { filter { !others.contains($0) } }
}
