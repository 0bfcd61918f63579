internal import PopcueModel

/// A new mail. `xdg-email` is not used, since its shell takes the backslashes in a text for escapes.
struct MailDraft {
  let subject: String
  let items: [SharedItem]

  /// Not every mail app takes a link's `attach`.
  var link: String {
    let files = items.compactMap(\.path).map { "attach=" + $0.percentEncoded }
    return "mailto:?" + (fields + files).joined(separator: "&")
  }

  /// Thunderbird is one that does not, and has an option in its place.
  func command(for app: DesktopApp) -> [String]? {
    let files = items.filter { $0.path != nil }.compactMap(\.address)
    guard !files.isEmpty, ["thunderbird", "betterbird"].contains(app.program.lastPathPiece) else { return nil }
    // In its usual format, the text would be taken as HTML.
    let format = items.words.isEmpty ? [] : ["format=text"]
    return [
      app.program, "-compose",
      (fields + format + ["attachment='\(files.joined(separator: ","))'"]).joined(separator: ","),
    ]
  }

  private var fields: [String] {
    let body = items.words.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    return [("subject", subject), ("body", body.joined(separator: "\r\n"))]
      .filter { !$1.isEmpty }.map { "\($0)=\($1.percentEncoded)" }
  }
}
