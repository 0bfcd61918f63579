internal import FoundationEssentials
internal import PopcueApps
internal import PopcueBasics
package import PopcueModel
internal import PopcueSystem

extension Manifest {
  private static let ending = ".extension"
  private static let group = "Extension"
  private static let mostBytes = 64 << 10
  /// Each key of a manifest, with the extension points that use it.
  static let keysOfFile: [String: [Point]] = [
    "Point": Point.allCases, "App": Point.allCases, "Exec": Point.allCases, "Name": Point.allCases,
    "Icon": Point.allCases, "Categories": [.content], "HidesDefaultContent": [.content],
    "MimeTypes": [.share, .action], "MaxItems": [.share, .action],
  ]

  /// The manifests in the user's and the system's data folders, by name. Of two with one name, the first found wins.
  package static var installedPaths: [String] {
    var paths: [String: String] = [:]
    for folder in Environment.dataFolders.map({ $0 + "/popcue/extensions" }) where folder.isAbsolutePath {
      for name in Files.names(in: folder) where !name.hasPrefix(".") && name.hasSuffix(ending) {
        paths[name] = paths[name] ?? "\(folder)/\(name)"
      }
    }
    return paths.sorted { $0.key < $1.key }.map(\.value)
  }

  /// Reads a manifest. Anything that is wrong with the file becomes the manifest's `fault`.
  package init(path: String) {
    self.init()
    self.path = path
    id = ExtensionID(path.lastPathPiece.removingSuffix(Self.ending) ?? path.lastPathPiece)
    fault = Failure.catching { try read() }?.description
  }

  private mutating func read() throws {
    _ = try OpenFile(regular: path, limit: Self.mostBytes)
    var encoding = String.Encoding.utf8
    let contents = try (try? String(contentsOfFile: path, usedEncoding: &encoding))
      .required(tr("it is not text in a known encoding. Save it as UTF-8."))
    let file = try KeyFile(contents.split(whereSeparator: \.isNewline).joined(separator: "\n"))
    try require(file.has(group: Self.group), tr("it has no [\(Self.group)] line"))
    let keys = file.keys(in: Self.group)
    // Remarks are made even after a fault, since a key that is missing has often been misspelt.
    defer { remarks = Self.remarks(on: keys, at: point) }
    func spelling(of key: String) -> String? { keys.last { $0.lowercased() == key.lowercased() } }
    func text(_ key: String) throws -> String? {
      try spelling(of: key).flatMap { try file.text($0, in: Self.group) }?.trimmed.nonEmpty
    }
    // Refuses quotes and comments in a value that is only ever compared, where such a slip would go unnoticed.
    func plain(_ key: String) throws -> String? {
      guard let value = try text(key) else { return nil }
      try require(!value.hasPrefix("\"") && !value.hasPrefix("'"), tr("\(key): its value takes no quotes"))
      try require(
        !value.split(separator: " ").contains { $0.hasPrefix("#") }, tr("\(key): a comment needs a line of its own"))
      return value
    }
    func list(_ key: String) throws -> [String] {
      let items = try plain(key)?.pieces(separatedBy: ";").compactMap(\.trimmed.nonEmpty) ?? []
      try require(!items.contains { $0.contains(",") }, tr("\(key): put semicolons between its items, not commas"))
      return items
    }

    app = AppID(try plain("App").required(tr("App is missing")))
    let pointName = try plain("Point").required(tr("Point is missing"))
    point = try Failure.naming("Point") { try Point(.text(pointName.lowercased()), strict: true) }
    try Limits.check(identifier: app, tr("the App"))
    name = file.localizedText(spelling(of: "Name") ?? "Name", in: Self.group)?.trimmed.nonEmpty ?? id.text
    icon = try text("Icon").map(ownFile) ?? ""
    categories = try list("Categories").map { CategoryID($0) }
    mimeTypes = try list("MimeTypes")
    for type in mimeTypes {
      let isType = type.split(separator: "/").count == 2 && !type.contains(" ")
      try require(isType, tr("MimeTypes: expected a type such as image/png or image/*, found \(type.quoted)"))
    }
    hidesDefaultContent =
      try text("HidesDefaultContent").map { word in
        try Hint(.boolean, "", word).flag.required(
          tr("HidesDefaultContent: expected true or false, found \(word.quoted)"))
      } ?? false
    mostItems = try text("MaxItems").map { word in
      try Int32(word).flatMap { $0 > 0 ? Int($0) : nil }.required(
        tr("MaxItems: expected a number from 1 up, found \(word.quoted)"))
    }
    command = try located(
      text("Exec").required(tr("Exec is missing")).shellWords.required(tr("Exec has a quote that is never closed")))
  }

  /// Remarks on the written keys that are unknown, or that have no effect at this point.
  private static func remarks(on written: [String], at point: Point?) -> [String] {
    let known = keysOfFile.keys.sorted()
    // `Name[de]` is a translation of `Name`.
    let names = written.map { $0.splitOnce(at: "[")?.head ?? $0 }.map { name in
      known.first { $0.lowercased() == name.lowercased() } ?? name
    }
    var remarks = Remarks()
    remarks.check(names, among: known)
    guard let point else { return remarks.all }
    for name in names where keysOfFile[name]?.contains(point) == false {
      remarks.add(tr("\(name) has no effect at the point \(point.rawValue.quoted)."))
    }
    return remarks.all
  }

  /// The path of the file beside the manifest that `word` names, or else `word` itself. A word with no dot or slash,
  /// such as a subcommand or an icon's name, is never taken for a file.
  private func ownFile(_ word: String) -> String {
    let isPath = word.utf8.contains(where: "./".utf8.contains) && ![".", ".."].contains(word)
    return isPath && Files.exists(word.path(from: folder)) ? word.path(from: folder) : word
  }

  /// Returns a command with its program's full path. A program beside the manifest comes before one on `PATH`.
  private func located(_ words: [String]) throws -> [String] {
    let name = words[0].removingPrefix("~/").map { "\(Environment.home)/\($0)" } ?? words[0]
    let near = name.path(from: folder)
    let isBare = !name.utf8.contains(UInt8(ascii: "/"))
    guard let program = Environment.program(named: near) ?? (isBare ? Environment.companion(named: name) : nil) else {
      throw Failure(
        .invalid,
        Files.exists(near) ? tr("Exec: \(name.quoted) is not executable") : tr("Exec: \(name.quoted) was not found"))
    }
    return [program] + words.dropFirst().map(ownFile)
  }
}
