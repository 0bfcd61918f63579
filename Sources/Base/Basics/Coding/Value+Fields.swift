/// The keys and values of an object. A key whose value is `nil` is left out.
package typealias OptionalFields = KeyValuePairs<String, (any ValueConvertible)?>

extension Value {
  package static func object(_ fields: OptionalFields) -> Value {
    Value.null.adding(fields)
  }

  package consuming func adding(_ more: OptionalFields) -> Value {
    var fields = (consume self).fields ?? Dictionary(minimumCapacity: 6)
    for case (let key, let item?) in more { fields[key] = item.value }
    return .fields(fields)
  }

  /// Decodes the field `key` strictly, or returns `nil` if there is no such field. A failure names the key.
  package func read<T: ValueConvertible>(_ key: String) throws -> T? {
    try self[key].flatMap { value in try Failure.naming(key.quoted) { try T?(value, strict: true) } }
  }
}
