internal import PopcueSystem

extension ArraySlice where Element: Sendable {
  /// Like `map`, on every core.
  package func concurrentMap<T: Sendable>(_ transform: @escaping @Sendable (Element) -> T) -> [T] {
    let starts = Locked(stride(from: 0, to: count, by: 100).makeIterator())
    let parts = Locked<[Int: [T]]>([:])
    runOnEveryCore(atMost: count / 100) {
      while let start = starts.withLock({ $0.next() }) {
        let results = dropFirst(start).prefix(100).map(transform)
        parts.withLock { $0[start] = results }
      }
    }
    return parts.withLock { $0.sorted { $0.key < $1.key }.flatMap(\.value) }
  }
}
