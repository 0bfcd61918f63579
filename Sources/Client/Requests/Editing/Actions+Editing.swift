internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases

extension [Action] {
  /// A button changes the one with its id, or an `--open` the one with its label. Snoozes and `--done` replace theirs.
  mutating func merge(_ options: Options) throws {
    try options.limit(Self.kinds, to: Limits.actions, "actions")
    let old = self
    removeAll { [.snooze, .done].contains($0.option) && options.has($0.option) }
    for (option, text) in options.given where Self.kinds.contains(option) {
      let new = try option.reading { try button(option, text) }
      if option == .open, let index = firstIndex(where: { $0.option == .open && $0.title == new.title }) {
        self[index].target = new.target
      } else if let index = firstIndex(where: { $0.id == new.id }) {
        self[index].title = new.title
        self[index].isStock = false
        self[index].takesText = new.takesText
      } else {
        append(new)
      }
    }
    let place = { (action: Action) in old.firstIndex { $0.id == action.id } ?? old.count }
    sort { place($0) < place($1) }
  }

  /// Takes away what `option` gave to the button that is named, or else to all.
  mutating func remove(_ option: Option, _ name: String?) throws {
    let span = option == .snooze ? name.flatMap { try? Span(spelling: $0) } : nil
    let named = try name.map { name in
      try firstIndex { $0.title == name || (span != nil && $0.snooze == span) } ?? index(of: name)
    }
    for index in (named.map { [$0] } ?? [Int](indices)).reversed() {
      switch option {
      case .actionIcon: self[index].icon = ""
      case .destructive: self[index].isDestructive = false
      case .needsUnlock: self[index].requiresUnlock = false
      default: if named != nil || self[index].option == option { remove(at: index) }
      }
    }
  }
}

extension Action {
  /// The option that makes such a button.
  fileprivate var option: Option {
    if isDone { return .done }
    if snooze != nil { return .snooze }
    if isLink { return .open }
    return takesText ? .reply : .action
  }
}
