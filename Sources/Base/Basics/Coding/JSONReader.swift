extension Value {
  /// Reads a whole JSON text, which may start with a byte order mark.
  package init(json bytes: some Collection<UInt8>, within limit: JSONLimit = .usual) throws {
    let mark = "\u{FEFF}".utf8
    var reader = JSONReader(ByteSource(Array(bytes.dropFirst(bytes.starts(with: mark) ? mark.count : 0))))
    self = try reader.value(within: limit)
    try reader.requireEnd()
  }
}

/// Reads JSON (RFC 8259). It also accepts a comma after the last item, since people leave one when they edit.
///
/// Foundation's readers do not keep integers and reals apart exactly, read no streams, and cannot stop at a limit.
package struct JSONReader {
  package static var unclosedString: Failure { Failure(.invalid, tr("not valid JSON (a string is never closed)")) }
  private static var unclosedObject: Failure { Failure(.invalid, tr("not valid JSON (the object is never closed)")) }
  package static var notUTF8: Failure { Failure(.invalid, tr("it is not UTF-8 text. Save the file as UTF-8.")) }
  private static let malformed = Failure(
    .invalid, tr("not valid JSON: look for a missing double quote, colon or comma, a stray backslash, or NaN"))
  private static let badNumber = Failure(
    .invalid, tr("not valid JSON: a number is malformed, or over the limit of 1.8e308"))

  /// A caller may take the bytes that stand between two values.
  package var source: ByteSource
  /// Whether each line should hold one object. A brace that starts a line then shows that the object before it was cut
  /// short.
  package var expectsOneObjectALine: Bool = false
  private var limit = JSONLimit.usual
  private var memberLimits: [String: JSONLimit] = [:]
  /// How much of `limit` the value that is being read has used.
  private var used = (levels: 0, bytes: 0)

  /// What a failure has left open.
  private var unclosed = (objects: 0, isInString: false)

  package init(_ source: ByteSource) {
    self.source = source
  }

  /// Reads the next value. A top-level member that is named in `members` is held to the limit given there instead.
  package mutating func value(within limit: JSONLimit, members: [String: JSONLimit] = [:]) throws -> Value {
    (self.limit, memberLimits, used) = (limit, members, (0, 0))
    return try value()
  }

  /// After a failure, passes over the rest of the object: through its closing brace, or up to a line that starts with
  /// another. Returns false if neither comes within `limit` bytes.
  package mutating func skipFaultyObject(withinBytes limit: Int) throws -> Bool {
    defer { unclosed = (0, false) }
    for _ in 0..<limit {
      if try source.isAtLineStart && source.peek() == UInt8(ascii: "{") { return true }
      switch (try source.take().map(Unicode.Scalar.init), unclosed.isInString) {
      case (nil, _): return true
      case ("\"", _): unclosed.isInString.toggle()
      case ("\\", true): _ = try source.take()
      // After a string that is never closed, the braces can no longer be counted.
      case ("\n", true): unclosed = (0, false)
      case ("{", false) where unclosed.objects > 0: unclosed.objects += 1
      case ("}", false) where unclosed.objects > 0:
        unclosed.objects -= 1
        if unclosed.objects == 0 { return true }
      default: break
      }
    }
    return false
  }

  fileprivate mutating func requireEnd() throws {
    try skipSpace()
    guard try source.peek() == nil else { throw Self.malformed }
  }

  private mutating func value() throws -> Value {
    try skipSpace()
    try spend(bytes: 1)
    switch try source.peek().map(Unicode.Scalar.init) {
    case "\"": return .text(try text())
    case "-", .some("0"..."9"): return try number()
    case "{" where !(expectsOneObjectALine && source.isAtLineStart && used.bytes > 1): return try object()
    case "[": return try list()
    case "t": return try word("true", meaning: .bool(true))
    case "f": return try word("false", meaning: .bool(false))
    case "n": return try word("null", meaning: .null)
    default: throw try unexpectedByte()
    }
  }

  /// Reads an object. If two members have the same name, the first counts.
  private mutating func object() throws -> Value {
    var fields: [String: Value] = [:]
    unclosed.objects += 1
    try items(until: "}") { reader in
      let key = try reader.text()
      try reader.skipSpace()
      try reader.expect(":")
      if let first = fields.updateValue(try reader.member(named: key), forKey: key) { fields[key] = first }
    }
    unclosed.objects -= 1
    return .fields(fields)
  }

  private mutating func member(named key: String) throws -> Value {
    guard used.levels == 1, let ownLimit = memberLimits[key] else { return try value() }
    let outer = (limit, memberLimits, used)
    defer { (limit, memberLimits, used) = outer }
    return try value(within: ownLimit)
  }

  private mutating func list() throws -> Value {
    var values: [Value] = []
    try items(until: "]") { values.append(try $0.value()) }
    return .list(values)
  }

  /// Reads from an opening bracket through the one that closes it.
  private mutating func items(until end: Unicode.Scalar, _ readItem: (inout Self) throws -> Void) throws {
    _ = try source.take()
    used.levels += 1
    defer { used.levels -= 1 }
    guard used.levels <= limit.levels else { throw limit.tooDeep }
    repeat {
      try skipSpace()
      if try source.skip(end) { return }
      try readItem(&self)
      try spend(bytes: 1)
      try skipSpace()
    } while try source.skip(",")
    try expect(end)
  }

  private mutating func text() throws -> String {
    try expect("\"")
    unclosed.isInString = true
    var bytes: [UInt8] = []
    while try !source.skip("\"") {
      if let byte = try source.take(if: { !$0.needsJSONEscape }) {
        bytes.append(byte)
      } else if try source.skip("\\") {
        bytes += try escapedScalar().utf8
      } else {
        throw try [nil, UInt8(ascii: "\n"), UInt8(ascii: "\r")].contains(source.peek())
          ? Self.unclosedString : unexpectedByte()
      }
      try spend(bytes: 1)
    }
    unclosed.isInString = false
    guard let text = String(validating: bytes, as: UTF8.self) else { throw Self.notUTF8 }
    return text
  }

  private mutating func escapedScalar() throws -> Unicode.Scalar {
    for (letter, meaning) in jsonEscapes where try source.skip(letter) { return meaning }
    var units = [try codeUnit()]
    if UTF16.isLeadSurrogate(units[0]), try source.skip("\\") { units.append(try codeUnit()) }
    guard let scalar = String(validating: units, as: UTF16.self)?.unicodeScalars.first else { throw Self.malformed }
    return scalar
  }

  private mutating func codeUnit() throws -> UInt16 {
    guard try source.skip("u") else { throw Self.malformed }
    let digits = try (0..<4).compactMap { _ in try source.take(if: \.isHexDigit) }
    guard digits.count == 4, let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16) else {
      throw Self.malformed
    }
    return unit
  }

  /// Reads a number. A whole number that fits `Int64` becomes an integer, however it is written.
  private mutating func number() throws -> Value {
    let sign = try source.skip("-") ? "-" : ""
    let whole = try sign + (source.skip("0") ? "0" : digits())
    var spelling = whole
    if try source.skip(".") { spelling += try "." + digits() }
    if try source.skip("e") || source.skip("E") {
      spelling += try (!source.skip("+") && source.skip("-") ? "e-" : "e") + digits()
    }
    guard let number = Double(spelling), number.isFinite, try source.peek()?.isDigit != true else {
      throw Self.badNumber
    }
    return (spelling == whole ? Int64(whole) : Int64(exactly: number)).map { .integer($0) } ?? .real(number)
  }

  private mutating func digits() throws -> String {
    var digits: [UInt8] = []
    while let digit = try source.take(if: \.isDigit) {
      if !digits.isEmpty { try spend(bytes: 1) }
      digits.append(digit)
    }
    guard !digits.isEmpty else { throw Self.badNumber }
    return String(decoding: digits, as: UTF8.self)
  }

  private mutating func word(_ word: String, meaning: Value) throws -> Value {
    for letter in word.unicodeScalars { try expect(letter) }
    return meaning
  }

  private mutating func skipSpace() throws {
    while try source.take(if: { $0 == 0x20 || $0 == 0x0A || $0 == 0x0D || $0 == 0x09 }) != nil {}
  }

  private mutating func expect(_ character: Unicode.Scalar) throws {
    guard try source.skip(character) else { throw try unexpectedByte() }
  }

  private mutating func spend(bytes count: Int) throws {
    used.bytes += count
    guard used.bytes <= limit.bytes else { throw limit.tooLarge }
  }

  /// The failure that best explains why the next byte is out of place.
  private mutating func unexpectedByte() throws -> Failure {
    switch try source.peek() {
    case nil where used.levels > 0, UInt8(ascii: "{") where source.isAtLineStart: Self.unclosedObject
    // UTF-16 and UTF-32 have zeros between their ASCII characters.
    case 0: Self.notUTF8
    default: Self.malformed
    }
  }
}
