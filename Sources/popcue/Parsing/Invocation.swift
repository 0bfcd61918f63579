import PopcueModel
import PopcueRequests

/// A command line, taken apart.
struct Invocation {
  private static let notifySendOptions: [(names: [String], ours: String)] = [
    (["-u"], "--urgency"), (["-t", "--expire-time"], "--expire"), (["-a", "--app-name"], "--app"), (["-i"], "--icon"),
    (["-c"], "--hint string:category:TYPE"), (["-e"], "--transient"), (["-r", "--replace-id"], "--id"),
    (["-w"], "--wait"), (["-A"], "--action"),
  ]

  private(set) var command: Command
  private(set) var options: Options = Options()
  private(set) var operands: [String] = []
  /// `nil` if `--` was not given.
  private(set) var operandsBeforeDashes: Int?

  init(_ arguments: [String]) throws {
    let position = Self.commandPosition(in: arguments)
    var words = arguments
    if let position {
      command = try Command.named(words.remove(at: position))
    } else {
      command = arguments.contains("--version") ? .version : .help
      try require(
        arguments.allSatisfy { ["--version", "--help", "-h"].contains($0) },
        "\((arguments.first ?? "").quoted) needs a command to go with it. Try 'popcue help'.")
      return
    }
    try read(words)
    if options.has(.help) {
      operands = [command.name]
      command = .help
    } else {
      try checkOperandCount()
    }
  }

  /// Reads as much as it can of a line that is still being typed.
  init(unfinished words: [String], for command: Command) {
    self.command = command
    try? read(words)
  }

  /// Options may come before the command too.
  static func commandPosition(in words: [String]) -> Int? {
    var index = 0
    while index < words.count, words[index].looksLikeOption {
      let takesValue = Command.all.contains { $0.option(spelled: words[index])?.valueName != nil }
      index += takesValue ? 2 : 1
    }
    return index < words.count ? index : nil
  }

  private mutating func read(_ words: [String]) throws {
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--" {
        operandsBeforeDashes = operands.count
        operands += rest
        return
      }
      guard word.looksLikeOption else {
        operands.append(word)
        continue
      }
      let pair = word.splitOnce(at: "=")
      let spelling = pair?.head ?? word
      let attached = pair?.tail
      guard let option = Self.shortOption(spelling) ?? command.option(spelled: spelling) else {
        throw unknown(spelling)
      }
      if let valueName = option.valueName {
        guard let value = attached ?? rest.popFirst() else {
          throw Failure(.invalid, "\(spelling) needs a value: \(spelling) \(valueName)")
        }
        options.given.append((option, value))
      } else {
        try require(attached == nil, "\(spelling) takes no value")
        options.given.append((option, ""))
      }
    }
  }

  private static func shortOption(_ spelling: String) -> Option? {
    switch spelling {
    case "-h": .help
    case "-q": .quiet
    default: nil
    }
  }

  private func unknown(_ spelling: String) -> Failure {
    let owners = Command.all.filter { $0.option(spelled: spelling) != nil }.map(\.name)
    guard owners.isEmpty else {
      return Failure(
        .invalid, "\(spelling) does not go with '\(command.name)'. It goes with: \(owners.joined(separator: ", "))")
    }
    let translation = Self.notifySendOptions.first { $0.names.contains(spelling) }.map {
      " Here it is spelled \($0.ours)."
    }
    let advice =
      command.name == "run"
      ? " Put the command after '--'." : " If it is text, put '--' before it. See 'popcue help \(command.name)'."
    let nearMatch = spelling.suggestion(from: command.allOptions.map(\.spelling)).nonEmpty
    return Failure(
      .invalid,
      "unknown option \(spelling.quoted).\((command.name == "run" ? nil : translation) ?? nearMatch ?? advice)")
  }

  private func checkOperandCount() throws {
    let names = command.operandNames
    let usage = "Usage: \(command.synopsis)"
    if operands.count < names.count, case let name = names[operands.count], !name.hasPrefix("[") {
      throw Failure(.invalid, "\(name.removingSuffix("...") ?? name) is missing. \(usage)")
    }
    guard operands.count > names.count, !command.takesAnyNumberOfOperands, !command.startsWithTime else { return }
    throw Failure(
      .invalid, "\(operands[names.count].quoted) is one argument too many. Put quotes around text with spaces. \(usage)"
    )
  }
}

extension String {
  /// A dash before anything but a letter is text, as in `-33.9,151.2` or `- milk`.
  var looksLikeOption: Bool {
    utf8.first == UInt8(ascii: "-") && utf8.dropFirst().first.map { $0.isLetter || $0 == UInt8(ascii: "-") } == true
  }
}
