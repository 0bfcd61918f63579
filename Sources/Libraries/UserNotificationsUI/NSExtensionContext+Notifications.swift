import Foundation
internal import PopcueBasics
internal import PopcueSystem

extension NSExtensionContext {
  /// The buttons of the full view. They start as the notification's own.
  public var notificationActions: [UNNotificationAction] {
    get { state.withLock(\.actions).map(UNNotificationAction.make) }
    set {
      let records = newValue.map(\.stored)
      state.withLock { $0.actions = records }
      send(.object(["actions": records]))
    }
  }

  /// Answers as a click on the notification would.
  public func performNotificationDefaultAction() { send(.object(["do": "default"])) }
  /// Ends the notification, and tells the app nothing.
  public func dismissNotificationContentExtension() { send(.object(["do": "dismiss"])) }
  /// Turns the Play button into Pause.
  public func mediaPlayingStarted() { setPlaying(true) }
  /// Turns the Pause button into Play.
  public func mediaPlayingPaused() { setPlaying(false) }

  private func setPlaying(_ isPlaying: Bool) {
    state.withLock { $0.isPlaying = isPlaying }
    // The card is read again once the main actor has run.
    DispatchQueue.main.async {}
  }
}
