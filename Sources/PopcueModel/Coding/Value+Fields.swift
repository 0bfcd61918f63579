extension Value {
  /// An object without the keys whose value is `nil`.
  package static func object(_ fields: [String: (any ValueConvertible)?]) -> Value {
    .fields(fields.compactMapValues { $0?.value })
  }

  package func adding(_ fields: [String: (any ValueConvertible)?]) -> Value {
    .fields((self.fields ?? [:]).merging(fields.compactMapValues { $0?.value }) { $1 })
  }

  /// The field of this name, if there is one. A failure names it.
  package func read<T: ValueConvertible>(_ key: String) throws -> T? {
    try Failure.naming(key.quoted) { try T?(self[key] ?? .null, strict: true) }
  }
}
