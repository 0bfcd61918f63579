/// How deep and how large a JSON value may be. The reader stops at a limit, so too much is refused quickly.
package struct JSONLimit: Sendable {
  /// Limits only the depth, to more than any valid input has and little enough for code that recurses over a value.
  package static let usual: JSONLimit = JSONLimit(levels: 65, bytes: .max)

  let levels: Int
  /// Spaces do not count, and an escape counts as the character that it stands for.
  let bytes: Int
  package let tooDeep: Failure
  package let tooLarge: Failure

  package init(levels: Int = usual.levels, bytes: Int, tooDeep: String? = nil, tooLarge: String? = nil) {
    self.levels = levels
    self.bytes = bytes
    self.tooDeep = Failure(.overLimit, tooDeep ?? tr("too many levels of nesting: the limit is \(levels)"))
    self.tooLarge = Failure(
      .overLimit,
      tooLarge
        ?? tr(bytes, one: "it is over the limit of \(bytes) byte", other: "it is over the limit of \(bytes) bytes"))
  }
}
