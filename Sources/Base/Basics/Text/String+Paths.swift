extension String {
  package var isAbsolutePath: Bool { utf8.first == UInt8(ascii: "/") }
  /// It can only name something directly in a folder.
  package var isFileName: Bool {
    !["", ".", ".."].contains(self) && !utf8.contains { $0 == 0 || $0 == UInt8(ascii: "/") }
  }
  package var lastPathPiece: String { pieces(separatedBy: "/").last ?? self }
  package var parentPath: String { pieces(separatedBy: "/").dropLast().joined(separator: "/").nonEmpty ?? "/" }

  /// Itself, unless it is relative.
  package func path(from folder: String) -> String { isAbsolutePath ? self : "\(folder)/\(self)" }

  /// In lower case, without the dot.
  package var fileExtension: String {
    lastPathPiece.pieces(separatedBy: ".").dropFirst().last?.lowercased() ?? ""
  }
}
