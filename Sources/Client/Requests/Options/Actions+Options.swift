internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

extension Options {
  /// The options that make a button, in the order in which they were given.
  func buttons() throws -> [(option: Option, value: String)] {
    let buttons = given.filter { $0.option.effect?.stage == .button }
    try Limits.check(count: buttons.count, tr("too many actions"), atMost: Limits.actions)
    return buttons
  }
}

extension [Action] {
  /// Applies the options that make or mark a button.
  package mutating func apply(_ options: Options) throws {
    var request = Request()
    request.actions = self
    try request.apply(options.without([Option].applied.filter { !([Option].buttons + [.choice]).contains($0) }))
    self = request.actions
  }

  func button(_ option: Option, _ text: String) throws -> Action {
    let pair = text.splitOnce(at: "=")
    switch option {
    case .snooze:
      return Action(id: freeID("snooze"), snoozingFor: try Span(spelling: text))
    case .done:
      return Action(id: freeID("done"), doneTitle: try text.nonEmpty.required(tr("the label is empty")))
    case .open:
      let (label, target) = pair.flatMap { $0.head.contains("/") && text.hasScheme ? nil : $0 } ?? ("Open", text)
      var action = Action(id: freeID("open"), title: label)
      action.target = try target.hasScheme ? target : target.asPath()
      return action
    default:
      let (id, label) = pair ?? (text, text)
      try require(!id.isEmpty && !label.isEmpty, tr("expected ID=LABEL, found \(text.quoted)"))
      var action = Action(id: id, title: label)
      action.takesText = option == .reply
      return action
    }
  }

  func index(of id: String) throws -> Int {
    try firstIndex { $0.id == id }.required(tr("there is no button \(id.quoted).") + id.suggestion(from: map(\.id)))
  }

  /// The button with this label, or else with this id.
  func index(named name: String) throws -> Int {
    try firstIndex { $0.title == name } ?? index(of: name)
  }
}
