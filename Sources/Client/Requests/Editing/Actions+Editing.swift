internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases

extension [Action] {
  /// A button changes the one with its id, or an `--open` the one with its label. Snoozes and `--done` replace theirs.
  mutating func merge(_ options: Options) throws {
    let old = self
    removeAll { [.snooze, .done].contains($0.option) && options.has($0.option) }
    for (option, text) in try options.buttons() {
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

  /// Removes the button that is named or, given no name, every button that `option` makes. A length names a snooze.
  mutating func remove(madeBy option: Option, named name: String?) throws {
    guard let name else { return removeAll { $0.option == option } }
    let span = option == .snooze ? try? Span(spelling: name) : nil
    remove(at: try firstIndex { span != nil && $0.snooze == span } ?? index(named: name))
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
