internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueStore
internal import PopcueSystem

/// Gives the store a large cache for an import, a long list or a search, and frees that memory a moment later.
///
/// With the usual cache of 1 MB, a long list would take a fifth longer, and an import a tenth.
final class CacheWidth {
  private static let linger: Span = .milliseconds(500)

  private let loop: EventLoop
  private let store: () -> Store?
  /// A timer narrows the cache, since a caller does not say when it has read its last page.
  private var timer: EventLoop.Source?

  init(loop: EventLoop, store: @escaping () -> Store?) {
    self.loop = loop
    self.store = store
  }

  /// Widens the cache, or keeps it wide for longer. Call it for each slice or page.
  func widen() {
    if timer == nil { store()?.setCache(isWide: true) }
    timer = loop.after(Self.linger) { [unowned self] in
      timer = nil
      store()?.setCache(isWide: false)
      ThisProcess.returnUnusedMemory()
    }
  }
}
