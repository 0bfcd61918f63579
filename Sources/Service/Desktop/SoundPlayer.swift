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

  package func play(_ sound: Sound, ended: @escaping () -> Void) {
    guard playing < Self.mostAtOnce else { return ended() }
    playing += 1
    launcher.tryInTurn(SoundPlayers.commands(for: sound)) { [unowned self] in
      playing -= 1
      ended()
    }
  }
}

extension Launcher {
  /// Tries each player until one succeeds, or until `isWanted` says no.
  func tryInTurn(
    _ players: [[String]], lifeline: OpenFile? = nil, while isWanted: @escaping () -> Bool = { true },
    ended: @escaping () -> Void
  ) {
    guard let command = players.first, isWanted() else { return ended() }
    start(command, variables: SoundPlayers.variables, lifeline: lifeline) { [self] problem in
      tryInTurn(problem == nil ? [] : Array(players.dropFirst()), lifeline: lifeline, while: isWanted, ended: ended)
    }
  }
}
