/// Carries a record's properties to or from a dictionary. A property at its default is left out.
///
/// A request has some seventy fields, of which a few are set. So passing over a field is inlined, and costs next to nothing.
package struct FieldMap {
  struct Pair {
    let key: String
    let value: Value
  }

  enum Mode {
    case writing, reading, strictReading
    /// Collects every key.
    case listing
  }

  /// What has been written, or what is left to read.
  private(set) var pairs: [Pair] = []
  private(set) var failure: Failure?
  private let mode: Mode
  /// The bits of the keys that are worth a closer look.
  private var candidates: UInt64 = .max

  init(_ mode: Mode) {
    self.mode = mode
    pairs.reserveCapacity(12)
  }

  init(reading pairs: consuming [Pair], strict: Bool) {
    mode = strict ? .strictReading : .reading
    self.pairs = pairs
    candidates = self.pairs.reduce(0) { bits, pair in
      var key = pair.key
      return bits | key.withUTF8(Self.bit)
    }
  }

  package var isReading: Bool { mode != .writing }

  @inline(__always)
  package mutating func callAsFunction<T: ValueConvertible>(_ key: StaticString, _ property: inout T, default blank: T)
  {
    map(key, &property) { $0 != blank }
  }

  /// Maps a property that is written whatever its value.
  @inline(__always)
  package mutating func always<T: ValueConvertible>(_ key: StaticString, _ property: inout T) {
    map(key, &property) { _ in true }
  }

  @inline(__always)
  package mutating func callAsFunction(_ key: StaticString, _ property: inout String) {
    map(key, &property) { !$0.isEmpty }
  }

  @inline(__always)
  package mutating func callAsFunction(_ key: StaticString, _ property: inout Bool) {
    self(key, &property, default: false)
  }

  @inline(__always)
  package mutating func callAsFunction(_ key: StaticString, _ property: inout Int) {
    self(key, &property, default: 0)
  }

  @inline(__always)
  package mutating func callAsFunction<T: ValueConvertible>(_ key: StaticString, _ property: inout T?) {
    map(key, &property) { if case .some = $0 { true } else { false } }
  }

  @inline(__always)
  package mutating func callAsFunction<T: ValueConvertible>(_ key: StaticString, _ property: inout [T]) {
    map(key, &property) { !$0.isEmpty }
  }

  @inline(__always)
  package mutating func callAsFunction<T: ValueConvertible>(_ key: StaticString, _ property: inout [String: T]) {
    map(key, &property) { !$0.isEmpty }
  }

  package mutating func refuse(_ reason: Failure) {
    failure = failure ?? reason
  }

  @inline(__always)
  private mutating func map<T: ValueConvertible>(_ key: StaticString, _ property: inout T, isSet: (T) -> Bool) {
    if mode == .writing {
      if isSet(property) { write(key, property.value) }
    } else if candidates & key.withUTF8Buffer(Self.bit) != 0, let value = take(key) {
      read(value, of: key, into: &property)
    }
  }

  @inline(__always)
  private static func bit(of key: UnsafeBufferPointer<UInt8>) -> UInt64 {
    1 &<< (UInt64(key.first ?? 0) &* 5 &+ UInt64(key.last ?? 0) &* 3 &+ UInt64(key.count))
  }

  private mutating func write(_ key: StaticString, _ value: Value) {
    pairs.append(Pair(key: key.description, value: value))
  }

  private mutating func take(_ key: StaticString) -> Value? {
    guard mode != .listing else {
      write(key, .null)
      return nil
    }
    guard let index = pairs.indices.first(where: { pairs[$0].key.hasBytes(of: key) }) else { return nil }
    pairs.swapAt(index, pairs.count - 1)
    return pairs.removeLast().value
  }

  private mutating func read<T: ValueConvertible>(_ value: Value, of key: StaticString, into property: inout T) {
    do {
      property = try T(value, strict: mode == .strictReading)
    } catch is NewerCase {
      return
    } catch {
      refuse(Failure(error).at(key.description.quoted))
    }
  }
}

extension String {
  fileprivate func hasBytes(of other: StaticString) -> Bool {
    var text = self
    return utf8.count == other.utf8CodeUnitCount && text.withUTF8 { bytes in other.withUTF8Buffer(bytes.elementsEqual) }
  }
}
