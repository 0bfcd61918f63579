internal import PopcueBasics

extension Content {
  /// Rewrites the paths of copied files, each `FOLDER/NUMBER/NAME`, for a folder that has moved and is now at `folder`.
  package mutating func findCopies(in folder: String) {
    relocateFiles { path, _ in
      let pieces = path.pieces(separatedBy: "/").suffix(3)
      guard pieces.first == folder.lastPathPiece else { return path }
      return ([folder] + pieces.dropFirst()).joined(separator: "/")
    }
  }
}
