internal import PopcueBasics
internal import PopcueExtensions
internal import PopcueModel
internal import PopcueSystem

/// Works a card as a user would, with no window, bus or process. A card is held to the limits of the real host.
///
/// ```swift
/// let tester = try CardTester(CounterController())
/// try tester.press("Another")
/// #expect(try tester.texts == ["2 cups"])
/// ```
@MainActor public final class CardTester {
  private let make: @MainActor () -> Card
  private var controller: CardViewController?
  private let said = Locked<[Value]>([])

  /// For a card of its own, which is made anew for each question.
  public init(@CardBuilder _ make: @escaping @MainActor () -> Card) {
    self.make = make
  }

  /// Starts a controller. `items` are texts, URLs and data, for an extension that is given some.
  public init(_ controller: CardViewController, items: [Any] = []) throws {
    make = { controller.card }
    self.controller = controller
    let input = items.isEmpty ? [] : [NSExtensionItem(try [SharedItem](sharing: items))]
    controller.beginRequest(
      with: NSExtensionContext(inputItems: input) { [said] line in said.withLock { $0.append(line) } })
    controller.appear()
  }

  /// Every text, and the titles and subtitles of rows, in reading order.
  public var texts: [String] {
    get throws {
      try read().elements.flatMap { $0.kind == .text ? [$0.label] : $0.rows.flatMap { [$0.title, $0.subtitle] } }
        .filter { !$0.isEmpty }
    }
  }

  /// The labels of the buttons, toggles, fields and choices, in reading order.
  public var controls: [String] { get throws { try read().elements.filter(\.kind.isControl).map(\.label) } }

  /// What the extension has handed back, or `nil` if it has not completed its request.
  public var returnedItems: [NSItemProvider]? {
    get throws { try messages.compactMap(\.returned).first?.map(NSItemProvider.init) }
  }

  /// Why the extension has cancelled its request, if it has.
  public var cancellation: String? { get throws { try messages.compactMap(\.cancellation).first } }

  /// Whether a control can be worked.
  public func isEnabled(_ label: String) throws -> Bool { try find(label, among: CardElement.Kind.allCases).isEnabled }
  /// Whether a toggle is on.
  public func isOn(_ label: String) throws -> Bool { try find(label, among: [.toggle]).value == .bool(true) }
  /// What a field or a choice holds.
  public func text(of label: String) throws -> String { try find(label, among: [.field, .choice]).value?.text ?? "" }

  /// Presses a button, or turns a toggle over.
  public func press(_ label: String) throws {
    let control = try find(label, among: [.button, .toggle])
    try work(control, control.value.map { .bool($0 != .bool(true)) })
  }

  /// Replaces a field's text and, with `submitting`, presses Return.
  public func type(_ text: String, into label: String, submitting: Bool = false) throws {
    try work(find(label, among: [.field]), .text(text), isSubmitted: submitting)
  }

  /// Chooses an option of a choice.
  public func choose(_ option: String, in label: String) throws {
    let choice = try find(label, among: [.choice])
    try require(choice.options.contains(option), tr("\(option.quoted) is not among \(choice.options)"))
    try work(choice, .text(option))
  }

  /// Chooses the first row of a list that has this title.
  public func choose(row title: String) throws {
    for list in try read().elements where !list.id.isEmpty {
      if let row = list.rows.first(where: { $0.title == title }) { return try work(list, .text(row.id)) }
    }
    throw Failure(.invalid, tr("no row that can be chosen has the title \(title.quoted)"))
  }

  /// Takes the card away, as closing its window does.
  public func close() { controller?.disappear() }

  private var messages: [CardMessage] { get throws { try said.withLock { $0 }.map { try CardMessage($0, in: "") } } }

  private func read() throws -> (elements: [CardElement], handlers: [String: Card.Handler]) {
    let (root, handlers) = make().resolved()
    var reader = CardReader(folders: ExtensionFolders(work: ""))
    return (try reader.read(root.written).flattened, handlers)
  }

  private func find(_ label: String, among kinds: [CardElement.Kind]) throws -> CardElement {
    let fitting = try read().elements.filter { $0.kind.isControl && kinds.contains($0.kind) }
    return try fitting.first { $0.label == label }.required(tr("\(label.quoted) is not among \(fitting.map(\.label))"))
  }

  private func work(_ control: CardElement, _ value: Value?, isSubmitted: Bool = false) throws {
    try require(control.isEnabled, tr("\(control.label.quoted) is disabled"))
    controller?.noteGesture()
    try read().handlers[control.id]?(value, isSubmitted)
  }
}
