internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

extension Sound {
  // Each line of a long file may name a sound, and looking for one goes through every theme's folders.
  private static let ownSounds = Locked<[String: Bool]>([:])
  private static let themedSounds = Locked<[String: Bool]>([:])

  /// Reads a short name such as `alarm`, a name in the sound theme, or a file's path.
  package init(spelling: String) throws {
    self.init()
    file = try spelling.asPath(ifItLooksLike: .audio)
    guard file == nil else { return }
    let themed = Self.shortNames.first { $0.key == spelling.lowercased() }?.value
    name = themed.flatMap { $0.isEmpty || !Self.isOwn(spelling) ? $0 : nil } ?? spelling
  }

  /// Says so if no installed theme has its name.
  package var absenceInWords: String? {
    guard !name.isEmpty, !Self.isThemed(name) else { return nil }
    let usual = Self.shortNames.filter { Self.isThemed($0.value) }.map(\.key)
    let absence = tr("the sound theme has no \(shortName.quoted).")
    guard !usual.isEmpty else { return absence + " " + tr("No sound theme is installed.") }
    if let suggestion = name.suggestion(from: usual).nonEmpty { return absence + suggestion }
    let list = usual.joined(separator: ", ")
    return absence + " " + tr("It has \(list), among others.")
  }

  /// Says so if an alarm with this sound would not be heard on this computer.
  package var silenceInWords: String? {
    guard SoundPlayers.isAnyInstalled else {
      return tr("it cannot ring, since no sound player is installed. Install pw-play or paplay.")
    }
    return SoundPlayers.commands(for: self).isEmpty
      ? tr("it cannot ring, since no sound theme is installed. Choose a sound file.") : nil
  }

  private static func isOwn(_ name: String) -> Bool { ownSounds.answer(for: name, SoundTheme.hasOwnSound(named:)) }
  private static func isThemed(_ name: String) -> Bool {
    themedSounds.answer(for: name) { SoundTheme.file(for: $0) != nil }
  }
}

extension Locked<[String: Bool]> {
  fileprivate func answer(for name: String, _ lookUp: (String) -> Bool) -> Bool {
    if let known = withLock({ $0[name] }) { return known }
    let answer = lookUp(name)
    withLock { $0[name] = answer }
    return answer
  }
}
