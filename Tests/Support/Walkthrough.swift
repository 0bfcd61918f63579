import PopcueBasics
import PopcueSystem

/// Does what a page of the guide tells its reader to do, from top to bottom.
///
/// A block whose first line is `# ~/PATH` is saved as that file. An `sh` block has to succeed. In a `console` block,
/// each command runs on a terminal, and has to print what the page shows.
package struct Walkthrough {
  private let box: Sandbox
  private let replacements: [String: String]

  /// `replacements` gives the test's own words for those of the page that are only examples, such as a server's
  /// address.
  package init(in box: Sandbox, replacing replacements: [String: String] = [:]) {
    self.box = box
    self.replacements = replacements.merging(["/home/you": box.home]) { own, _ in own }
  }

  package func follow(_ page: String) throws {
    var commandCount = 0
    for block in Checkout.blocks(in: page) {
      let code = replacements.reduce(block.code) { $0.replacing($1.key, with: $1.value) }
      if let path = code.pieces(separatedBy: "\n")[0].removingPrefix("# ~/") {
        try box.write(code, to: path)
      } else if block.language == "sh" {
        try run("set -eo pipefail\n" + code, pressing: nil)
        commandCount += 1
      } else if block.language == "console" {
        for exchange in ("\n" + code).split(separator: "\n$ ") { try compare(String(exchange)) }
        commandCount += 1
      }
    }
    guard commandCount > 0 else { throw Unmet("\(page) has no shell example") }
  }

  /// `exchange` is a command, and on the next lines its output. The reader presses Enter at any question.
  private func compare(_ exchange: String) throws {
    let (command, shown) = exchange.splitOnce(at: "\n") ?? (exchange, "")
    let keys = shown.contains("[1]") ? "echo" : "true"
    let typed = "stty cols 120; " + command
    let onTerminal = "\(keys) | NO_COLOR=1 SHELL=/bin/bash script -qec \(typed.shellQuoted) /dev/null"
    let expected = Self.comparableLines(of: shown)
    // A terminal shows the Enter after a question, but the one that was typed ahead here comes before it.
    let output = try run(onTerminal, pressing: expected.first).replacing("[1] ", with: "[1]\n")
    guard Self.comparableLines(of: output) == expected else {
      throw Unmet("\(command)\nThe page shows:\n\(shown)\nThe command printed:\n\(output)")
    }
  }

  /// Meanwhile the reader presses the button that has this id, or else the first button of a question.
  @discardableResult
  private func run(_ script: String, pressing id: String?) throws -> String {
    let server = try (box as? Session)?.server
    var seenCount = server?.shownCount ?? 0
    let job = try box.start(script)
    try eventually("\(script) to end: \(job.output) \(job.errors)", within: .minutes(10)) {
      for popup in server?.shown.dropFirst(seenCount) ?? [] {
        seenCount += 1
        let buttons = popup.buttons.filter { $0.id != "default" }
        let button =
          buttons.first { $0.id == id } ?? buttons.first { popup.summary.hasSuffix("?") || $0.label == "Allow" }
        if let button { server?.click(button.id, on: popup) }
      }
      return !job.isRunning
    }
    let outcome = try job.finish()
    guard outcome.status == 0 else { throw Unmet("\(script): \(outcome)") }
    return outcome.output
  }

  /// Leaves out what differs from run to run: the random end of an id, the minutes that the test has taken, the
  /// name of the machine's zone, and the note that a sandbox cannot be woken from sleep.
  private static func comparableLines(of text: String) -> [String] {
    text.pieces(separatedBy: "\n").map(\.trimmed).filter { !$0.isEmpty && !$0.contains("cannot be woken") }.map {
      line in
      line.replacing(/-(?:[a-z0-9]{4}|[a-z0-9]{8})(?= |$)/, with: "-ID").replacing(/\b10:[0-2]\d\b/, with: "10:MM")
        .replacing(/in \d+ min/, with: "in N min").replacing(/\S+ \(in\b/, with: "ZONE (in")
    }
  }
}
