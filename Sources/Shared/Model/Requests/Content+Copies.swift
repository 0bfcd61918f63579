internal import PopcueBasics

extension Content {
  /// Points the paths of copied files, each `FOLDER/NUMBER/NAME`, at the place where that folder is now.
  package mutating func findCopies(in folder: String) {
    relocateFiles { path, _ in
      let pieces = path.pieces(separatedBy: "/").suffix(3)
      guard pieces.first == folder.lastPathPiece else { return path }
      return ([folder] + pieces.dropFirst()).joined(separator: "/")
    }
  }
}
