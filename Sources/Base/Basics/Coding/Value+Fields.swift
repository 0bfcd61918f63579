/// The keys of an object, with `nil` for those that it leaves out.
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

  /// The field of this name, if there is one. A failure names it.
  package func read<T: ValueConvertible>(_ key: String) throws -> T? {
    try self[key].flatMap { value in try Failure.naming(key.quoted) { try T?(value, strict: true) } }
  }
}
