extension Value {
  /// Beyond any valid input, and shallow enough for code that recurses over a value.
  private static let mostJSONLevels = 65

  package init(json bytes: some Sequence<UInt8>) throws {
    try self.init(JSONOutline(Array(bytes)))
  }

  package init(_ outline: JSONOutline) throws {
    try Limits.check(count: outline.whole.depth, "levels of nesting", atMost: Self.mostJSONLevels)
    var reader = JSONReader(bytes: outline.bytes)
    self = try reader.document()
  }
}

/// Reads RFC 8259. It also takes a byte order mark, and a comma after the last item, as editors leave them.
private struct JSONReader {
  private static let malformed = Failure(
    .invalid, "not valid JSON: look for a missing double quote, colon or comma, a stray backslash, or NaN")
  private static let badNumber = Failure(
    .invalid, "not valid JSON: a number is malformed, or over the limit of 1.8e308")

  let bytes: [UInt8]
  var position = 0

  /// NUL at the end, which nothing accepts.
  private var next: UInt8 { position < bytes.count ? bytes[position] : 0 }

  mutating func document() throws -> Value {
    _ = skip(word: "\u{FEFF}")
    let value = try value()
    skipSpace()
    guard position == bytes.count else { throw Self.malformed }
    return value
  }

  private mutating func value() throws -> Value {
    skipSpace()
    if next == UInt8(ascii: "\"") { return .text(try text()) }
    if next == UInt8(ascii: "-") || next.isDigit { return try number() }
    if skip("{") { return try object() }
    if skip("[") { return try list() }
    if skip(word: "true") { return .bool(true) }
    if skip(word: "false") { return .bool(false) }
    if skip(word: "null") { return .null }
    throw Self.malformed
  }

  /// Of two members with one name, the first counts.
  private mutating func object() throws -> Value {
    var fields = [String: Value](minimumCapacity: 6)
    try items(until: "}") { reader in
      let key = try reader.text()
      reader.skipSpace()
      guard reader.skip(":") else { throw Self.malformed }
      if let first = fields.updateValue(try reader.value(), forKey: key) { fields[key] = first }
    }
    return .fields(fields)
  }

  private mutating func list() throws -> Value {
    var values: [Value] = []
    try items(until: "]") { values.append(try $0.value()) }
    return .list(values)
  }

  private mutating func items(until end: Unicode.Scalar, _ read: (inout Self) throws -> Void) throws {
    repeat {
      skipSpace()
      if skip(end) { return }
      try read(&self)
      skipSpace()
    } while skip(",")
    guard skip(end) else { throw Self.malformed }
  }

  private mutating func text() throws -> String {
    guard skip("\"") else { throw Self.malformed }
    var text = try plainText()
    while skip("\\") {
      text.unicodeScalars.append(try escaped())
      text += try plainText()
    }
    guard skip("\"") else { throw Self.malformed }
    return text
  }

  private mutating func plainText() throws -> String {
    let start = position
    var isASCII = true
    while !next.needsJSONEscape {
      if next >= 0x80 { isASCII = false }
      position += 1
    }
    let text = bytes.text(in: start..<position)
    // Decoding repairs what is not UTF-8.
    guard isASCII || text.utf8.elementsEqual(bytes[start..<position]) else { throw Self.malformed }
    return text
  }

  private mutating func escaped() throws -> Unicode.Scalar {
    for (letter, meaning) in jsonEscapes where skip(letter) { return meaning }
    var units = [try codeUnit()]
    if UTF16.isLeadSurrogate(units[0]), skip("\\") { units.append(try codeUnit()) }
    guard let scalar = String(validating: units, as: UTF16.self)?.unicodeScalars.first else { throw Self.malformed }
    return scalar
  }

  private mutating func codeUnit() throws -> UInt16 {
    guard skip("u"), case let digits = bytes[position...].prefix(4), digits.count(where: \.isHexDigit) == 4,
      let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16)
    else { throw Self.malformed }
    position += 4
    return unit
  }

  /// A whole number is an integer however it is written, as far as one can hold it.
  private mutating func number() throws -> Value {
    let start = position
    _ = skip("-")
    if !skip("0") { try digits() }
    let wholeEnd = position
    if skip(".") { try digits() }
    if skip("e") || skip("E") {
      _ = skip("+") || skip("-")
      try digits()
    }
    let spelling = String(decoding: bytes[start..<position], as: UTF8.self)
    if position == wholeEnd, let number = Int64(spelling) { return .integer(number) }
    guard let number = Double(spelling), number.isFinite, !next.isDigit else { throw Self.badNumber }
    return (position == wholeEnd ? nil : Int64(exactly: number)).map { .integer($0) } ?? .real(number)
  }

  private mutating func digits() throws {
    guard next.isDigit else { throw Self.badNumber }
    while next.isDigit { position += 1 }
  }

  private mutating func skipSpace() {
    while skip(" ") || skip("\n") || skip("\t") || skip("\r") {}
  }

  private mutating func skip(_ scalar: Unicode.Scalar) -> Bool {
    guard next == UInt8(ascii: scalar) else { return false }
    position += 1
    return true
  }

  private mutating func skip(word: String) -> Bool {
    guard bytes[position...].starts(with: word.utf8) else { return false }
    position += word.utf8.count
    return true
  }
}
