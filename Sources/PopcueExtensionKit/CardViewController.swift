import Foundation

/// An extension that is started with a context. One that needs no card adopts this alone.
@MainActor public protocol NSExtensionRequestHandling: AnyObject {
  /// The request ends when the context is told to complete or cancel it.
  func beginRequest(with context: NSExtensionContext)
}

/// What an extension subclasses in place of `UIViewController`. It has a card in place of a view.
@MainActor open class CardViewController: NSObject, NSExtensionRequestHandling {
  /// It is set before `viewDidLoad`.
  public private(set) var extensionContext: NSExtensionContext?
  /// For a content extension, the heading of the full view.
  open var title: String?

  /// Makes one with an empty card.
  public override init() {}

  /// What is drawn. It is read again whenever the main actor has run, and is sent if it has changed.
  open var card: Card { Card(nodes: []) }

  /// Called once, before the card is first read.
  open func viewDidLoad() {}

  /// An override has to call this.
  open func beginRequest(with context: NSExtensionContext) {
    extensionContext = context
    viewDidLoad()
  }
}
