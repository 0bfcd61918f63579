internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// Plays an alarm's sound over and over. The player is cut off when the alarm stops, and also if the service dies.
package final class Ringer {
  private static let pause: Span = .milliseconds(700)

  private let loop: EventLoop
  /// The launcher of the session that has the popups, which may change while an alarm rings.
  private let launcher: () -> Launcher?
  private var lifeline: (reading: OpenFile, writing: OpenFile)?
  private var timer: EventLoop.Source?
  /// Counts the orders to ring, so that the end of an earlier order's player starts nothing.
  private var order = 0

  package init(loop: EventLoop, launcher: @escaping () -> Launcher?) {
    self.loop = loop
    self.launcher = launcher
  }

  /// `nil` stops the ringing.
  package func ring(_ sound: Sound?) {
    order += 1
    timer = nil
    lifeline = nil
    guard let sound else { return }
    lifeline = try? OpenFile.pipe()
    play(sound)
  }

  /// A round in which every player fails is followed by another, since the sound server may yet start.
  private func play(_ sound: Sound) {
    let isWanted = { [weak self, order] in self?.order == order }
    let again = { [weak self] in
      guard let self, isWanted() else { return }
      timer = loop.after(Self.pause) { [unowned self] in play(sound) }
    }
    // A file that no player can read must not leave the alarm silent.
    let sounds = [sound] + (sound.file == nil ? [] : [Sound(named: Sound.alarmName)])
    let players = sounds.flatMap { SoundPlayers.commands(for: $0, isAlarm: true) }
    guard let launcher = launcher() else { return again() }
    launcher.tryInTurn(players, lifeline: lifeline?.reading, while: isWanted, ended: again)
  }
}
