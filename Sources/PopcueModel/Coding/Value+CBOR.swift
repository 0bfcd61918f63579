// Values are stored as CBOR (RFC 8949), using its definite-length items only.

private enum Major: UInt8 {
  case unsigned = 0
  case negative = 1
  case text = 3
  case array = 4
  case map = 5
  case simple = 7
}

private enum Simple: UInt8 {
  case no = 0xF4
  case yes = 0xF5
  case null = 0xF6
  case double = 0xFB
}

extension Value {
  package var cbor: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(256)
    bytes.append(item: self)
    return bytes
  }

  package init(cbor bytes: [UInt8]) throws {
    var reader = CBORReader(bytes)
    self = try reader.next()
  }

  /// Only the named fields of a dictionary, which is much quicker than decoding it all.
  package init(cbor bytes: [UInt8], keeping keys: [String]) throws {
    var reader = CBORReader(bytes)
    self = try reader.fields(keeping: keys)
  }
}

extension [UInt8] {
  fileprivate mutating func append(item: Value) {
    switch item {
    case .null: append(Simple.null.rawValue)
    case .bool(let flag): append((flag ? Simple.yes : .no).rawValue)
    case .integer(let number): append(head: number < 0 ? .negative : .unsigned, UInt64(number < 0 ? ~number : number))
    case .real(let number):
      append(Simple.double.rawValue)
      append(bigEndian: number.bitPattern, width: 8)
    case .text(let text):
      append(head: .text, UInt64(text.utf8.count))
      append(contentsOf: text.utf8)
    case .list(let items):
      append(head: .array, UInt64(items.count))
      for item in items { append(item: item) }
    case .fields(let fields):
      append(head: .map, UInt64(fields.count))
      for (key, item) in fields {
        append(item: .text(key))
        append(item: item)
      }
    }
  }

  private mutating func append(head major: Major, _ argument: UInt64) {
    guard argument >= 24 else { return append(major.rawValue << 5 | UInt8(argument)) }
    let size: UInt8 = argument < 1 << 8 ? 0 : argument < 1 << 16 ? 1 : argument < 1 << 32 ? 2 : 3
    append(major.rawValue << 5 | (24 + size))
    append(bigEndian: argument, width: 1 << Int(size))
  }

  private mutating func append(bigEndian number: UInt64, width: Int) {
    for index in (0..<width).reversed() { append(UInt8(truncatingIfNeeded: number >> (8 * index))) }
  }
}

/// Reads CBOR items one after another.
package struct CBORReader: Sendable {
  private static let malformed = Failure(.invalid, "the data is cut short or is not CBOR")
  private static let deepest = 64
  private var rest: ArraySlice<UInt8>

  package init(_ bytes: [UInt8]) {
    rest = bytes[...]
  }

  package var remainingCount: Int { rest.count }
  package var isAtEnd: Bool { rest.isEmpty }

  package mutating func next() throws -> Value {
    try item(depthLeft: Self.deepest)
  }

  fileprivate mutating func fields(keeping keys: [String]) throws -> Value {
    guard case (_, .map, let count) = try start() else { throw Self.malformed }
    var fields: [String: Value] = [:]
    for _ in 0..<count {
      guard let key = try item(depthLeft: 1).text else { throw Self.malformed }
      if keys.contains(key) { fields[key] = try next() } else { try skip(depthLeft: Self.deepest) }
    }
    return .fields(fields)
  }

  private mutating func skip(depthLeft: Int) throws {
    guard depthLeft > 0 else { throw Self.malformed }
    let (_, major, argument) = try start()
    switch major {
    case .unsigned, .negative, .simple: break
    case .text: _ = try take(argument)
    case .array, .map:
      for _ in 0..<argument {
        if major == .map { try skip(depthLeft: 1) }
        try skip(depthLeft: depthLeft - 1)
      }
    }
  }

  /// An item's first byte, and the number that follows from it: a value, a length or a count.
  private mutating func start() throws -> (head: UInt8, major: Major, argument: UInt64) {
    guard let head = rest.popFirst(), let major = Major(rawValue: head >> 5), head & 31 < 28 else {
      throw Self.malformed
    }
    guard head & 31 >= 24 else { return (head, major, UInt64(head & 31)) }
    return (head, major, try take(1 << (head & 31 - 24)).reduce(0) { $0 << 8 | UInt64($1) })
  }

  private mutating func item(depthLeft: Int) throws -> Value {
    guard depthLeft > 0 else { throw Self.malformed }
    let (head, major, argument) = try start()
    switch major {
    case .unsigned, .negative:
      guard let number = Int64(exactly: argument) else { throw Self.malformed }
      return .integer(major == .unsigned ? number : ~number)
    case .text:
      return .text(String(decoding: try take(argument), as: UTF8.self))
    case .array:
      var items: [Value] = []
      for _ in 0..<argument { items.append(try item(depthLeft: depthLeft - 1)) }
      return .list(items)
    case .map:
      var fields: [String: Value] = [:]
      for _ in 0..<argument {
        guard let key = try item(depthLeft: 1).text else { throw Self.malformed }
        fields[key] = try item(depthLeft: depthLeft - 1)
      }
      return .fields(fields)
    case .simple:
      switch Simple(rawValue: head) {
      case .no: return .bool(false)
      case .yes: return .bool(true)
      case .null: return .null
      case .double: return .real(Double(bitPattern: argument))
      case nil: throw Self.malformed
      }
    }
  }

  private mutating func take(_ count: UInt64) throws -> ArraySlice<UInt8> {
    guard count <= rest.count else { throw Self.malformed }
    defer { rest = rest.dropFirst(Int(count)) }
    return rest.prefix(Int(count))
  }
}
