internal import FoundationEssentials

extension Value {
  package init(json bytes: some Sequence<UInt8>) throws {
    do {
      self = try JSONDecoder().decode(JSON.self, from: Data(bytes)).value
    } catch is DecodingError {
      // The decoder does not say what it stumbled on.
      throw Failure(
        .invalid, "not valid JSON: look for a missing double quote, colon or comma, a stray backslash, or NaN")
    }
  }

  /// One line, with its keys in order.
  package var json: String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return (try? encoder.encode(JSON(self))).map { String(decoding: $0, as: UTF8.self) } ?? "null"
  }
}

private struct JSON: Codable {
  let value: Value

  init(_ value: Value) {
    self.value = value
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    func read<T: Decodable>(_ type: T.Type) throws -> T? {
      do { return try container.decode(type) } catch DecodingError.typeMismatch { return nil }
    }
    guard decoder.codingPath.count <= 64 else { throw Failure(.overLimit, "the JSON is nested too deeply") }
    if container.decodeNil() {
      value = .null
    } else if let text = try read(String.self) {
      value = .text(text)
    } else if let fields = try read([String: JSON].self) {
      value = .fields(fields.mapValues(\.value))
    } else if let items = try read([JSON].self) {
      value = .list(items.map(\.value))
    } else if let flag = try read(Bool.self) {
      value = .bool(flag)
    } else if let number = try? container.decode(Int64.self) {
      value = .integer(number)
    } else {
      value = .real(try container.decode(Double.self))
    }
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch value {
    case .null: try container.encodeNil()
    case .bool(let flag): try container.encode(flag)
    case .integer(let number): try container.encode(number)
    case .real(let number): try number.isFinite ? container.encode(number) : container.encodeNil()
    case .text(let text): try container.encode(text)
    case .list(let items): try container.encode(items.map(JSON.init))
    case .fields(let fields): try container.encode(fields.mapValues(JSON.init))
    }
  }
}
