internal import PopcueBasics
package import PopcueModel
internal import PopcueSystem

/// The system's programs that play a sound file.
package enum SoundPlayers {
  /// The locale is fixed since pw-play reads its volume by it, and takes 0.5 for silence where decimals have a comma.
  package static let variables: [String: String] = ["LC_ALL": "C.UTF-8"]

  package static var isAnyInstalled: Bool { !commands(for: "any.ogg", volume: 1, isAlarm: false).isEmpty }

  /// The commands to try in turn until one succeeds. A player whose sound server is not running fails before it makes a
  /// sound. A name that the theme lacks gets the default sound.
  ///
  /// Desktops have one volume for the sounds of events, which people turn off. An alarm does not count among those.
  package static func commands(for sound: Sound, isAlarm: Bool = false) -> [[String]] {
    let file = sound.file ?? SoundTheme.file(for: sound.themeName) ?? SoundTheme.file(for: Sound().themeName)
    return file.map { commands(for: $0, volume: sound.volume, isAlarm: isAlarm) } ?? []
  }

  private static func commands(for file: String, volume: Double, isAlarm: Bool) -> [[String]] {
    let players = [
      ["pw-play", "--media-role=\(isAlarm ? "Alarm" : "Notification")", "--volume=\(volume)"],
      ["paplay", "--property=media.role=\(isAlarm ? "alarm" : "event")", "--volume=\(Int(volume * 65_536))"],
      ["ffplay", "-nodisp", "-autoexit", "-loglevel", "error", "-volume", "\(Int(volume * 100))"],
      ["play", "-q", "-v", "\(volume)"],
      // aplay gets only WAV files, since it plays the bytes of any other file as noise.
      file.fileExtension == "wav" ? ["aplay", "-q"] : [],
    ]
    return players.filter { $0.first.flatMap(Environment.program) != nil }.map { $0 + [file] }
  }
}
