internal import Dispatch
internal import PopcueSystem

extension ArraySlice where Element: Sendable {
  /// Like `map`, on every core.
  package func concurrentMap<T: Sendable>(_ transform: @Sendable (Element) -> T) -> [T] {
    let parts = Locked<[Int: [T]]>([:])
    DispatchQueue.concurrentPerform(iterations: (count + 99) / 100) { part in
      let results = dropFirst(part * 100).prefix(100).map(transform)
      parts.withLock { $0[part] = results }
    }
    return parts.withLock { $0.sorted { $0.key < $1.key }.flatMap(\.value) }
  }
}
