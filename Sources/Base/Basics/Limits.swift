/// Checks of sizes and counts. The error for going over a limit states the limit.
///
/// A `field` is what a message calls the text that is checked, such as "the title".
package enum Limits {
  package static func check(_ text: String, _ field: @autoclosure () -> String, bytes limit: Int) throws {
    try check(count: text.utf8.count, tr("too many bytes in \(field())"), atMost: limit)
  }

  /// `complaint` says what there is too much of, such as "too many hints".
  package static func check(count: Int, _ complaint: @autoclosure () -> String, atMost limit: Int) throws {
    guard count > limit else { return }
    throw Failure(.overLimit, tr("\(complaint()): \(count), and the limit is \(limit)"))
  }

  /// Also refuses NUL. Use this for text that is compared or handed to the system, where a repair would change its
  /// meaning.
  package static func check(exact text: String, _ field: @autoclosure () -> String, bytes limit: Int) throws {
    guard !text.isEmpty else { return }
    try check(text, field(), bytes: limit)
    try require(!text.utf8.contains(0), tr("\(field()) contains a NUL character"))
  }
}

/// Throws an `invalid` failure unless `condition` holds.
package func require(_ condition: Bool, _ message: @autoclosure () -> String) throws {
  if !condition { throw Failure(.invalid, message()) }
}
