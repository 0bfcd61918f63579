internal import PopcueBasics

// A desktop opens a file according to its extension if it knows the extension. Otherwise it goes by the file's content,
// which may be a launcher or a playlist. So a file from a sandbox needs a known extension.

extension String {
  /// Whether every desktop takes a file of this name for an image, a sound or a movie.
  package var namesMedia: Bool { FileType(path: self) != nil && fileExtension != "m2v" }

  /// Whether a file of this name is safe as a sound. A sound is only played, never opened, so Apple's own formats will
  /// do too.
  package var namesSound: Bool { namesMedia || ["caf", "aifc"].contains(fileExtension) }

  /// Whether the text is neither a path nor a URL. Servers accept both wherever they accept a name from a theme.
  package var couldBeThemeName: Bool { !utf8.contains(where: "/:".utf8.contains) }
}
