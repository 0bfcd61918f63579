internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueStore
internal import PopcueSystem

/// Gives the store a large cache for an import, a long list or a search, and the memory back a moment later.
final class CacheWidth {
  private static let linger: Span = .milliseconds(500)

  private let loop: EventLoop
  private let store: () -> Store?
  /// A list does not say when its caller has had enough.
  private var timer: EventLoop.Source?

  init(loop: EventLoop, store: @escaping () -> Store?) {
    self.loop = loop
    self.store = store
  }

  /// Call it for each slice or page.
  func widen() {
    if timer == nil { store()?.setCache(isWide: true) }
    timer = loop.after(Self.linger) { [unowned self] in
      timer = nil
      store()?.setCache(isWide: false)
      ThisProcess.returnUnusedMemory()
    }
  }
}
