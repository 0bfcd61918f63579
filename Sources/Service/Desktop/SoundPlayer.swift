internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// Plays sounds through whichever of the system's players works.
package final class SoundPlayer {
  /// Further sounds are skipped, since a burst of notifications is not worth a process for each.
  private static let mostAtOnce = 3

  private let launcher: Launcher
  private var playing = 0

  package init(launcher: Launcher) {
    self.launcher = launcher
  }

  package static var isAvailable: Bool { !commands(for: "any.ogg", volume: 1).isEmpty }

  package func play(_ sound: Sound, ended: @escaping () -> Void) {
    guard playing < Self.mostAtOnce else { return ended() }
    playing += 1
    let file = sound.file ?? SoundTheme.file(for: sound.themeName) ?? SoundTheme.file(for: Sound().themeName)
    tryInTurn(file.map { Self.commands(for: $0, volume: sound.volume) } ?? []) { [unowned self] in
      playing -= 1
      ended()
    }
  }

  /// Tries each player until one succeeds. A player whose sound server is not running fails before it makes a sound.
  private func tryInTurn(_ commands: [[String]], ended: @escaping () -> Void) {
    guard let command = commands.first else { return ended() }
    // The locale is fixed since pw-play reads its volume by it, and takes 0.5 for silence where decimals have a comma.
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
      // aplay gets only WAV files, since it plays the bytes of any other file as noise.
      file.fileExtension == "wav" ? ["aplay", "-q"] : [],
    ]
    return players.filter { $0.first.flatMap(Environment.program) != nil }.map { $0 + [file] }
  }
}
