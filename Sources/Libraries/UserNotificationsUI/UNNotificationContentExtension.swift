import Foundation

/// What becomes of the full view, and of an action, once a content extension has seen it.
public enum UNNotificationContentExtensionResponseOption: UInt, Sendable {
  /// The view stays open, and the notification unanswered.
  case doNotDismiss
  /// The notification ends, and the app is not told.
  case dismiss
  /// The notification ends, and the app gets the response.
  case dismissAndForwardAction
}

/// Whether the full view has a button that plays and pauses.
public enum UNNotificationContentExtensionMediaPlayPauseButtonType: UInt, Sendable {
  /// It has none.
  case none
  /// It has one, below the card.
  case `default`
  /// The same as `default`.
  case overlay
}

/// Draws the inside of a notification's full view. A ``CardViewController`` adopts it.
@MainActor public protocol UNNotificationContentExtension: AnyObject {
  /// Called once, after `viewDidLoad`.
  func didReceive(_ notification: UNNotification)

  /// Called for an action that is chosen in the full view. With no answer in 5 seconds, it is forwarded.
  @preconcurrency func didReceive(
    _ response: UNNotificationResponse,
    completionHandler completion: @escaping @Sendable (UNNotificationContentExtensionResponseOption) -> Void)
  /// The same, for an extension that awaits.
  func didReceive(_ response: UNNotificationResponse) async -> UNNotificationContentExtensionResponseOption

  /// For media that the extension plays itself. A card's ``Media`` has controls of its own.
  var mediaPlayPauseButtonType: UNNotificationContentExtensionMediaPlayPauseButtonType { get }
  /// It has no effect.
  var mediaPlayPauseButtonFrame: CGRect { get }
  /// The user has pressed Play.
  func mediaPlay()
  /// The user has pressed Pause.
  func mediaPause()
}

extension UNNotificationContentExtension {
  /// Calls the form that awaits.
  @preconcurrency public func didReceive(
    _ response: UNNotificationResponse,
    completionHandler completion: @escaping @Sendable (UNNotificationContentExtensionResponseOption) -> Void
  ) {
    Task { completion(await didReceive(response)) }
  }

  /// Forwards every action.
  public func didReceive(_ response: UNNotificationResponse) async -> UNNotificationContentExtensionResponseOption {
    .dismissAndForwardAction
  }

  /// There is no button.
  public var mediaPlayPauseButtonType: UNNotificationContentExtensionMediaPlayPauseButtonType { .none }
  /// Zero.
  public var mediaPlayPauseButtonFrame: CGRect { .zero }
  /// Does nothing.
  public func mediaPlay() {}
  /// Does nothing.
  public func mediaPause() {}
}
