/// Reads CBOR items one after another.
package struct CBORReader: Sendable {
  private static var malformed: Failure { Failure(.invalid, tr("the data is cut short or is not CBOR")) }
  private static let deepest = 64
  private let bytes: [UInt8]
  private var position = 0

  package init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  package var remainingCount: Int { bytes.count - position }
  package var isAtEnd: Bool { remainingCount == 0 }

  /// Discards the bytes that have been read, and appends `more` to the rest.
  package mutating func append(_ more: [UInt8]) {
    self = CBORReader(bytes[position...] + more)
  }

  private mutating func key() throws -> String {
    guard case (_, .text, let count) = try start() else { throw Self.malformed }
    return try text(ofLength: count)
  }

  private mutating func text(ofLength count: UInt64) throws -> String {
    let range = try take(count)
    return String(decoding: bytes[range], as: UTF8.self)
  }

  package mutating func next<Item: ValueConvertible>() throws -> Item {
    try Item(item(depthLeft: Self.deepest), strict: false)
  }

  /// Reads an item's first byte and its argument, which is a value, a length or a count.
  private mutating func start() throws -> (head: UInt8, major: CBORMajor, argument: UInt64) {
    let head = bytes[try take(1).lowerBound]
    guard let major = CBORMajor(rawValue: head >> 5), head & 31 < 28 else { throw Self.malformed }
    guard head & 31 >= 24 else { return (head, major, UInt64(head & 31)) }
    return (head, major, try take(1 << (head & 31 - 24)).reduce(0) { $0 << 8 | UInt64(bytes[$1]) })
  }

  private mutating func item(depthLeft: Int) throws -> Value {
    guard depthLeft > 0 else { throw Self.malformed }
    let (head, major, argument) = try start()
    switch major {
    case .unsigned, .negative:
      guard let number = Int64(exactly: argument) else { throw Self.malformed }
      return .integer(major == .unsigned ? number : ~number)
    case .text:
      return .text(try text(ofLength: argument))
    case .array:
      var items: [Value] = []
      for _ in 0..<argument { items.append(try item(depthLeft: depthLeft - 1)) }
      return .list(items)
    case .map:
      var fields = [String: Value](minimumCapacity: Int(min(argument, 32)))
      for _ in 0..<argument {
        let key = try key()
        fields[key] = try item(depthLeft: depthLeft - 1)
      }
      return .fields(fields)
    case .simple:
      switch CBORSimple(rawValue: head) {
      case .no: return .bool(false)
      case .yes: return .bool(true)
      case .null: return .null
      case .double: return .real(Double(bitPattern: argument))
      case nil: throw Self.malformed
      }
    }
  }

  private mutating func take(_ count: UInt64) throws -> Range<Int> {
    guard count <= remainingCount else { throw Self.malformed }
    position += Int(count)
    return position - Int(count)..<position
  }
}
