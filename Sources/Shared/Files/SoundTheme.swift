internal import PopcueBasics
internal import PopcueSystem

/// The sounds that are installed, as the freedesktop.org specification lays them out.
package enum SoundTheme {
  /// As the specification says, `a-b-c` falls back on `a-b`.
  package static func file(for name: String) -> String? {
    let folders = folders
    let words = name.lastPathPiece.pieces(separatedBy: "-")
    return words.indices.reversed().lazy.compactMap { file(named: words[...$0].joined(separator: "-"), in: folders) }
      .first
  }

  /// Whether the user has installed a sound of exactly this name.
  package static func hasOwnSound(named name: String) -> Bool {
    file(named: name, in: folders.filter { $0.hasPrefix(Environment.dataHome + "/") }) != nil
  }

  /// Those of the freedesktop theme, and then those of the others.
  private static var folders: [String] {
    let roots = Environment.dataFolders.map { $0 + "/sounds" }
    let themes =
      roots.map { $0 + "/freedesktop" } + roots.flatMap { root in Files.names(in: root).map { "\(root)/\($0)" } }
    return themes.flatMap { [$0 + "/stereo", $0] } + roots
  }

  private static func file(named name: String, in folders: [String]) -> String? {
    folders.flatMap { folder in ["oga", "ogg", "wav"].map { "\(folder)/\(name).\($0)" } }.first(where: Files.exists)
  }
}
