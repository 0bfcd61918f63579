internal import PopcueModel

// Which folders of copied files the rows need.
extension Store {
  package func needs(folder: String) throws -> Bool {
    let sql = """
      SELECT 1 FROM pending WHERE folder = ?1 UNION ALL SELECT 1 FROM showings WHERE folder = ?1
      UNION ALL SELECT 1 FROM responses WHERE folder = ?1 UNION ALL SELECT 1 FROM set_aside WHERE folder = ?1
      """
    return try database.number(sql, .text(folder)) != nil
  }

  /// Returns, and forgets, the folders that rows have let go of and that nothing else needs.
  package func takeUnneededFolders() throws -> [String] {
    let released = try database.rows("SELECT DISTINCT folder FROM released_folders") { $0.text(0) }
    guard !released.isEmpty else { return [] }
    let unneeded = try released.filter { try !needs(folder: $0) }
    try database.run("DELETE FROM released_folders")
    return unneeded
  }

  /// Points a request's paths at where its copies are now. A record has the paths from when it was written, and the
  /// home folder may have moved since.
  func findFiles(of request: inout Request) {
    guard let folder = request.fileFolder else { return }
    request.content.findCopies(in: "\(filesFolder)/\(folder)")
  }
}
