import Foundation

/// An extension that is started with a context. One that needs no card adopts this alone.
@MainActor public protocol NSExtensionRequestHandling: AnyObject {
  /// The request ends when the context is told to complete or cancel it.
  func beginRequest(with context: NSExtensionContext)
}

/// What an extension subclasses in place of `UIViewController`. It has a card in place of a view.
@MainActor open class CardViewController: NSObject, NSExtensionRequestHandling {
  private enum Stage { case away, appearing, shown }

  /// It is set before `viewDidLoad`.
  public private(set) var extensionContext: NSExtensionContext?
  /// For a content extension, the heading of the full view.
  open var title: String?
  /// It keeps what it is given. A card is as tall as its content, whatever this says.
  open var preferredContentSize: CGSize = .zero

  private var stage = Stage.away

  /// Makes one with an empty card.
  public override init() {}

  /// What is drawn. It is read again whenever the main actor has run, and is sent if it has changed.
  open var card: Card { Card(nodes: []) }

  /// Called once, before the card is first read.
  open func viewDidLoad() {}
  /// Called before the card is first sent.
  open func viewWillAppear(_ animated: Bool) {}
  /// Called once the card has first been sent.
  open func viewDidAppear(_ animated: Bool) {}
  /// Called when the card is taken away. The extension has a second before it is stopped.
  open func viewWillDisappear(_ animated: Bool) {}
  /// Called straight after `viewWillDisappear`.
  open func viewDidDisappear(_ animated: Bool) {}

  /// An override has to call this.
  open func beginRequest(with context: NSExtensionContext) {
    extensionContext = context
    viewDidLoad()
  }

  /// Calls `show` between `viewWillAppear` and `viewDidAppear`.
  package func appear(by show: () -> Void = {}) {
    willAppear()
    show()
    didAppear()
  }

  func willAppear() {
    stage = .appearing
    viewWillAppear(false)
  }

  func didAppear() {
    guard stage == .appearing else { return }
    stage = .shown
    viewDidAppear(false)
  }

  func disappear() {
    guard stage != .away else { return }
    stage = .away
    viewWillDisappear(false)
    viewDidDisappear(false)
  }
}
