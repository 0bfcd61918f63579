internal import FoundationEssentials

extension Value {
  /// Beyond any valid input, and shallow enough for code that recurses over a value.
  private static let mostJSONLevels = 65

  package init(json bytes: some Sequence<UInt8>) throws {
    try self.init(JSONOutline(bytes))
  }

  /// `JSONDecoder` tells a value's type only by throwing, which takes far longer than decoding it. So the decoder checks
  /// the syntax and reads the strings and numbers, and the outline says which comes next.
  package init(_ outline: JSONOutline) throws {
    try Limits.check(count: outline.whole.depth, "levels of nesting", atMost: Self.mostJSONLevels)
    // Given NUL bytes, the decoder would read UTF-16, which the outline does not.
    guard !outline.bytes.contains(0) else { throw Failure.malformedJSON }
    let decoder = JSONDecoder()
    do {
      _ = try decoder.decode(Scanned.self, from: Data(outline.bytes))
      let scalars = try decoder.decode(Scalars.self, from: Data(outline.scalars), configuration: outline.tokens)
      var builder = Builder(tokens: outline.tokens[...], scalars: scalars.values[...])
      self = builder.next() ?? .null
    } catch is DecodingError {
      throw Failure.malformedJSON
    }
  }

  /// As one line of a stream.
  package var jsonLine: [UInt8] { Array((json + "\n").utf8) }

  /// One line, with its keys in order.
  package var json: String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return (try? encoder.encode(Encoded(value: self))).map { String(decoding: $0, as: UTF8.self) } ?? "null"
  }
}

extension Failure {
  /// The decoder does not say what it stumbled on.
  fileprivate static let malformedJSON = Failure(
    .invalid, "not valid JSON: look for a missing double quote, colon or comma, a stray backslash, or NaN")
}

/// Decoding this checks the syntax, apart from what is inside strings and numbers.
private struct Scanned: Decodable {
  init(from decoder: any Decoder) {}
}

private struct Scalars: DecodableWithConfiguration {
  private(set) var values: [Value] = []

  init(from decoder: any Decoder, configuration tokens: [JSONOutline.Token]) throws {
    var container = try decoder.unkeyedContainer()
    for token in tokens {
      switch token {
      case .text: values.append(.text(try container.decode(String.self)))
      case .integer, .real: values.append(try Self.number(from: &container, isInteger: token == .integer))
      case .object, .list, .end, .yes, .no, .null: break
      }
    }
  }

  private static func number(from container: inout any UnkeyedDecodingContainer, isInteger: Bool) throws -> Value {
    if isInteger, let number = try? container.decode(Int64.self) { return .integer(number) }
    if let number = try? container.decode(Double.self) {
      return (isInteger ? nil : Int64(exactly: number)).map { .integer($0) } ?? .real(number)
    }
    // A number too near zero for `Double` reads as the integer 0.
    if let number = try? container.decode(Int64.self) { return .integer(number) }
    throw Failure(.invalid, "not valid JSON: a number is malformed, or over the limit of 1.8e308")
  }
}

private struct Builder {
  var tokens: ArraySlice<JSONOutline.Token>
  var scalars: ArraySlice<Value>

  /// `nil` at the end of an object or a list.
  mutating func next() -> Value? {
    switch tokens.popFirst() {
    case .end, nil: return nil
    case .text, .integer, .real: return scalars.popFirst()
    case .yes: return .bool(true)
    case .no: return .bool(false)
    case .null: return .null
    case .list:
      var items: [Value] = []
      while let item = next() { items.append(item) }
      return .list(items)
    case .object:
      var pairs: [(String, Value)] = []
      while let key = next()?.text, let value = next() { pairs.append((key, value)) }
      return .fields(Dictionary(pairs) { first, _ in first })
    }
  }
}

private struct Encoded: Encodable {
  let value: Value

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch value {
    case .null: try container.encodeNil()
    case .bool(let flag): try container.encode(flag)
    case .integer(let number): try container.encode(number)
    case .real(let number): try number.isFinite ? container.encode(number) : container.encodeNil()
    case .text(let text): try container.encode(text)
    case .list(let items): try container.encode(items.map(Encoded.init))
    case .fields(let fields): try container.encode(fields.mapValues(Encoded.init))
    }
  }
}
