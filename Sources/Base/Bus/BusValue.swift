package import PopcueSystem

/// A D-Bus value with its type.
package enum BusValue: Equatable, Sendable {
  case bool(Bool)
  case byte(UInt8)
  case int16(Int16)
  case uint16(UInt16)
  case int32(Int32)
  case uint32(UInt32)
  case int64(Int64)
  case uint64(UInt64)
  case double(Double)
  case string(String)
  case objectPath(String)
  case file(OpenFile)
  /// `of` is the elements' signature.
  case array(of: String, [BusValue])
  case structure([BusValue])
  /// An `a{sv}`, with its values unwrapped.
  case dictionary([String: BusValue])
  /// An element of any other kind of dictionary.
  indirect case entry(BusValue, BusValue)
  indirect case variant(BusValue)

  package static func strings(_ strings: [String]) -> BusValue {
    .array(of: "s", strings.map { .string($0) })
  }

  package var signature: String {
    switch self {
    case .bool: "b"
    case .byte: "y"
    case .int16: "n"
    case .uint16: "q"
    case .int32: "i"
    case .uint32: "u"
    case .int64: "x"
    case .uint64: "t"
    case .double: "d"
    case .string: "s"
    case .objectPath: "o"
    case .file: "h"
    case .array(let element, _): "a" + element
    case .structure(let members): "(\(members.map(\.signature).joined()))"
    case .dictionary: "a{sv}"
    case .entry(let key, let value): "{\(key.signature)\(value.signature)}"
    case .variant: "v"
    }
  }

  // The accessors look through variants.

  package var unwrapped: BusValue { if case .variant(let inner) = self { inner.unwrapped } else { self } }
  package var bool: Bool? { if case .bool(let flag) = unwrapped { flag } else { nil } }
  package var double: Double? { if case .double(let number) = unwrapped { number } else { nil } }
  package var file: OpenFile? { if case .file(let file) = unwrapped { file } else { nil } }
  package var dictionary: [String: BusValue]? { if case .dictionary(let fields) = unwrapped { fields } else { nil } }

  package var string: String? {
    switch unwrapped {
    case .string(let text), .objectPath(let text): text
    default: nil
    }
  }

  /// An integer of any width.
  package var integer: Int? {
    switch unwrapped {
    case .byte(let number): Int(number)
    case .int16(let number): Int(number)
    case .uint16(let number): Int(number)
    case .int32(let number): Int(number)
    case .uint32(let number): Int(number)
    case .int64(let number): Int(number)
    case .uint64(let number): Int(exactly: number)
    default: nil
    }
  }

  /// The members of an array, a structure or an entry.
  package var elements: [BusValue]? {
    switch unwrapped {
    case .array(_, let elements), .structure(let elements): elements
    case .entry(let key, let value): [key, value]
    default: nil
    }
  }
}

extension [BusValue] {
  package subscript(safe index: Int) -> BusValue? { indices.contains(index) ? self[index] : nil }
}
