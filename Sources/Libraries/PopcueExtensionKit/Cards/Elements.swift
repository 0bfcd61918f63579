import Foundation
internal import PopcueBasics
internal import PopcueExtensions
internal import PopcueModel

// The parts of a card that only show something.

/// Parts one below the other.
public struct Column: CardContent {
  public let card: Card

  /// The parts go from the top down.
  public init(@CardBuilder _ content: () -> Card) {
    card = Card(nodes: [Card.Node(element: CardElement(.column), children: content().nodes)])
  }
}

/// Parts side by side, which go on in a new line where they do not fit.
public struct Row: CardContent {
  public let card: Card

  /// The parts go in reading order.
  public init(@CardBuilder _ content: () -> Card) {
    card = Card(nodes: [Card.Node(element: CardElement(.row), children: content().nodes)])
  }
}

/// A thin line.
public struct Separator: CardContent {
  public let card: Card = Card(CardElement(.separator))

  /// Makes one.
  public init() {}
}

/// Text, which is never markup.
public struct Text: CardContent {
  /// How it is set.
  public enum Style: String, Sendable { case title, body, caption, mono }

  public let card: Card

  /// Long text is wrapped.
  public init(_ text: String, style: Style = .body) {
    var element = CardElement(.text, label: text)
    element.style = CardElement.Style(rawValue: style.rawValue) ?? .body
    card = Card(element)
  }
}

/// A picture or an icon. Its `label` is for screen readers, and its `height` is in pixels.
public struct Image: CardContent {
  public let card: Card
  let source: String

  /// From a file.
  public init(_ file: URL, label: String = "", height: Int? = nil) {
    self.init(source: file.path, label: label, height: height)
  }

  /// A freedesktop.org icon name, or a common SF Symbol's name.
  public init(systemName: String, label: String = "", height: Int? = nil) {
    self.init(source: themedIcon(systemName) ?? systemName, label: label, height: height)
  }

  private init(source: String, label: String, height: Int?) {
    var element = CardElement(.image, label: label)
    element.source = source
    element.size = height
    self.source = source
    card = Card(element)
  }
}

/// A sound or a film, with its controls. A change of `isPlaying` plays or pauses it.
public struct Media: CardContent {
  public let card: Card

  /// `onChange` gets whether it is now playing.
  public init(_ file: URL, label: String = "", isPlaying: Bool? = nil, onChange: (@MainActor (Bool) -> Void)? = nil) {
    var element = CardElement(.media, label: label)
    element.source = file.path
    element.value = isPlaying?.value
    card = Card(element) { value, _ in onChange?(value == .bool(true)) }
  }
}

/// A bar that is filled from 0 to 1. Its `label` is for screen readers.
public struct ProgressBar: CardContent {
  public let card: Card

  /// A fraction outside that range counts as its nearer end.
  public init(_ fraction: Double, label: String = "") {
    var element = CardElement(.progress, label: label)
    element.fraction = fraction.isNaN ? 0 : min(max(fraction, 0), 1)
    card = Card(element)
  }
}
