/// Keeps a field that is large and seldom set on the heap, so that the many copies of its record stay small.
@propertyWrapper
package enum Boxed<Wrapped: Equatable & Sendable>: Equatable, Sendable {
  case empty
  indirect case full(Wrapped)

  package init(wrappedValue: Wrapped?) {
    self = wrappedValue.map(Self.full) ?? .empty
  }

  package var wrappedValue: Wrapped? {
    get { if case .full(let value) = self { value } else { nil } }
    set { self = Boxed(wrappedValue: newValue) }
  }
}
