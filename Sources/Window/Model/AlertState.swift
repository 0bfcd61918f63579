internal import PopcueBasics
package import PopcueModel

/// What an alert's window shows, and what each key and click comes to.
package struct AlertState {
  package private(set) var alert: Alert
  package private(set) var texts: [String]
  private var edit = 0
  /// A choice that waits for the app to see the latest edit, which may enable or disable it.
  private var waitingChoice: Int?

  package init(_ alert: Alert) {
    self.alert = alert
    texts = alert.fields.map(\.text)
  }

  package var cancel: Int? { alert.buttons.firstIndex { $0.role == .cancel } }

  /// Two short buttons share a row. Any others are stacked.
  package var isRow: Bool {
    !alert.isSheet && alert.buttons.count == 2 && alert.buttons.allSatisfy { $0.title.count <= 18 }
  }

  /// As on Apple's systems: in the order given, with Cancel first in a row and last in a stack.
  package var order: [Int] {
    let others = alert.buttons.indices.filter { $0 != cancel }
    let cancels = cancel.map { [$0] } ?? []
    return isRow ? cancels + others : others + cancels
  }

  /// The button that has the focus when there is no field. A stray key never lands on a destructive one by default.
  package var initialFocus: Int? {
    ([alert.preferred, cancel].compactMap { $0 } + order.filter { alert.buttons[$0].role == .normal })
      .first { alert.buttons.indices.contains($0) && alert.buttons[$0].isEnabled }
  }

  package mutating func typed(_ text: String, in field: Int) -> Alert.Event? {
    guard texts[field] != text else { return nil }
    texts[field] = text
    waitingChoice = nil
    edit += 1
    return .with {
      $0.texts = texts
      $0.edit = edit
    }
  }

  package mutating func choose(_ index: Int?) -> Alert.Event? {
    guard let index, alert.buttons.indices.contains(index) else { return nil }
    let isStale = alert.seenEdit ?? edit < edit && index != cancel
    waitingChoice = isStale ? index : nil
    return !isStale && alert.buttons[index].isEnabled ? ending(with: index) : nil
  }

  package mutating func pressReturn() -> Alert.Event? { choose(alert.preferred) }

  package mutating func pressEscape() -> Alert.Event? {
    cancel == nil && (alert.closesWithoutAnswer || alert.buttons.isEmpty) ? ending(with: nil) : choose(cancel)
  }

  /// The window manager cannot be refused.
  package mutating func close() -> Alert.Event { choose(cancel) ?? ending(with: nil) }

  /// Takes the app's changes. Its buttons and fields stay the same ones.
  package mutating func update(to new: Alert) -> Alert.Event? {
    guard new.buttons.count == alert.buttons.count, new.fields.count == texts.count else { return nil }
    for (index, field) in new.fields.enumerated() where field.revision != alert.fields[index].revision {
      texts[index] = field.text
    }
    alert = new
    return choose(waitingChoice)
  }

  private func ending(with index: Int?) -> Alert.Event {
    .with {
      $0.texts = texts
      $0.isFinal = true
      $0.chosen = index
      $0.edit = edit
    }
  }
}

extension Alert.Field.Kind {
  package func accepts(_ text: String) -> Bool {
    self != .numeric || text.allSatisfy { $0.isNumber || ".,-+".contains($0) }
  }
}
