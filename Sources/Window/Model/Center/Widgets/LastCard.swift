internal import PopcueBasics
internal import PopcueExtensions
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem

/// A widget's last card on the disk. It is only a head start, so what cannot be written or read is done without.
struct LastCard {
  private let folder: String
  private var file: String { folder + "/card.json" }

  init(of id: ExtensionID, in data: DataFolder) {
    folder = "\(data.cards)/\(id.text.digest)"
  }

  /// With whether the widget could be expanded.
  func read() -> CardMessage? {
    try? Files.text(of: file).map { try CardMessage(Value(json: $0.utf8), in: folder) }
  }

  /// Pictures in the extension's own folder, `passing`, are kept with it, and the result names those.
  func write(_ card: CardElement, isExpandable: Bool, passing: String) -> CardElement {
    try? Files.makeFolder(folder)
    var kept = card
    var names: Set<String> = [file.lastPathPiece]
    kept.relocateFiles { path in
      guard path.hasPrefix(passing + "/") else { return path }
      let name = "\(path.digest).\(path.fileExtension)"
      if names.insert(name).inserted { Files.addName("\(folder)/\(name)", to: path) }
      return "\(folder)/\(name)"
    }
    let line = Value.object(["card": kept.written, "expandable": isExpandable]).jsonLine
    try? Files.replace(file, with: line, durably: false)
    for name in Files.names(in: folder) where !names.contains(name) { Files.remove("\(folder)/\(name)") }
    return kept
  }

  func remove() { Files.remove(folder) }
}
