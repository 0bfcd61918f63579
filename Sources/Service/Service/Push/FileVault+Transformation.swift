internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem

extension FileVault {
  /// Gives the new content copies of its files. If copying fails, the showing keeps the content that it had.
  func copyFiles(
    of given: Transformation, opened: [String: OpenFile] = [:], then done: @escaping (Transformation) -> Void
  ) {
    guard let content = given.content, !content.files.isEmpty else { return done(given) }
    copyFiles(of: [.with { $0.content = content }], opened: opened) { [self] result in
      var transformation = given
      switch result {
      case .success(let copies):
        transformation.content = copies[0].content
        transformation.fileFolder = copies[0].fileFolder
      case .failure(let failure):
        transformation.content = nil
        transformation.faults.append(Cause(.notKept, detail: failure.description))
      }
      done(transformation)
      // The showing may have ended or moved on meanwhile. `discard` removes the copies only if no row needs them.
      discard([transformation.fileFolder].compactMap { $0 })
    }
  }
}
