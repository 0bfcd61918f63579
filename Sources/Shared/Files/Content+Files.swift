internal import PopcueBasics
package import PopcueModel
package import PopcueSystem

extension Content {
  /// Opens each file that the content names, so that deleting it from now on loses nothing.
  package func openFiles() throws -> [String: OpenFile] {
    try files.reduce(into: [:]) { $0[$1.path] = try OpenFile(regular: $1.path, limit: $1.limit) }
  }

  /// Copies the files into a new folder, durably, and names the copies. Those not in `opened` are read by path.
  package mutating func copyFiles(_ opened: [String: OpenFile], into folder: String) throws {
    var count = 0
    do {
      try relocateFiles { path, limit in
        let source = try opened[path] ?? OpenFile(regular: path, limit: limit)
        try source.requireRegular(limit: limit)
        count += 1
        // Each has a folder of its own, so that it keeps its name for whoever opens it.
        let copy = try OpenFile.creatingWithFolder("\(folder)/\(count)/\(path.lastPathPiece)")
        try copy.write(source.readAll(limit: limit, from: 0))
        try copy.sync()
        try Files.syncFolder(copy.name.parentPath)
        return copy.name
      }
    } catch {
      Files.remove(folder)
      throw error
    }
  }
}
