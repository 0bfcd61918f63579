internal import PopcueBasics

// A desktop goes by a file's name if it knows the extension, and otherwise by what the file holds, which may be a
// launcher or a playlist. So a file from a sandbox needs a name that is known.

extension String {
  /// Whether any desktop takes a file of this name for an image, a sound or a movie.
  package var namesMedia: Bool { FileType(path: self) != nil && fileExtension != "m2v" }

  /// A sound is only played, never opened, so Apple's own formats will do too.
  package var namesSound: Bool { namesMedia || ["caf", "aifc"].contains(fileExtension) }

  /// Servers take a path or a URL wherever they take a name from a theme.
  package var couldBeThemeName: Bool { !utf8.contains(where: "/:".utf8.contains) }
}
