package import PopcueBasics
package import PopcueModel

/// What one card may hold, so that no card can keep a window from answering.
package enum CardLimits {
  /// The rows of lists count, and the options of choices.
  package static let elements: Int = 200
  package static let depth: Int = 8
  package static let textBytes: Int = 4 << 10
  package static let bytesInAll: Int = 16 << 10
  /// What can be typed into one field. Any card can repeat that.
  package static let fieldCharacters: Int = 8000
  package static let fieldBytesInAll: Int = 64 << 10
  package static let images: Int = 50
  package static let choices: Int = 16
  package static let players: Int = 4
  package static let imageHeight: Int = 400
  package static let fieldLines: Int = 12
  package static let imageBytes: Int = 50 << 20
  package static let imagePixels: Int = 50_000_000
}

/// Reads one card, and holds it to the limits.
package struct CardReader {
  private static let rowKeys = ["id", "title", "subtitle", "image"]

  /// What was left out because this version does not know it.
  package private(set) var remarks: Remarks = Remarks()

  private let folders: ExtensionFolders
  private var ids: Set<String> = []
  private var counts: [Quantity: Int] = [:]

  package init(folders: ExtensionFolders) {
    self.folders = folders
  }

  package mutating func read(_ value: Value) throws -> CardElement {
    guard let card = try element(value, at: "card", depth: 1) else {
      throw Failure(.invalid, remarks.all.last ?? tr("the card is empty"))
    }
    return card
  }

  private mutating func element(_ value: Value, at place: String, depth: Int) throws -> CardElement? {
    try count(.elements)
    try Limits.check(count: depth, tr("too many levels in the card"), atMost: CardLimits.depth)
    guard let fields = value.fields else { throw value.mismatch(tr(#"an element, such as {"text": "Hi"}"#)).at(place) }
    let kinds = CardElement.Kind.allCases.filter { fields[$0.rawValue] != nil }
    try require(kinds.count < 2, tr("\(place): it is both \(kinds[0].rawValue.quoted) and \(kinds[1].rawValue.quoted)"))
    guard let kind = kinds.first else {
      let names = CardElement.Kind.allCases.map(\.rawValue)
      let advice = fields.keys.sorted().lazy.compactMap { $0.suggestion(from: names).nonEmpty }.first ?? ""
      remarks.add(tr("\(place): \(value.json.quoted) is no element that this version knows.") + advice)
      return nil
    }
    remarks.check(fields.keys, among: kind.keys, at: place)
    for row in value["list"]?.list ?? [] { remarks.check((row.fields ?? [:]).keys, among: Self.rowKeys, at: place) }
    guard kind == .column || kind == .row else { return try Failure.naming(place) { try leaf(kind, value) } }
    let items: [Value] = try Failure.naming(place) { try value.read(kind.rawValue) ?? [] }
    var group = CardElement(kind)
    // A `null` is how a script leaves a part out.
    for (index, item) in items.enumerated() where item != .null {
      let child = try element(item, at: "\(place).\(kind.rawValue)[\(index)]", depth: depth + 1)
      if let child { group.children.append(child) }
    }
    return group
  }

  private mutating func leaf(_ kind: CardElement.Kind, _ value: Value) throws -> CardElement {
    var leaf = CardElement(kind, label: try text(kind == .text || kind.isControl ? kind.rawValue : "label", in: value))
    leaf.style = (try? value.read("style")) ?? .body
    if let style = value["style"], style != leaf.style.value {
      remarks.add(tr("the style \(style.json.shortened(toBytes: 120)) is not one that this version knows."))
    }
    leaf.isEnabled = try value.read("enabled") ?? true
    leaf.id = try id(of: leaf, in: value)
    switch kind {
    case .image:
      leaf.source = try image("image", in: value)
      leaf.size = try size(of: kind, in: value, atMost: CardLimits.imageHeight)
    case .media:
      try count(.players)
      leaf.source = try located(text("media", in: value))
      leaf.value = (try value.read("value") as Bool?)?.value
    case .progress:
      leaf.fraction = try value.read("progress") ?? 0
      try require((0...1).contains(leaf.fraction), tr("'progress' must be from 0 to 1, not \(leaf.fraction)"))
    case .list:
      let rows: [Value] = try value.read("list") ?? []
      leaf.rows = try rows.enumerated().map { index, row in
        try Failure.naming(tr("row \(index)")) { try self.row(row) }
      }
    case .toggle:
      leaf.value = (try value.read("value") as Bool?)?.value
    case .field:
      leaf.value = try value.text(orNumber: "value").map(Value.text)
      let typed = leaf.value?.text ?? ""
      try Limits.check(
        count: typed.unicodeScalars.count, tr("too many characters in the field"), atMost: CardLimits.fieldCharacters)
      try count(.fieldBytes, by: typed.utf8.count)
      leaf.resets = try value.read("reset") ?? false
      leaf.size = try size(of: kind, in: value, atMost: CardLimits.fieldLines)
    case .choice:
      try readOptions(of: &leaf, in: value)
    case .column, .row, .separator, .text, .button:
      break
    }
    return leaf
  }

  /// A control with none goes by its label.
  private mutating func id(of leaf: CardElement, in value: Value) throws -> String {
    guard leaf.kind.isControl || leaf.kind == .list || leaf.kind == .media else { return "" }
    try require(!leaf.kind.isControl || !leaf.label.isEmpty, leaf.kind.missingLabelComplaint)
    let id = try text("id", in: value).nonEmpty ?? (leaf.kind.isControl ? leaf.label : "")
    try require(id.isEmpty || ids.insert(id).inserted, tr("two controls have the id \(id.quoted)"))
    return id
  }

  private mutating func row(_ value: Value) throws -> CardElement.ListRow {
    try count(.elements)
    guard value.fields != nil else { throw value.mismatch(tr(#"a row, such as {"title": "Hi"}"#)) }
    var row = CardElement.ListRow()
    row.title = try text("title", in: value)
    row.subtitle = try text("subtitle", in: value)
    row.image = try image("image", in: value)
    row.id = try text("id", in: value).nonEmpty ?? row.title
    return row
  }

  private mutating func readOptions(of choice: inout CardElement, in value: Value) throws {
    try count(.choices)
    choice.options = try value.read("options") ?? []
    try require(!choice.options.isEmpty, tr("a choice needs 'options'"))
    try count(.elements, by: choice.options.count)
    for option in choice.options { try measure(option, tr("the option")) }
    guard let chosen: String = try value.read("value") else { return }
    try require(choice.options.contains(chosen), tr("the value \(chosen.quoted) is not among the options"))
    choice.value = .text(chosen)
  }

  private mutating func text(_ key: String, in value: Value) throws -> String {
    let text = try value.text(orNumber: key) ?? ""
    try measure(text, tr("the \(key.quoted)"))
    return text
  }

  private mutating func measure(_ text: String, _ field: @autoclosure () -> String) throws {
    try Limits.check(text, field(), bytes: CardLimits.textBytes)
    try count(.textBytes, by: text.utf8.count)
  }

  private mutating func image(_ key: String, in value: Value) throws -> String {
    let name = try text(key, in: value)
    guard name.isPicturePath else { return name }
    try count(.pictures)
    return try located(name)
  }

  private func located(_ path: String) throws -> String {
    try Limits.check(exact: path, tr("the path"), bytes: CardLimits.textBytes)
    return folders.locate(path)
  }

  private func size(of kind: CardElement.Kind, in value: Value, atMost limit: Int) throws -> Int? {
    guard let size: Int = try value.read(kind.sizeKey) else { return nil }
    try require((1...limit).contains(size), tr("\(kind.sizeKey.quoted) must be from 1 to \(limit), not \(size)"))
    return size
  }

  private mutating func count(_ quantity: Quantity, by more: Int = 1) throws {
    counts[quantity, default: 0] += more
    guard counts[quantity, default: 0] > quantity.limit else { return }
    throw Failure(.overLimit, quantity.complaint)
  }
}

/// Something that is counted over a whole card.
private enum Quantity {
  case elements, choices, players, pictures, textBytes, fieldBytes

  var limit: Int {
    switch self {
    case .elements: CardLimits.elements
    case .choices: CardLimits.choices
    case .players: CardLimits.players
    case .pictures: CardLimits.images
    case .textBytes: CardLimits.bytesInAll
    case .fieldBytes: CardLimits.fieldBytesInAll
    }
  }

  var complaint: String {
    switch self {
    case .elements:
      tr(
        limit, one: "the card has more than its limit of \(limit) element",
        other: "the card has more than its limit of \(limit) elements")
    case .choices:
      tr(
        limit, one: "the card has more than its limit of \(limit) choice",
        other: "the card has more than its limit of \(limit) choices")
    case .players:
      tr(
        limit, one: "the card has more than its limit of \(limit) player",
        other: "the card has more than its limit of \(limit) players")
    case .pictures:
      tr(
        limit, one: "the card has more than its limit of \(limit) picture",
        other: "the card has more than its limit of \(limit) pictures")
    case .textBytes:
      tr(
        limit, one: "the card has more than its limit of \(limit) byte of text",
        other: "the card has more than its limit of \(limit) bytes of text")
    case .fieldBytes:
      tr(
        limit, one: "the card has more than its limit of \(limit) byte in fields",
        other: "the card has more than its limit of \(limit) bytes in fields")
    }
  }
}

extension CardElement.Kind {
  /// The complaint about a control of this kind that has no label.
  fileprivate var missingLabelComplaint: String {
    switch self {
    case .toggle: tr("a toggle needs a label")
    case .field: tr("a field needs a label")
    case .choice: tr("a choice needs a label")
    default: tr("a button needs a label")
    }
  }
}

extension Value {
  fileprivate func text(orNumber key: String) throws -> String? {
    try self[key].flatMap { $0.number == nil ? nil : $0.json } ?? read(key)
  }
}
