package import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// Plays a sound once, for a person to hear what they have chosen. Letting go of it stops the sound.
@MainActor package final class SoundPreview {
  private let service: any ServiceAccess
  /// The player is killed when this closes.
  private var lifeline: OpenFile?

  package init(for actions: CenterActions) {
    service = actions.service
  }

  /// Takes the place of the sound that is playing. `nil` only stops that.
  package func play(_ sound: Sound?, failed: @escaping @MainActor (Failure) -> Void = { _ in }) {
    lifeline = nil
    guard let sound else { return }
    let problem =
      SoundPlayers.isAnyInstalled
      ? tr("\(sound.title.inQuotes) could not be played") : tr("no sound player is installed")
    tryInTurn(SoundPlayers.commands(for: sound)) { failed(Failure(.unavailable, problem)) }
  }

  private func tryInTurn(_ players: [[String]], failed: @escaping @MainActor () -> Void) {
    guard let command = players.first, let pipe = try? OpenFile.pipe() else { return failed() }
    var launch = Launch(command)
    launch.environment?.merge(SoundPlayers.variables) { $1 }
    launch.lifeline = pipe.reading.descriptor
    guard let player = try? withExtendedLifetime(pipe, launch.start) else { return failed() }
    lifeline = pipe.writing
    let next = { @MainActor [weak self, weak own = lifeline] in
      if own != nil { self?.tryInTurn(Array(players.dropFirst()), failed: failed) }
    }
    player.whenEnded { [service] in if $0.status != 0 { service.post(next) } }
  }
}
