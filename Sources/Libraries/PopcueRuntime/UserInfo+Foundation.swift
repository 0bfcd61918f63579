import Foundation
internal import PopcueBasics
package import PopcueModel

extension UserInfo {
  /// The dictionary as Apple's systems hand it back: text keys as `String`, and numbers boxed so that they cast freely.
  package static func normalized(_ info: [AnyHashable: Any]) -> [AnyHashable: Any] {
    (try? fields(of: info, levelsLeft: Limits.userInfoDepth)).map(dictionary) ?? info
  }

  /// A JSON object, or an empty string for an empty dictionary.
  package static func json(_ info: [AnyHashable: Any]) throws -> String {
    guard !info.isEmpty else { return "" }
    return try Failure.naming("userInfo") { try Value.fields(fields(of: info, levelsLeft: Limits.userInfoDepth)).json }
  }

  package static func dictionary(json: String) -> [AnyHashable: Any] {
    json.isEmpty ? [:] : dictionary((try? Value(json: json.utf8).fields) ?? [:])
  }

  private static func dictionary(_ fields: [String: Value]) -> [AnyHashable: Any] {
    fields.mapValues(object)
  }

  private static func fields(of info: [AnyHashable: Any], levelsLeft: Int) throws -> [String: Value] {
    var fields: [String: Value] = [:]
    for (key, item) in info {
      guard let name = key.base as? String else { throw Failure(.invalid, tr("the key \(key) is not a string")) }
      fields[name] = try Failure.naming(name.quoted) { try value(of: item, levelsLeft: levelsLeft - 1) }
    }
    return fields
  }

  private static func value(of item: Any, levelsLeft: Int) throws -> Value {
    if let text = item as? String { return .text(text) }
    if let number = item as? NSNumber { return value(of: number) }
    if let data = item as? Data { return tagged(.data, data.base64EncodedString()) }
    if let date = item as? Date { return tagged(.date, "\(date.timeIntervalSinceReferenceDate)") }
    if item is NSNull { return .null }
    if levelsLeft > 0, let list = item as? [Any] {
      return .list(try list.map { try value(of: $0, levelsLeft: levelsLeft - 1) })
    }
    if levelsLeft > 0, let info = item as? [AnyHashable: Any] {
      return .fields(try fields(of: info, levelsLeft: levelsLeft))
    }
    if item is [Any] || item is [AnyHashable: Any] {
      throw Failure(.overLimit, tr("it is nested more than \(Limits.userInfoDepth) levels deep"))
    }
    throw Failure(
      .invalid, tr("a \(type(of: item)) cannot be stored. Use strings, numbers, Data, Date, arrays and dictionaries."))
  }

  private static func value(of number: NSNumber) -> Value {
    if type(of: number) == type(of: NSNumber(value: true)) { return .bool(number.boolValue) }
    guard "fd".utf8.contains(UInt8(truncatingIfNeeded: number.objCType.pointee)) else {
      return Int64(exactly: number).map { .integer($0) } ?? tagged(.unsigned, "\(number.uint64Value)")
    }
    let real = number.doubleValue
    return real.isFinite && real != real.rounded() ? .real(real) : tagged(.real, "\(real)")
  }

  private static func object(_ value: Value) -> Any {
    switch value {
    case .null: NSNull()
    case .bool(let flag): NSNumber(value: flag)
    case .integer(let number): NSNumber(value: number)
    case .real(let number): NSNumber(value: number)
    case .text(let text): text
    case .list(let items): items.map(object)
    case .fields(let fields): tag(of: value).flatMap(object) ?? fields.mapValues(object)
    }
  }

  private static func object(_ tag: Tag, _ text: String) -> Any? {
    switch tag {
    case .data: Data(base64Encoded: text)
    case .date: Double(text).map(Date.init(timeIntervalSinceReferenceDate:))
    case .real: Double(text).map(NSNumber.init(value:))
    case .unsigned: UInt64(text).map(NSNumber.init(value:))
    }
  }
}
