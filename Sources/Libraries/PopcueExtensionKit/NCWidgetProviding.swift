import Foundation
internal import PopcueBasics
internal import PopcueSystem

/// How a widget's update went.
public enum NCUpdateResult: UInt, Sendable {
  /// Its card is shown.
  case newData
  /// Its card is shown, and is probably the last one.
  case noData
  /// Its last card stays, with a note that it could not be updated.
  case failed
}

/// How much room a widget takes.
public enum NCWidgetDisplayMode: Int, Sendable { case compact, expanded }

/// A card on the Today page of the notification centre. A ``CardViewController`` adopts it.
@MainActor public protocol NCWidgetProviding: AnyObject {
  /// Called when the page comes on show, when the mode changes, and every five minutes. No card is sent before the first
  /// call has completed.
  @preconcurrency func widgetPerformUpdate(completionHandler: @escaping @Sendable (NCUpdateResult) -> Void)
  /// The same, for a widget that awaits.
  func widgetPerformUpdate() async -> NCUpdateResult
  /// The size is only a guide, since a card is as tall as its content.
  func widgetActiveDisplayModeDidChange(_ activeDisplayMode: NCWidgetDisplayMode, withMaximumSize maxSize: CGSize)
}

extension NCWidgetProviding {
  /// Calls the form that awaits.
  @preconcurrency public func widgetPerformUpdate(completionHandler: @escaping @Sendable (NCUpdateResult) -> Void) {
    Task { completionHandler(await widgetPerformUpdate()) }
  }

  /// There is nothing to fetch.
  public func widgetPerformUpdate() async -> NCUpdateResult { .newData }
  /// Does nothing.
  public func widgetActiveDisplayModeDidChange(
    _ activeDisplayMode: NCWidgetDisplayMode, withMaximumSize maxSize: CGSize
  ) {}
}

extension NSExtensionContext {
  /// With `.expanded`, the widget has a Show More button.
  public var widgetLargestAvailableDisplayMode: NCWidgetDisplayMode {
    get { state.withLock(\.largestMode) }
    set {
      state.withLock { $0.largestMode = newValue }
      send(.object(["expandable": newValue == .expanded]))
    }
  }

  /// The mode that the user has chosen.
  public var widgetActiveDisplayMode: NCWidgetDisplayMode { state.withLock(\.activeMode) }

  /// About how much room a widget should take, in pixels.
  public func widgetMaximumSize(for displayMode: NCWidgetDisplayMode) -> CGSize {
    CGSize(width: 620, height: displayMode == .compact ? 110 : 600)
  }
}

extension CardViewController {
  /// The user has worked a control, which lets a widget open one link.
  func noteGesture() {
    if self is any NCWidgetProviding { extensionContext?.state.withLock { $0.mayOpen = true } }
  }
}

extension ExtensionHost {
  /// Serves a widget for as long as the Today page is on show.
  @MainActor public static func run(_ makeWidget: @autoclosure () -> some CardViewController & NCWidgetProviding)
    -> Never
  {
    let server = CardServer()
    let widget = makeWidget()
    let context = NSExtensionContext(send: server.send)
    server.serve(widget) { event, message in
      guard event == "update" else { return }
      let mode: NCWidgetDisplayMode = message["mode"] == .text("expanded") ? .expanded : .compact
      let isNew = widget.extensionContext == nil || mode != context.widgetActiveDisplayMode
      context.state.withLock { $0.activeMode = mode }
      if widget.extensionContext == nil {
        widget.beginRequest(with: context)
        widget.willAppear()
      }
      if isNew { widget.widgetActiveDisplayModeDidChange(mode, withMaximumSize: context.widgetMaximumSize(for: mode)) }
      widget.widgetPerformUpdate { result in
        DispatchQueue.main.async {
          guard result != .failed else { return server.send(.object(["result": "failed"])) }
          server.show { widget.card }
          widget.didAppear()
        }
      }
    }
  }
}
