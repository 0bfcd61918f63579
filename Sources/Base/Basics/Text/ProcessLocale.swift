/// Loads the process's locale when the first text or date needs it. That takes half a millisecond, and `popcue send`
/// usually has nothing to say.
package enum ProcessLocale {
  /// A program sets this as it starts, before it has threads. A library leaves its app's locale alone.
  nonisolated(unsafe) package static var loader: () -> Void = {}

  private static let loaded: Void = loader()

  package static func load() { loaded }
}
