internal import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
internal import PopcueSystem
internal import PopcueTime

extension Request {
  /// Applies every option that is about content or responses.
  package mutating func apply(_ options: Options) throws {
    guard !options.given.isEmpty else { return }
    try applyToContentAndButtons(options)
    try applyToAnswers(options)
  }

  mutating func applyToContentAndButtons(_ options: Options) throws {
    key.id = try options.value(.id) { try $0.nonEmpty.required("it is empty") } ?? key.id
    key.app = options[.app] ?? key.app
    try content.apply(options)
    try actions.add(options)
    schedule.lateLimit = try options.span(.late) ?? schedule.lateLimit
    schedule.nag = try options.span(.nag) ?? schedule.nag
    try options.limit([.before], to: Limits.warnings, "early warnings")
    if options.has(.before) {
      schedule.warnings = try Set(options.values(.before, CalendarSpan.init(spelling:))).sorted(by: >)
    }
  }

  /// Applies the options that name a button, once all the buttons are there.
  mutating func applyToAnswers(_ options: Options) throws {
    try actions.decorate(options)
    let answers = actions.map(\.id) + ["default", "dismiss"]
    for (answer, command) in try options.pairs(.on) {
      try require(
        answers.contains(answer) || !content.category.isEmpty,
        "--on: there is no button \(answer.quoted).\(answer.suggestion(from: answers).nonEmpty ?? " Add one with --action.")"
      )
      try require(commands[answer] == nil, "--on: \(answer.quoted) has two commands. Join them with ';'.")
      try require(!command.wasRepaired, "--on: the command is not valid UTF-8")
      commands[answer] = command
    }
    guard !commands.isEmpty, workingFolder.isEmpty else { return }
    guard let folder = Files.resolved("."), Files.isFolder(folder) else {
      throw Failure(.badFile, "--on: the current folder is gone, or its name is not valid UTF-8")
    }
    workingFolder = folder
    searchPath = Environment["PATH"] ?? ""
  }
}

extension Content {
  fileprivate mutating func apply(_ options: Options) throws {
    try options.limit([.hint], to: Limits.hints, "hints")
    try options.limit([.attach], to: Limits.attachments, "attachments")
    subtitle = options[.subtitle] ?? subtitle
    thread = options[.thread] ?? thread
    summaryArgument = options[.summaryArgument] ?? summaryArgument
    category = options[.category] ?? category
    if options.has(.markup) { isMarkup = true }
    if options.has(.transient) { isTransient = true }
    badge = try options.count(.badge, atMost: Limits.largestBadge) ?? badge
    progress = try options.value(.progress, Self.percentage) ?? progress
    expiry =
      try options.value(.expire) { ["never", "0"].contains($0.lowercased()) ? .zero : try Span(spelling: $0) } ?? expiry
    level = try options.value(.urgency, Self.level) ?? level
    hints += try options.values(.hint, Hint.init(spelling:))
    icon = try options.value(.icon) { try $0.asPath(ifItLooksLike: .image) ?? $0 } ?? icon
    sound = try options.value(.sound, Sound.init(spelling:)) ?? sound
    attachments += try options.values(.attach) { text in try .with { $0.path = try text.asPath() } }
    if case let info = try options.pairs(.info), !info.isEmpty {
      userInfo = Dictionary(info) { $1 }.value.json
    }
  }

  private static func percentage(_ text: String) throws -> Int {
    guard let number = Double(text.removingSuffix("%") ?? text), (0...100).contains(number) else {
      throw Failure(.invalid, "expected a number from 0 to 100, found \(text.quoted)")
    }
    return Int(number)
  }

  private static func level(_ text: String) throws -> InterruptionLevel {
    try InterruptionLevel(rawValue: text)
      ?? text.choice(among: [
        "low": .passive, "normal": .active, "time-sensitive": .timeSensitive, "critical": .critical,
      ])
  }
}

extension [Action] {
  static let kinds: [Option] = [.action, .choice, .reply, .open, .snooze, .done]

  package mutating func apply(_ options: Options) throws {
    try add(options)
    try decorate(options)
  }

  /// Adds buttons in the order in which they were given.
  fileprivate mutating func add(_ options: Options) throws {
    let kinds = Self.kinds
    try options.limit(kinds, to: Limits.actions, "actions")
    for (option, text) in options.given where kinds.contains(option) {
      append(try option.reading { try button(option, text) })
    }
  }

  fileprivate mutating func decorate(_ options: Options) throws {
    for (id, icon) in try options.pairs(.actionIcon) {
      self[try Option.actionIcon.reading { try index(of: id) }].icon = icon
    }
    for index in try options.values(.destructive, index(of:)) { self[index].isDestructive = true }
    for index in try options.values(.needsUnlock, index(of:)) { self[index].requiresUnlock = true }
  }

  func button(_ option: Option, _ text: String) throws -> Action {
    let pair = text.splitOnce(at: "=")
    switch option {
    case .snooze:
      return Action(id: freeID("snooze"), snoozingFor: try Span(spelling: text))
    case .done:
      return Action(id: freeID("done"), doneTitle: try text.nonEmpty.required("the label is empty"))
    case .open:
      let (label, target) = pair.flatMap { $0.head.contains("/") && text.hasScheme ? nil : $0 } ?? ("Open", text)
      var action = Action(id: freeID("open"), title: label)
      action.target = try target.hasScheme ? target : target.asPath()
      return action
    default:
      let (id, label) = pair ?? (text, text)
      try require(!id.isEmpty && !label.isEmpty, "expected ID=LABEL, found \(text.quoted)")
      var action = Action(id: id, title: label)
      action.takesText = option == .reply
      return action
    }
  }

  func index(of id: String) throws -> Int {
    try firstIndex { $0.id == id }.required("there is no button \(id.quoted).\(id.suggestion(from: map(\.id)))")
  }
}

extension Hint {
  init(spelling: String) throws {
    guard let (type, rest) = spelling.splitOnce(at: ":"), let (name, text) = rest.splitOnce(at: ":") else {
      throw Failure(.invalid, "expected TYPE:NAME:VALUE, such as 'string:category:email', found \(spelling.quoted)")
    }
    try self.init(Kind(.text(type.lowercased()), strict: true), name, text)
  }
}
