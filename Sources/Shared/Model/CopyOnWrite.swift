/// Keeps a large field on the heap, where the copies of its record share it until one of them changes it.
@propertyWrapper
package struct CopyOnWrite<Wrapped: Equatable & Sendable>: Equatable, Sendable {
  /// An array with one element gives copy-on-write.
  private var storage: [Wrapped]

  package init(wrappedValue: Wrapped) {
    storage = [wrappedValue]
  }

  package var wrappedValue: Wrapped {
    @inline(__always) get { storage[0] }
    @inline(__always) _modify { yield &storage[0] }
  }
}
