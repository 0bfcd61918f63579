internal import CPopcueGLib
package import PopcueBus
package import PopcueModel

extension Hint {
  /// The hint's value, or `nil` if the text is not of the hint's type. A variant is written in GVariant's text format.
  package var busValue: BusValue? {
    switch kind {
    case .boolean: return flag.map { .bool($0) }
    case .int: return Int32(text).map { .int32($0) }
    case .double: return Double(text).map { .double($0) }
    case .byte: return UInt8(text).map { .byte($0) }
    case .string: return .string(text)
    case .variant: return BusValue(consuming: g_variant_parse(nil, text, nil, nil, nil), depthLeft: 8)
    }
  }
}

extension BusValue {
  /// Converts a `GVariant` and releases it. Fails for any value that would make a bus disconnect its sender.
  fileprivate init?(consuming variant: OpaquePointer?, depthLeft: Int) {
    guard let variant else { return nil }
    defer { g_variant_unref(variant) }
    let type = String(cString: g_variant_get_type_string(variant))
    guard depthLeft > 0, type.count <= 32, !type.contains("m"), !type.contains("h"), !type.contains("g"),
      g_variant_is_signature(type) != 0, !zip(type, type.dropFirst()).contains(where: { $0 == "(" && $1 == ")" }),
      type.first != "{" || depthLeft < 8
    else { return nil }
    let count = g_variant_is_container(variant) == 0 ? 0 : g_variant_n_children(variant)
    let children = (0..<count).compactMap {
      BusValue(consuming: g_variant_get_child_value(variant, $0), depthLeft: depthLeft - 1)
    }
    guard children.count == count else { return nil }
    switch type.first {
    case "b": self = .bool(g_variant_get_boolean(variant) != 0)
    case "y": self = .byte(g_variant_get_byte(variant))
    case "n": self = .int16(g_variant_get_int16(variant))
    case "q": self = .uint16(g_variant_get_uint16(variant))
    case "i": self = .int32(g_variant_get_int32(variant))
    case "u": self = .uint32(g_variant_get_uint32(variant))
    case "x": self = .int64(Int64(g_variant_get_int64(variant)))
    case "t": self = .uint64(UInt64(g_variant_get_uint64(variant)))
    case "d": self = .double(g_variant_get_double(variant))
    case "s": self = .string(String(cString: g_variant_get_string(variant, nil)))
    case "o": self = .objectPath(String(cString: g_variant_get_string(variant, nil)))
    case "a": self = .array(of: String(type.dropFirst()), children)
    case "(": self = .structure(children)
    case "{": self = .entry(children[0], children[1])
    case "v" where children[0].signature.first != "{": self = .variant(children[0])
    default: return nil
    }
  }
}
