internal import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

extension Request {
  /// Changes the content and the responses that the options name, and nothing else.
  package mutating func edit(_ options: Options) throws {
    let oldActions = actions
    let wasVisible = content.isVisible
    for (option, value) in options.removed {
      try Failure.naming("--no-" + option.name) { try remove(option, value) }
    }
    try actions.merge(options)
    for action in oldActions where !actions.contains(where: { $0.id == action.id }) { commands[action.id] = nil }

    for (answer, _) in try options.pairs(.on) { commands[answer] = nil }
    // Commands share one folder, which can change only when none is left that needs the old one.
    if commands.isEmpty {
      workingFolder = ""
      searchPath = ""
    }
    let hints = try options.values(.hint, Hint.init(spelling:))
    content.hints.removeAll { old in hints.contains { $0.name == old.name } }
    if options.has(.attach) { content.attachments = [] }
    content.title = options[.title] ?? content.title
    let oldInfo = try info
    try apply(options.without([Action].kinds))
    // A reminder's default sound must not make one that has lost its text pass for a whole one.
    if wasVisible, !content.isVisible, content.sound == Sound() { content.sound = nil }
    if options.has(.info) { content.userInfo = try Value.fields(oldInfo.merging(info) { $1 }).json }
  }

  private var info: [String: Value] {
    get throws { try content.userInfo.nonEmpty.flatMap { try Value(json: $0.utf8).fields } ?? [:] }
  }

  private mutating func remove(_ option: Option, _ name: String?) throws {
    switch option {
    case .on:
      commands = try Dictionary(uniqueKeysWithValues: commands.map { $0 }.removing(name, known: \.key))
    case .info:
      let rest = try Dictionary(uniqueKeysWithValues: info.map { $0 }.removing(name, known: \.key))
      content.userInfo = rest.isEmpty ? "" : Value.fields(rest).json
    case .hint:
      content.hints = try content.hints.removing(name, known: \.name)
    case .attach:
      content.attachments = try content.attachments.removing(name?.lastPathPiece, known: \.path.lastPathPiece)
    case .before:
      schedule.warnings = try schedule.warnings.removing(name.map { try CalendarSpan(spelling: $0).spelling() }) {
        $0.spelling()
      }
    case _ where [Option].buttons.contains(option):
      try actions.remove(option, name)
    default:
      // Every other option is one field, of its own name.
      var fields = value.fields ?? [:]
      fields[option == .urgency ? "level" : option.name] = nil
      self = try Request(.fields(fields), strict: true)
    }
  }
}

extension Array {
  /// Without the element that is known by `name` or, given none, without any.
  fileprivate func removing(_ name: String?, known: (Element) -> String) throws -> [Element] {
    guard let name else { return [] }
    let names = map(known)
    try require(names.contains(name), "it has no \(name.quoted).\(name.suggestion(from: names))")
    return filter { known($0) != name }
  }
}
