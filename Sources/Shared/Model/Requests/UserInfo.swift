package import PopcueBasics

/// How user info keeps, inside JSON, the types that JSON lacks: `{"popcue-type": "date", "value": "0.5"}`.
package enum UserInfo {
  package enum Tag: String {
    /// Base64.
    case data
    /// Seconds since 2001, as Foundation counts them.
    case date
    /// A floating-point number that JSON would turn into an integer or cannot hold.
    case real
    /// An integer above `Int64.max`.
    case unsigned
  }

  private static let tagKey = "popcue-type"

  package static func tagged(_ tag: Tag, _ text: String) -> Value {
    .fields([tagKey: .text(tag.rawValue), "value": .text(text)])
  }

  package static func tag(of value: Value) -> (tag: Tag, text: String)? {
    guard value.fields?.count == 2, let tag = value[tagKey]?.text.flatMap(Tag.init), let text = value["value"]?.text
    else { return nil }
    return (tag, text)
  }

  /// A tagged value takes one more level in JSON than the app sees.
  package static let jsonLimit: JSONLimit = JSONLimit(
    levels: Limits.userInfoDepth + 1, bytes: Limits.userInfoBytes,
    tooDeep: tr("too many levels of nesting in the user info: the limit is \(Limits.userInfoDepth)"),
    tooLarge: tr("too many bytes in the user info: the limit is \(Limits.userInfoBytes)"))

  static func checkDepth(of info: Value) throws {
    guard depth(of: info) <= Limits.userInfoDepth else { throw jsonLimit.tooDeep }
  }

  /// The levels of nesting as the app sees them, where a tagged value counts as a plain value.
  static func depth(of value: Value) -> Int {
    guard tag(of: value) == nil, let children = value.list ?? value.fields.map({ Array($0.values) }) else { return 0 }
    return 1 + children.reduce(0) { max($0, depth(of: $1)) }
  }
}
