/// A button of an ``AlertController``.
@MainActor public final class AlertAction {
  /// What kind of choice it is.
  public enum Style: Sendable {
    case `default`
    /// Escape chooses it. An alert has at most one.
    case cancel
    /// It is drawn as a warning.
    case destructive
  }

  /// Its label.
  public let title: String?
  /// What kind of choice it is.
  public let style: Style

  /// Whether it can be chosen. It may change while the alert is up.
  public var isEnabled: Bool = true {
    didSet { owner?.sendChanges() }
  }

  let handler: (@MainActor (AlertAction) -> Void)?
  weak var owner: AlertController?

  /// The handler is called when the user chooses it, after the window has closed.
  public init(title: String?, style: Style = .default, handler: (@MainActor (AlertAction) -> Void)? = nil) {
    self.title = title
    self.style = style
    self.handler = handler
  }
}
