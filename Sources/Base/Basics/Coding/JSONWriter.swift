extension Value {
  /// One line, with its keys in order.
  package var json: String {
    var bytes: [UInt8] = []
    bytes.append(json: self)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// As one line of a stream.
  package var jsonLine: [UInt8] {
    var bytes: [UInt8] = []
    bytes.append(json: self)
    bytes.append(ascii: "\n")
    return bytes
  }
}

extension [UInt8] {
  package mutating func append(json value: Value) {
    switch value {
    case .null: append(text: "null")
    case .bool(let flag): append(text: flag ? "true" : "false")
    case .integer(let number): append(text: String(number))
    case .real(let number):
      let text = number.isFinite ? number.description : "null"
      append(text: text.removingSuffix(".0") ?? text)
    case .text(let text): append(quoting: text)
    case .list(let items):
      append(ascii: "[")
      for (index, item) in items.enumerated() {
        if index > 0 { append(ascii: ",") }
        append(json: item)
      }
      append(ascii: "]")
    case .fields(let fields): append(json: JSONObject(fields: fields))
    }
  }

  package mutating func append(json object: consuming JSONObject) {
    var pairs = (consume object).pairs
    pairs.sort { $0.key < $1.key }
    append(ascii: "{")
    for index in pairs.indices {
      if index > 0 { append(ascii: ",") }
      append(quoting: pairs[index].key)
      append(ascii: ":")
      append(json: pairs[index].value)
    }
    append(ascii: "}")
  }

  private mutating func append(quoting text: String) {
    var text = text
    append(ascii: "\"")
    text.withUTF8 { bytes in
      guard bytes.contains(where: \.needsJSONEscape) else { return append(contentsOf: bytes) }
      for byte in bytes {
        if byte.needsJSONEscape { append(escaping: byte) } else { append(byte) }
      }
    }
    append(ascii: "\"")
  }

  private mutating func append(escaping byte: UInt8) {
    append(ascii: "\\")
    if let escape = jsonEscapes.first(where: { $0.meaning.value == byte }) { return append(ascii: escape.letter) }
    append(text: (byte < 16 ? "u000" : "u00") + String(byte, radix: 16))
  }
}

/// The escapes that are one letter long.
let jsonEscapes: [(letter: Unicode.Scalar, meaning: Unicode.Scalar)] = [
  ("\"", "\""), ("\\", "\\"), ("n", "\n"), ("t", "\t"), ("r", "\r"), ("b", "\u{8}"), ("f", "\u{C}"), ("/", "/"),
]

extension UInt8 {
  var needsJSONEscape: Bool { self < 0x20 || self == UInt8(ascii: "\"") || self == UInt8(ascii: "\\") }
}
