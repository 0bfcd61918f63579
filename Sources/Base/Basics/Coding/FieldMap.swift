/// Carries a record's properties to or from a dictionary, or its CBOR. A property at its default is left out.
///
/// A request has some seventy fields, of which a few are set. So passing over a field is inlined, and costs next to nothing.
package struct FieldMap {
  struct Pair {
    let key: String
    let value: Value
  }

  enum Mode {
    case writing, reading, strictReading
    /// To and from CBOR, with no ``Value`` between.
    case encoding, decoding
    /// Collects every key.
    case listing
  }

  /// What has been written, or what is left to read.
  private(set) var pairs: [Pair] = []
  private(set) var failure: Failure?
  private let mode: Mode
  /// The bits of the keys that are worth a closer look.
  private var candidates: UInt64 = .max
  private var encoded: (bytes: [UInt8], count: Int) = ([], 0)
  /// The keys that are left to decode.
  private var source: (reader: CBORReader, keys: [Range<Int>]) = (CBORReader([]), [])

  init(_ mode: Mode) {
    self.mode = mode
    if mode == .writing { pairs.reserveCapacity(12) }
  }

  init(reading fields: [String: Value], strict: Bool) {
    mode = strict ? .strictReading : .reading
    pairs = fields.map(Pair.init)
    candidates = pairs.reduce(0) { bits, pair in
      var key = pair.key
      return bits | key.withUTF8(Self.bit)
    }
  }

  /// Moves the reader past the map.
  init(decoding reader: inout CBORReader) throws {
    let keys = try reader.keyRanges()
    mode = .decoding
    source = (reader, keys)
    candidates = keys.reduce(0) { $0 | reader.withBytes(in: $1, Self.bit) }
  }

  static func encode(_ record: inout some Record, into bytes: inout [UInt8]) {
    let start = bytes.startMap()
    var encoder = FieldMap(.encoding)
    swap(&encoder.encoded.bytes, &bytes)
    record.map(&encoder)
    swap(&encoder.encoded.bytes, &bytes)
    bytes.endMap(startedAt: start, count: encoder.encoded.count)
  }

  @inline(__always)
  package var isReading: Bool { mode != .writing && mode != .encoding }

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
    if !isReading {
      if isSet(property) { write(property, as: key) }
    } else if candidates & key.withUTF8Buffer(Self.bit) != 0 {
      read(key, into: &property)
    }
  }

  @inline(__always)
  private static func bit(of key: UnsafeBufferPointer<UInt8>) -> UInt64 {
    1 &<< (UInt64(key.first ?? 0) &* 5 &+ UInt64(key.last ?? 0) &* 3 &+ UInt64(key.count))
  }

  private mutating func write(_ property: some ValueConvertible, as key: StaticString) {
    guard mode == .encoding else { return pairs.append(Pair(key: key.description, value: property.value)) }
    encoded.bytes.append(key: key)
    property.encode(into: &encoded.bytes)
    encoded.count += 1
  }

  private mutating func read<T: ValueConvertible>(_ key: StaticString, into property: inout T) {
    do {
      if mode == .listing {
        write(Value.null, as: key)
      } else if mode == .decoding {
        if seek(key) { property = try T(from: &source.reader) }
      } else if let value = take(key) {
        property = try T(value, strict: mode == .strictReading)
      }
    } catch is NewerCase {
      return
    } catch {
      refuse(Failure(error).at(key.description.quoted))
    }
  }

  private mutating func take(_ key: StaticString) -> Value? {
    let index = pairs.indices.first { index in
      var name = pairs[index].key
      return name.withUTF8(key.hasBytes)
    }
    guard let index else { return nil }
    pairs.swapAt(index, pairs.count - 1)
    return pairs.removeLast().value
  }

  /// Moves the reader to the value of a key, and returns whether there is one.
  private mutating func seek(_ key: StaticString) -> Bool {
    let index = source.keys.firstIndex { source.reader.withBytes(in: $0, key.hasBytes) }
    guard let index else { return false }
    source.reader.move(toValueOf: source.keys.remove(at: index))
    return true
  }
}

extension StaticString {
  fileprivate func hasBytes(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    bytes.count == utf8CodeUnitCount && withUTF8Buffer(bytes.elementsEqual)
  }
}
