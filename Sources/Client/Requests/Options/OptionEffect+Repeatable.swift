internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

// The effects of the options that may be given several times.
extension OptionEffect {
  static let attachments: OptionEffect = OptionEffect(
    isRepeatable: true,
    apply: { request, option, options in
      try options.limit([option], to: Limits.attachments, tr("too many attachments"))
      request.content.attachments += try options.values(option) { text in try .with { $0.path = try text.asPath() } }
    },
    remove: { request, _, name in
      try request.content.attachments.remove(name?.lastPathPiece, knownBy: \.path.lastPathPiece)
    },
    makeRoom: { request, _, _ in request.content.attachments = [] })

  static let hints: OptionEffect = OptionEffect(
    isRepeatable: true,
    apply: { request, option, options in
      try options.limit([option], to: Limits.hints, tr("too many hints"))
      request.content.hints += try options.values(option, Hint.init(spelling:))
    },
    remove: { request, _, name in try request.content.hints.remove(name, knownBy: \.name) },
    makeRoom: { request, option, options in
      let names = try options.values(option, Hint.init(spelling:)).map(\.name)
      request.content.hints.removeAll { names.contains($0.name) }
    })

  static let userInfo: OptionEffect = OptionEffect(
    isRepeatable: true,
    apply: { request, option, options in
      let given = Dictionary(try options.pairs(option)) { $1 }.mapValues(\.value)
      request.content.userInfo = try Value.fields(request.content.info.merging(given) { $1 }).json
    },
    remove: { request, _, name in
      var info = try request.content.info
      try info.remove(name)
      request.content.userInfo = info.isEmpty ? "" : Value.fields(info).json
    })

  static let warnings: OptionEffect = OptionEffect(
    isRepeatable: true,
    apply: { request, option, options in
      try options.limit([option], to: Limits.warnings, tr("too many early warnings"))
      request.schedule.warnings = try Set(options.values(option, CalendarSpan.init(spelling:))).sorted(by: >)
    },
    remove: { request, _, name in
      try request.schedule.warnings.remove(name.map { try CalendarSpan(spelling: $0).spelling() }) { $0.spelling() }
    },
    export: { request, _ in request.schedule.warningSpellings?.value })

  static let exceptedCalendars: OptionEffect = OptionEffect(
    isRepeatable: true,
    apply: { request, option, options in
      try options.limit([option], to: Limits.warnings, tr("too many calendars to except"))
      request.schedule.exceptedCalendars = try Set(options.values(option) { $0 }).sorted()
    },
    remove: { request, _, name in try request.schedule.exceptedCalendars.remove(name) { $0 } })

  static let commands: OptionEffect = OptionEffect(
    stage: .afterButtons, isRepeatable: true,
    apply: { request, option, options in
      for (answer, command) in try options.pairs(option) { try option.reading { try request.add(command, on: answer) } }
    },
    remove: { request, _, name in try request.commands.remove(name) },
    makeRoom: { request, option, options in
      for (answer, _) in try options.pairs(option) { request.commands[answer] = nil }
    })

  // MARK: Buttons

  static let button: OptionEffect = OptionEffect(
    stage: .button, isRepeatable: true, apply: { _, _, _ in },
    remove: { request, option, name in try request.actions.remove(madeBy: option, named: name) })

  static let buttonIcon: OptionEffect = onButtons(\.icon) { request, option, options in
    for (id, icon) in try options.pairs(option) {
      request.actions[try option.reading { try request.actions.index(of: id) }].icon = icon
    }
  }

  static func buttonFlag(_ field: WritableKeyPath<Action, Bool> & Sendable) -> OptionEffect {
    onButtons(field) { request, option, options in
      for index in try options.values(option, request.actions.index(of:)) {
        request.actions[index][keyPath: field] = true
      }
    }
  }

  private static func onButtons<T>(_ field: WritableKeyPath<Action, T> & Sendable, _ apply: @escaping Step)
    -> OptionEffect
  {
    OptionEffect(
      stage: .afterButtons, isRepeatable: true, apply: apply,
      remove: { request, _, name in
        for index in try name.map({ [try request.actions.index(named: $0)] }) ?? Array(request.actions.indices) {
          request.actions[index][keyPath: field] = Action()[keyPath: field]
        }
      })
  }
}

extension Request {
  fileprivate mutating func add(_ command: String, on answer: String) throws {
    let answers = actions.map(\.id) + ["default", "dismiss"]
    guard answers.contains(answer) || !content.category.isEmpty else {
      let advice = answer.suggestion(from: answers).nonEmpty ?? " " + tr("Add one with --action.")
      throw Failure(.invalid, tr("there is no button \(answer.quoted).") + advice)
    }
    try require(commands[answer] == nil, tr("\(answer.quoted) has two commands. Join them with ';'."))
    try require(!command.wasRepaired, tr("the command is not valid UTF-8"))
    commands[answer] = command
  }
}

extension Content {
  fileprivate var info: [String: Value] {
    get throws { try userInfo.nonEmpty.flatMap { try Value(json: $0.utf8).fields } ?? [:] }
  }
}

extension Array {
  /// Removes the element that has this name or, given none, every element.
  fileprivate mutating func remove(_ name: String?, knownBy nameOf: (Element) -> String) throws {
    try name?.requireAmong(map(nameOf))
    removeAll { name == nil || nameOf($0) == name }
  }
}

extension Dictionary where Key == String {
  fileprivate mutating func remove(_ name: String?) throws {
    try name?.requireAmong(Array(keys))
    self = filter { name != nil && $0.key != name }
  }
}

extension String {
  fileprivate func requireAmong(_ names: [String]) throws {
    try require(names.contains(self), tr("it has no \(quoted).") + suggestion(from: names))
  }
}
