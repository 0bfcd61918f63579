package import PopcueModel
internal import PopcuePopup
internal import PopcueSystem

/// Plays sounds through whichever of the system's players works.
package final class SoundPlayer {
  /// A burst of notifications is not worth a process each.
  private static let mostAtOnce = 3

  private let launcher: Launcher
  private var playing = 0

  package init(launcher: Launcher) {
    self.launcher = launcher
  }

  package static var isAvailable: Bool { !commands(for: "any.ogg", volume: 1).isEmpty }

  package static func hasThemedSound(named name: String) -> Bool { themeFile(name) != nil }

  package func play(_ sound: Sound, ended: @escaping () -> Void) {
    guard playing < Self.mostAtOnce else { return ended() }
    playing += 1
    let file = sound.file ?? Self.themeFile(sound.themeName) ?? Self.themeFile(Sound().themeName)
    tryInTurn(file.map { Self.commands(for: $0, volume: sound.volume) } ?? []) { [unowned self] in
      playing -= 1
      ended()
    }
  }

  /// A player whose sound server is not running fails before it has made a sound.
  private func tryInTurn(_ commands: [[String]], ended: @escaping () -> Void) {
    guard let command = commands.first else { return ended() }
    // pw-play reads its volume by the locale, so that 0.5 is silence where decimals have a comma.
    launcher.start(command, variables: ["LC_ALL": "C.UTF-8"]) { [unowned self] problem in
      tryInTurn(problem == nil ? [] : Array(commands.dropFirst()), ended: ended)
    }
  }

  private static func commands(for file: String, volume: Double) -> [[String]] {
    let players = [
      ["pw-play", "--media-role=Notification", "--volume=\(volume)"],
      ["paplay", "--property=media.role=event", "--volume=\(Int(volume * 65_536))"],
      ["ffplay", "-nodisp", "-autoexit", "-loglevel", "error", "-volume", "\(Int(volume * 100))"],
      ["play", "-q", "-v", "\(volume)"],
      // Given anything else, it plays the file's bytes as noise.
      file.fileExtension == "wav" ? ["aplay", "-q"] : [],
    ]
    return players.filter { $0.first.flatMap(Environment.program) != nil }.map { $0 + [file] }
  }

  /// Looks in the freedesktop theme, then in the others. As the specification says, `a-b-c` falls back on `a-b`.
  private static func themeFile(_ name: String) -> String? {
    let roots = Environment.dataFolders.map { $0 + "/sounds" }
    let themes =
      roots.map { $0 + "/freedesktop" } + roots.flatMap { root in Files.names(in: root).map { "\(root)/\($0)" } }
    let folders = themes.flatMap { [$0 + "/stereo", $0] } + roots
    let words = name.lastPathPiece.pieces(separatedBy: "-")
    for stem in words.indices.reversed().map({ words[...$0].joined(separator: "-") }) {
      let paths = folders.flatMap { folder in ["oga", "ogg", "wav"].map { "\(folder)/\(stem).\($0)" } }
      if let path = paths.first(where: Files.exists) { return path }
    }
    return nil
  }
}
