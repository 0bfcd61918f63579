internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

extension String {
  /// Whether this came from an argument whose bytes were not UTF-8. Repair suits text, but not a path or a command.
  var wasRepaired: Bool {
    guard unicodeScalars.contains("\u{FFFD}") else { return false }
    return zip(ThisProcess.arguments, ThisProcess.rawArguments).contains { text, bytes in
      text.removingSuffix(self) != nil && !text.utf8.elementsEqual(bytes)
    }
  }

  /// As `https:` or `mailto:` begin a URL.
  var hasScheme: Bool {
    guard let scheme = splitOnce(at: ":")?.head.utf8, scheme.first?.isLetter == true else { return false }
    return scheme.allSatisfy { $0.isLetterOrDigit || "+-.".utf8.contains($0) }
  }

  /// The absolute path that a relative one, `~/…` or a `file:` URL stands for.
  func asPath() throws -> String {
    try require(!isEmpty, tr("the path is empty"))
    guard !wasRepaired else { throw Failure(.badFile, tr("the name \(quoted) is not valid UTF-8. Rename the file.")) }
    if let path = removingPrefix("file://") { return Files.exists(path) ? path : path.percentDecoded }
    return Files.absolute(removingPrefix("~/").map { "\(Environment.home)/\($0)" } ?? self)
  }

  /// What a link that was typed into a field stands for. There, `example.org` is an address and not a file.
  package func asLink() throws -> String {
    if isAbsolutePath || hasPrefix("~/") { return try asPath() }
    let start = prefix { $0 != ":" && $0 != "/" }
    let isHost = start.contains(".") && !start.contains { $0.isWhitespace || $0 == "@" }
    try require(
      isHost || hasScheme, tr("\(quoted) is neither an address, such as https://example.org, nor a file's path"))
    return isHost ? "https://" + self : self
  }

  /// `nil` if it names a themed icon or sound rather than a file.
  func asPath(ifItLooksLike kind: Attachment.Kind) throws -> String? {
    let isLocalFile = !fileExtension.isEmpty && Files.exists(self) && !Files.isFolder(self)
    return utf8.contains(UInt8(ascii: "/")) || Attachment.Kind(path: self) == kind || isLocalFile ? try asPath() : nil
  }
}
