extension String {
  package var isAbsolutePath: Bool { utf8.first == UInt8(ascii: "/") }
  /// Whether the text is a plain file name, which cannot lead out of a folder or into a subfolder.
  package var isFileName: Bool {
    !["", ".", ".."].contains(self) && !utf8.contains { $0 == 0 || $0 == UInt8(ascii: "/") }
  }
  package var lastPathPiece: String { pieces(separatedBy: "/").last ?? self }
  package var parentPath: String { pieces(separatedBy: "/").dropLast().joined(separator: "/").nonEmpty ?? "/" }

  /// This path if it is absolute, and otherwise this path inside `folder`.
  package func path(from folder: String) -> String { isAbsolutePath ? self : "\(folder)/\(self)" }

  /// The path's extension, in lower case and without the dot.
  package var fileExtension: String {
    lastPathPiece.pieces(separatedBy: ".").dropFirst().last?.lowercased() ?? ""
  }
}
