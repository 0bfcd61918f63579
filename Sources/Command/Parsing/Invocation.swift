import PopcueBasics
import PopcueRequests

/// A command line, taken apart.
struct Invocation {
  /// Those of notify-send's flags that are no ``Alias``.
  private static let notifySendOptions: [(names: [String], ours: String)] = [
    (["-r", "--replace-id"], "--id"), (["-w"], "--wait"), (["-A"], "--action"),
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
        tr("\((arguments.first ?? "").quoted) needs a command to go with it. Try 'popcue help'."))
      return
    }
    guard !command.readsOwnFlags else {
      operands = words
      return
    }
    try read(words)
    guard options.has(.help) else {
      try checkOperandCount()
      return
    }
    // In `popcue run df -h`, help would pass for the success of a command that never ran.
    try require(
      command.name != "run" || operands.isEmpty || position ?? 0 > 0,
      tr(
        """
        it is unclear whether help is asked of popcue or of \((operands.first ?? "").quoted). Put the command after \
        '--'.
        """
      )
    )
    operands = [command.name]
    command = .help
  }

  /// The words that follow a command's name.
  init(_ words: [String], for command: Command) throws {
    self.command = command
    try read(words)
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
      let alias = Alias.spelled(words[index], before: words.dropFirst(index + 1).first)
      let takesValue =
        alias?.valueName != nil || Command.all.contains { $0.option(spelled: words[index])?.valueName != nil }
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
      try read(pair?.head ?? word, attached: pair?.tail, from: &rest)
    }
  }

  private mutating func read(_ spelling: String, attached: String?, from rest: inout ArraySlice<String>) throws {
    if let option = command.option(removedBy: spelling) {
      let isRepeatable = option.isRepeatable
      try require(attached == nil || isRepeatable, tr("\(spelling) takes no value"))
      // Once the id has been given, a further word can only be a value.
      let takesNext = isRepeatable && !operands.isEmpty && rest.first?.looksLikeOption == false
      return options.removed.append((option, attached ?? (takesNext ? rest.popFirst() : nil)))
    }
    let alias = Alias.spelled(spelling, before: attached ?? rest.first)
    guard alias == nil || command.takesAliases,
      let option = alias?.option ?? Self.shortOption(spelling) ?? command.option(spelled: spelling)
    else { throw unknown(spelling) }
    guard let valueName = alias?.valueName ?? option.valueName else {
      try require(attached == nil, tr("\(spelling) takes no value"))
      return options.given.append((option, ""))
    }
    let value = try (attached ?? rest.popFirst()).required(tr("\(spelling) needs a value: \(spelling) \(valueName)"))
    if let value = alias.map({ $0.translate(value) }) ?? value { options.given.append((option, value)) }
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
        .invalid, tr("\(spelling) does not go with '\(command.name)'. It goes with: \(owners.joined(separator: ", "))"))
    }
    let alias = Alias.all.first { $0.spellings.contains(spelling) && command.options.contains($0.option) }
    let ours = alias?.option.spelling ?? Self.notifySendOptions.first { $0.names.contains(spelling) }?.ours
    let respelling = command.name == "run" ? nil : ours.map { " " + tr("Here it is spelled \($0).") }
    let nearMatch = spelling.suggestion(from: command.longSpellings.map(\.word)).nonEmpty
    let fallback =
      command.name == "run"
      ? tr("Put the command after '--'.") : tr("If it is text, put '--' before it. See 'popcue help \(command.name)'.")
    let advice: String = respelling ?? nearMatch ?? " " + fallback
    return Failure(.invalid, tr("unknown option \(spelling.quoted).") + advice)
  }

  private func checkOperandCount() throws {
    let names = command.operandNames
    var usage: String { tr("Usage: \(command.synopsis)") }
    if operands.count < names.count, case let name = names[operands.count], !name.hasPrefix("[") {
      throw Failure(.invalid, tr("\(name.removingSuffix("...") ?? name) is missing. \(usage)"))
    }
    guard operands.count > names.count, !command.takesAnyNumberOfOperands, !command.startsWithTime else { return }
    // An address may be a secret, so it is not quoted.
    let extra = operands[names.count].contains("://") ? tr("the address") : operands[names.count].quoted
    throw Failure(
      .invalid,
      tr("\(extra) is one argument too many. Put quotes around text with spaces. \(usage)")
    )
  }
}

extension String {
  /// A dash before anything but a letter is text, as in `-33.9,151.2` or `- milk`.
  var looksLikeOption: Bool {
    utf8.first == UInt8(ascii: "-") && utf8.dropFirst().first.map { $0.isLetter || $0 == UInt8(ascii: "-") } == true
  }
}
