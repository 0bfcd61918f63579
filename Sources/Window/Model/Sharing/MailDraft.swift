internal import PopcueBasics
internal import PopcueModel

/// A new mail. `xdg-email` is not used, since its shell takes the backslashes in a text for escapes.
struct MailDraft {
  /// No standard lets a link attach a file. These programs take an `attach` field in it all the same.
  private static let attachingByLink = ["balsa", "claws-mail", "evolution", "geary", "kmail", "sylpheed"]
  private static let attachingByOption = ["betterbird", "thunderbird"]

  let app: DesktopApp
  let subject: String
  let items: [SharedItem]

  /// The files that its app cannot be given.
  var filesLeftOut: [SharedItem] {
    (Self.attachingByLink + Self.attachingByOption).contains(program) ? [] : files
  }

  /// An app that cannot attach is not told the paths, since web mail would pass them to its server.
  var link: String {
    let paths = Self.attachingByLink.contains(program) ? files.map { "attach=" + $0.content.percentEncoded } : []
    return "mailto:?" + (fields + paths).joined(separator: "&")
  }

  /// In place of the link, for an app that attaches only what its command line names.
  var command: [String]? {
    guard !files.isEmpty, Self.attachingByOption.contains(program) else { return nil }
    // In its usual format, the text would be taken as HTML.
    let format = items.words.isEmpty ? [] : ["format=text"]
    let attachment = "attachment='\(files.compactMap(\.address).joined(separator: ","))'"
    return [app.program, "-compose", (fields + format + [attachment]).joined(separator: ",")]
  }

  private var program: String { app.program.lastPathPiece }
  private var files: [SharedItem] { items.filter { $0.path != nil } }

  private var fields: [String] {
    let body = items.words.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    return [("subject", subject), ("body", body.joined(separator: "\r\n"))]
      .filter { !$1.isEmpty }.map { "\($0)=\($1.percentEncoded)" }
  }
}
