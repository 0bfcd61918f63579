extension Value {
  /// The value as JSON on one line, with sorted keys.
  package var json: String {
    var bytes: [UInt8] = []
    bytes.append(json: self)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The bytes of ``json`` and a line break, for a stream of JSON lines.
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
    case .null: self += "null".utf8
    case .bool(let flag): self += String(flag).utf8
    case .integer(let number): self += String(number).utf8
    case .real(let number):
      let text = number.isFinite ? number.description : "null"
      self += (text.removingSuffix(".0") ?? text).utf8
    case .text(let text): append(quoting: text)
    case .list(let items):
      append(ascii: "[")
      for (index, item) in items.enumerated() {
        if index > 0 { append(ascii: ",") }
        append(json: item)
      }
      append(ascii: "]")
    case .fields(let fields):
      append(ascii: "{")
      for (index, field) in fields.sorted(by: { $0.key < $1.key }).enumerated() {
        if index > 0 { append(ascii: ",") }
        append(quoting: field.key)
        append(ascii: ":")
        append(json: field.value)
      }
      append(ascii: "}")
    }
  }

  private mutating func append(quoting text: String) {
    append(ascii: "\"")
    for byte in text.utf8 {
      if byte.needsJSONEscape { append(escaping: byte) } else { append(byte) }
    }
    append(ascii: "\"")
  }

  private mutating func append(escaping byte: UInt8) {
    append(ascii: "\\")
    if let escape = jsonEscapes.first(where: { $0.meaning.value == byte }) { return append(ascii: escape.letter) }
    self += ((byte < 16 ? "u000" : "u00") + String(byte, radix: 16)).utf8
  }
}

/// The escapes that are one letter long.
let jsonEscapes: [(letter: Unicode.Scalar, meaning: Unicode.Scalar)] = [
  ("\"", "\""), ("\\", "\\"), ("n", "\n"), ("t", "\t"), ("r", "\r"), ("b", "\u{8}"), ("f", "\u{C}"), ("/", "/"),
]

extension UInt8 {
  var needsJSONEscape: Bool { self < 0x20 || self == UInt8(ascii: "\"") || self == UInt8(ascii: "\\") }
}
