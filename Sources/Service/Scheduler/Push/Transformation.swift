package import PopcueBasics
package import PopcueModel

/// How a showing's wait in `transforming` has ended.
package struct Transformation: Sendable {
  /// An extension has 30 s. The last second is for copying its files.
  package static let extensionTime: Span = .seconds(31)

  /// The new content. `nil` leaves the showing's content as it was.
  package var content: Content?
  /// The folder that holds the copies of the new content's files.
  package var fileFolder: String?
  package var isDropped: Bool = false
  package var faults: [Cause] = []

  package init(content: Content? = nil) {
    self.content = content
  }
}
