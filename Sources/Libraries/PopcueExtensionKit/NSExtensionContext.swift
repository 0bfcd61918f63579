import Foundation
package import PopcueBasics
package import PopcueModel
package import PopcueSystem

/// An extension's way to its host. Any thread may use it.
public final class NSExtensionContext: NSObject, @unchecked Sendable {
  /// What the points keep in it.
  package struct State {
    package var actions: [Action] = []
    package var isPlaying: Bool = false
    var mayOpen: Bool = false
    var activeMode: NCWidgetDisplayMode = .compact
    var largestMode: NCWidgetDisplayMode = .compact
  }

  /// For a share or an action extension, one ``NSExtensionItem`` whose attachments are what is shared.
  public let inputItems: [Any]

  package let state: Locked<State> = Locked(State())
  package let send: @Sendable (Value) -> Void

  package init(inputItems: [Any] = [], send: @escaping @Sendable (Value) -> Void) {
    self.inputItems = inputItems
    self.send = send
  }

  /// Ends a share or an action. `items` are extension items, or plain texts, URLs and data.
  public func completeRequest(returningItems items: [Any]?, completionHandler: ((Bool) -> Void)? = nil) {
    do {
      let returned = try [SharedItem](sharing: items ?? [])
      // The host stops the extension once it has heard, so whatever is left to do comes first.
      completionHandler?(false)
      send(.object(["complete": Value.object(["items": returned])]))
    } catch {
      cancelRequest(withError: error)
    }
  }

  /// Ends a share or an action that has not been done.
  public func cancelRequest(withError error: any Error) {
    let isUsers =
      (error as NSError).domain == NSCocoaErrorDomain && (error as NSError).code == CocoaError.userCancelled.rawValue
    send(.object(["cancel": isUsers ? "" : error.localizedDescription]))
  }

  /// Opens a link or a file from a widget, in answer to something that the user has done there.
  ///
  /// The handler gets `false` at any other time, and for a URL that is not absolute.
  public func open(_ url: URL, completionHandler: ((Bool) -> Void)? = nil) {
    let isHeeded = url.scheme != nil && state.withLock { exchange(&$0.mayOpen, with: false) }
    if isHeeded { send(.object(["open": url.isFileURL ? url.path : url.absoluteString])) }
    completionHandler?(isHeeded)
  }
}
