/// Checks of sizes and counts. Going over a limit is an error that names it.
package enum Limits {
  package static func check(_ text: String, _ name: String, bytes limit: Int) throws {
    try check(count: text.utf8.count, "bytes in the \(name)", atMost: limit)
  }

  package static func check(count: Int, _ things: @autoclosure () -> String, atMost limit: Int) throws {
    guard count > limit else { return }
    throw Failure(.overLimit, "too many \(things()): \(count), and the limit is \(limit)")
  }

  /// For text that is compared or handed to the system, where a repair would change its meaning.
  package static func check(exact text: String, _ name: String, bytes limit: Int) throws {
    guard !text.isEmpty else { return }
    try check(text, name, bytes: limit)
    try require(!text.utf8.contains(0), "the \(name) contains a NUL character")
  }
}

/// Throws an `invalid` failure unless `condition` holds.
package func require(_ condition: Bool, _ message: @autoclosure () -> String) throws {
  if !condition { throw Failure(.invalid, message()) }
}
