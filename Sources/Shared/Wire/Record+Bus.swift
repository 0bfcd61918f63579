package import PopcueBasics
package import PopcueBus
package import PopcueSystem

/// The key under which any method's input may carry open files, by the path that they stand for.
private let filesKey = "files"

extension Record {
  package func busValue(files: [String: OpenFile] = [:]) -> BusValue {
    var fields = value.busValue.dictionary ?? [:]
    if !files.isEmpty { fields[filesKey] = .dictionary(files.mapValues { .file($0) }) }
    return .dictionary(fields)
  }

  package init(arguments: [BusValue], strict: Bool) throws {
    try self.init(Value(busArguments: arguments), strict: strict)
  }
}

extension Message {

  package var files: [String: OpenFile] {
    arguments.first?.dictionary?[filesKey].flatMap(\.namedValues)?.compactMapValues(\.file) ?? [:]
  }
}

extension BusValue {
  /// The entries of any bus dictionary whose keys are text, whatever the type of its values.
  fileprivate var namedValues: [String: BusValue]? {
    guard case .array(let signature, let entries) = unwrapped, signature.hasPrefix("{s") else { return dictionary }
    var fields: [String: BusValue] = [:]
    for case .entry(.string(let key), let value) in entries { fields[key] = value }
    return fields
  }
}

extension Value {
  /// The one dictionary that each of our calls, replies and signals carries, without its files.
  package init(busArguments arguments: [BusValue]) throws {
    guard arguments.count == 1, case .dictionary(var fields) = arguments[0] else {
      let signature = arguments.map(\.signature).joined()
      throw Failure(
        .invalid,
        signature.isEmpty
          ? tr("expected one argument of type a{sv}, found none")
          : tr("expected one argument of type a{sv}, found \(signature)"))
    }
    fields[filesKey] = nil
    try self.init(.dictionary(fields))
  }

  fileprivate init(_ bus: BusValue) throws {
    if let text = bus.string {
      self = .text(text)
    } else if let flag = bus.bool {
      self = .bool(flag)
    } else if let number = bus.integer {
      self = .integer(Int64(number))
    } else if let number = bus.double {
      self = .real(number)
    } else if let fields = bus.namedValues {
      self = .fields(try fields.mapValues(Value.init))
    } else if let elements = bus.elements {
      self = .list(try elements.map(Value.init))
    } else {
      throw Failure(.invalid, tr("a value of type \(bus.unwrapped.signature) is out of place or out of range"))
    }
  }

  package var busValue: BusValue {
    switch self {
    case .null: return .string("")
    case .bool(let flag): return .bool(flag)
    case .integer(let number): return .int64(number)
    case .real(let number): return .double(number)
    case .text(let text): return .string(text)
    case .fields(let fields): return .dictionary(fields.mapValues(\.busValue))
    case .list(let items):
      let elements = items.map(\.busValue)
      if let signature = elements.first?.signature, elements.allSatisfy({ $0.signature == signature }) {
        return .array(of: signature, elements)
      }
      return .array(of: "v", elements.map { .variant($0) })
    }
  }
}
