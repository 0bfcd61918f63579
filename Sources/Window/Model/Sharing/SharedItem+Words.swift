internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

extension SharedItem {
  /// A file's name, a link, or the start of a text.
  var name: String { (path?.lastPathPiece ?? content).trimmed.oneLine }
  /// A URL, for a file or a link.
  package var address: String? { url ?? path.map { "file://" + $0.percentEncoded } }
  package var isImage: Bool { path != nil && type.hasPrefix("image/") }
  /// A printer takes it as it is.
  package var isPaged: Bool { path != nil && ["application/pdf", "application/postscript"].contains(type) }
  var isDrawable: Bool { path == nil || isImage || type.hasPrefix("text/") }
  /// Its file is one that Popcue will remove.
  var isPassing: Bool { path?.hasPrefix(DataFolder().scratch + "/") == true }

  /// The name of a file for it.
  var fileName: String { path?.lastPathPiece ?? (url == nil ? "Text.txt" : "Link.txt") }

  /// Its path. A text or a link is written among the scratch files.
  func file() throws -> String {
    if let path { return path }
    let file = try DataFolder().newScratchFile(named: fileName)
    try file.write(Array(content.utf8))
    return file.name
  }
}

extension [SharedItem] {
  var name: String {
    guard count != 1 else { return self[0].name }
    return allSatisfy { $0.path != nil }
      ? tr(count, one: "\(count) file", other: "\(count) files")
      : tr(count, one: "\(count) item", other: "\(count) items")
  }

  /// Those that are no files, one below the other.
  var words: String { filter { $0.path == nil }.map(\.content).joined(separator: "\n") }
}
