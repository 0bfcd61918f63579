internal import PopcueBasics
internal import PopcueExtensions

// The parts of a card that the user works. The card is made anew after each closure.

/// A push button.
public struct Button: CardContent {
  /// How it stands out.
  public enum Role: String, Sendable { case suggested, destructive }

  public let card: Card

  /// `action` runs when it is pressed.
  public init(_ label: String, role: Role? = nil, action: @escaping @MainActor () -> Void) {
    var element = CardElement(.button, label: label)
    element.style = role.flatMap { CardElement.Style(rawValue: $0.rawValue) } ?? .body
    card = Card(element) { _, _ in action() }
  }
}

/// A check box.
public struct Toggle: CardContent {
  public let card: Card

  /// `onChange` gets whether it is now ticked.
  public init(_ label: String, isOn: Bool, onChange: @escaping @MainActor (Bool) -> Void) {
    var element = CardElement(.toggle, label: label)
    element.value = .bool(isOn)
    card = Card(element) { value, _ in onChange(value == .bool(true)) }
  }
}

/// A text field. Keep what `onChange` gives in `text`, and change that to change the field.
public struct Field: CardContent {
  private let element: CardElement
  private let onChange: @MainActor (String) -> Void
  private var submit: @MainActor () -> Void = {}

  /// It is `lines` high. `onChange` gets the whole text.
  public init(_ label: String, text: String, lines: Int = 1, onChange: @escaping @MainActor (String) -> Void) {
    var element = CardElement(.field, label: label)
    element.value = .text(text)
    element.size = lines == 1 ? nil : lines
    self.element = element
    self.onChange = onChange
  }

  public var card: Card {
    Card(element) { value, isSubmitted in
      onChange(value?.text ?? "")
      if isSubmitted { submit() }
    }
  }

  /// For Return, in a field of one line.
  public func onSubmit(_ action: @escaping @MainActor () -> Void) -> Field {
    var field = self
    field.submit = action
    return field
  }
}

/// A menu of options, of which one is chosen.
public struct Choice: CardContent {
  public let card: Card

  /// `selection` is one of the `options`, and `onChange` gets the next.
  public init(_ label: String, options: [String], selection: String, onChange: @escaping @MainActor (String) -> Void) {
    var element = CardElement(.choice, label: label)
    element.options = options
    element.value = .text(selection)
    card = Card(element) { value, _ in value?.text.map(onChange) }
  }
}

/// A row of a ``List``.
public struct ListRow {
  let record: CardElement.ListRow

  /// The image goes before the title, and the subtitle below it.
  @MainActor public init(_ title: String, subtitle: String = "", image: Image? = nil) {
    record = .with {
      $0.title = title
      $0.subtitle = subtitle
      $0.image = image?.source ?? ""
    }
  }
}

/// A row for each item.
public struct List: CardContent {
  public let card: Card

  /// Rows that cannot be chosen.
  public init<Item>(_ items: some Sequence<Item>, row: (Item) -> ListRow) {
    var element = CardElement(.list)
    element.rows = items.map { row($0).record }
    card = Card(element)
  }

  /// Rows that can.
  public init<Item>(_ items: some Sequence<Item>, row: (Item) -> ListRow, onChoose: @escaping @MainActor (Item) -> Void)
  {
    var element = CardElement(.list)
    var itemsByID: [String: Item] = [:]
    for item in items {
      var record = row(item).record
      record.id = record.title.digest
      while itemsByID[record.id] != nil { record.id = record.id.digest }
      itemsByID[record.id] = item
      element.rows.append(record)
    }
    card = Card(element) { [itemsByID] value, _ in value?.text.flatMap { itemsByID[$0] }.map(onChoose) }
  }
}
