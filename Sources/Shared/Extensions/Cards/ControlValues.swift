package import PopcueBasics

/// What the controls of a card hold, between what the user does and what each new card says.
package struct ControlValues: Sendable {
  /// More keys than anyone types while a card is on its way.
  private static let mostEchoes = 64

  /// By id.
  package private(set) var current: [String: Value] = [:]
  /// What the last card said.
  private var stated: [String: Value] = [:]
  /// What was typed into each field, oldest first, that no card has repeated yet.
  private var unechoed: [String: [Value]] = [:]

  package init() {}

  package mutating func userSet(_ id: String, to value: Value) {
    guard current[id] != nil else { return }
    current[id] = value
    if value.text != nil { unechoed[id] = unechoed[id, default: []].suffix(Self.mostEchoes) + [value] }
  }

  package mutating func take(_ card: CardElement) {
    let earlier = self
    self = ControlValues()
    for control in card.flattened where control.kind.holdsValue {
      let id = control.id
      let held = earlier.current[id].flatMap { control.canHold($0) ? $0 : nil }
      stated[id] = control.value
      current[id] = control.value ?? (control.resets ? nil : held) ?? control.blank
      guard control.kind == .field, !control.resets, held != nil else { continue }
      // A card answers a key late, and must not take back the keys that came after it.
      let typed = earlier.unechoed[id] ?? []
      let echo = control.value.flatMap(typed.firstIndex)
      let isRepeat = control.value == earlier.stated[id]
      if isRepeat || echo != nil || control.value == nil {
        current[id] = held
        unechoed[id] = Array(typed.dropFirst(isRepeat ? 0 : echo.map { $0 + 1 } ?? 0))
      }
    }
  }

  /// The card as it is to be drawn.
  package func applied(to card: CardElement) -> CardElement {
    var shown = card
    shown.changeEach { if $0.kind.holdsValue { $0.value = current[$0.id] } }
    return shown
  }
}

extension CardElement {
  fileprivate var blank: Value { kind == .toggle ? .bool(false) : .text(options.first ?? "") }

  fileprivate func canHold(_ value: Value) -> Bool {
    kind == .choice ? value.text.map(options.contains) == true : (kind == .field) == (value.text != nil)
  }
}
