// Values are stored as CBOR (RFC 8949), using its definite-length items only. CBOR keeps integers, reals and text apart
// exactly and needs no escaping, and its items can follow one another in a file. The toolchain has no coder for it.

enum CBORMajor: UInt8 {
  case unsigned = 0
  case negative = 1
  case text = 3
  case array = 4
  case map = 5
  case simple = 7
}

enum CBORSimple: UInt8 {
  case no = 0xF4
  case yes = 0xF5
  case null = 0xF6
  case double = 0xFB
}

extension ValueConvertible {
  package var cbor: [UInt8] {
    var bytes: [UInt8] = []
    bytes.append(item: value)
    return bytes
  }

  package init(cbor bytes: [UInt8]) throws {
    var reader = CBORReader(bytes)
    self = try reader.next()
  }
}

extension [UInt8] {
  fileprivate mutating func append(item: Value) {
    switch item {
    case .null: append(CBORSimple.null.rawValue)
    case .bool(let flag): append((flag ? CBORSimple.yes : .no).rawValue)
    case .integer(let number): append(head: number < 0 ? .negative : .unsigned, UInt64(number < 0 ? ~number : number))
    case .real(let number):
      append(CBORSimple.double.rawValue)
      append(bigEndian: number.bitPattern, width: 8)
    case .text(let text): append(item: text)
    case .list(let items):
      append(head: .array, UInt64(items.count))
      for item in items { append(item: item) }
    case .fields(let fields):
      append(head: .map, UInt64(fields.count))
      for (key, item) in fields {
        append(item: key)
        append(item: item)
      }
    }
  }

  private mutating func append(item text: String) {
    append(head: .text, UInt64(text.utf8.count))
    self += text.utf8
  }

  private mutating func append(head major: CBORMajor, _ argument: UInt64) {
    guard argument >= 24 else { return append(major.rawValue << 5 | UInt8(argument)) }
    let size: UInt8 = argument < 1 << 8 ? 0 : argument < 1 << 16 ? 1 : argument < 1 << 32 ? 2 : 3
    append(major.rawValue << 5 | (24 + size))
    append(bigEndian: argument, width: 1 << Int(size))
  }

  private mutating func append(bigEndian number: UInt64, width: Int) {
    Swift.withUnsafeBytes(of: number.bigEndian) {
      append(contentsOf: UnsafeRawBufferPointer(rebasing: $0.suffix(width)))
    }
  }
}
