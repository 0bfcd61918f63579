/// An object on its way out as JSON. Over a long list, making the dictionaries of a ``Value`` would take a third of the time.
package struct JSONObject {
  /// Each key, with `nil` for one that is left out.
  package typealias Members = KeyValuePairs<String, Value?>

  private(set) var pairs: [FieldMap.Pair]

  package init(_ members: Members) {
    pairs = []
    pairs.reserveCapacity(12)
    for case (let key, let value?) in members { pairs.append(FieldMap.Pair(key: key, value: value)) }
  }

  package init(_ record: some Record) {
    pairs = record.pairs
  }

  package init(fields: [String: Value]) {
    pairs = fields.map(FieldMap.Pair.init)
  }

  package var value: Value { Value(pairs: pairs) }

  /// A new member takes the place of one with the same key.
  package consuming func adding(_ members: Members) -> JSONObject {
    for case (let key, let value?) in members {
      pairs.removeAll { $0.key.utf8.count == key.utf8.count && $0.key == key }
      pairs.append(FieldMap.Pair(key: key, value: value))
    }
    return self
  }
}

extension Value {
  init(pairs: [FieldMap.Pair]) {
    var fields = [String: Value](minimumCapacity: pairs.count)
    for pair in pairs { fields[pair.key] = pair.value }
    self = .fields(fields)
  }
}
