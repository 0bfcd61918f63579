internal import PopcueBasics
internal import PopcueExtensions

/// Something that can go into a card. A type of your own becomes one by saying what it is made of.
@MainActor public protocol CardContent {
  /// Its parts.
  @CardBuilder var card: Card { get }
}

/// A view that an extension declares and Popcue draws. Several parts go one below the other.
///
/// ```swift
/// Card {
///   Text("\(cups) cups", style: .title)
///   Button("Another") { self.cups += 1 }
/// }
/// ```
@MainActor public struct Card: CardContent {
  /// What the user did with a control.
  typealias Handler = @MainActor (_ value: Value?, _ isSubmitted: Bool) -> Void

  struct Node {
    var element: CardElement
    var children: [Node] = []
    var handler: Handler?
  }

  var nodes: [Node]

  /// Makes a card of these parts.
  public init(@CardBuilder _ content: () -> Card) {
    self = content()
  }

  init(nodes: [Node]) {
    self.nodes = nodes
  }

  init(_ element: CardElement, handler: Handler? = nil) {
    nodes = [Node(element: element, handler: handler)]
  }

  /// Itself.
  public var card: Card { return self }

  /// A control's id comes from its label, so that a late click finds its own closure, or none, in a card that has changed.
  func resolved() -> (root: CardElement, handlers: [String: Handler]) {
    var handlers: [String: Handler] = [:]
    var counts: [String: Int] = [:]
    func resolve(_ node: Node) -> CardElement {
      var element = node.element
      element.children = node.children.map(resolve)
      guard let handler = node.handler else { return element }
      let name = "\(element.kind.rawValue) \((element.id.nonEmpty ?? element.label).digest)"
      counts[name, default: 0] += 1
      element.id = "\(name) \(counts[name, default: 0])"
      handlers[element.id] = handler
      return element
    }
    let root = resolve(nodes.count == 1 ? nodes[0] : Node(element: CardElement(.column), children: nodes))
    return (root, handlers)
  }
}

extension CardContent {
  /// Names its controls apart from their labels. One whose label changes then keeps the focus and what is typed.
  public func id(_ id: some CustomStringConvertible) -> Card { changing { $0.id = "\(id) \($0.id)" } }

  /// Greys out its controls.
  public func disabled(_ isDisabled: Bool = true) -> Card { changing { $0.isEnabled = $0.isEnabled && !isDisabled } }

  private func changing(_ change: (inout CardElement) -> Void) -> Card {
    func changed(_ node: Card.Node) -> Card.Node {
      var copy = node
      if node.handler != nil { change(&copy.element) }
      copy.children = node.children.map(changed)
      return copy
    }
    return Card(nodes: card.nodes.map(changed))
  }
}

/// Makes a card of statements, with `if`, `switch` and `for`.
@MainActor @resultBuilder public enum CardBuilder {
  /// One part.
  public static func buildExpression(_ content: some CardContent) -> Card { content.card }
  /// Parts in a sequence.
  public static func buildBlock(_ cards: Card...) -> Card { buildArray(cards) }
  /// A loop.
  public static func buildArray(_ cards: [Card]) -> Card { Card(nodes: cards.flatMap(\.nodes)) }
  /// An `if` with no `else`.
  public static func buildOptional(_ card: Card?) -> Card { card ?? Card(nodes: []) }
  /// One branch.
  public static func buildEither(first card: Card) -> Card { card }
  /// Another branch.
  public static func buildEither(second card: Card) -> Card { card }
}
