internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// Where the relative paths in an extension's answers start.
package struct ExtensionFolders: Sendable {
  /// Its working folder and `TMPDIR`, which goes when it does.
  package let work: String
  /// The folder of its manifest, with the files that it ships.
  package let own: String?

  package init(work: String, own: String? = nil) {
    self.work = work
    self.own = own
  }

  /// A file that the extension has written comes before one that it ships.
  package func locate(_ path: String) -> String {
    let written = path.path(from: work)
    guard let shipped = own.map(path.path(from:)), !Files.exists(written), Files.exists(shipped) else { return written }
    return shipped
  }
}

extension String {
  /// Whether it names a picture's file. A name with no slash, and no ending of a picture's, is a themed icon's.
  package var isPicturePath: Bool { !isEmpty && (!isFileName || Attachment.Kind(path: self) == .image) }
}
