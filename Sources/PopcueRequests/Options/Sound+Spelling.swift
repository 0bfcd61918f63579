internal import PopcueFiles
package import PopcueModel

extension Sound {
  /// Reads a short name such as `alarm`, a name in the sound theme, or a file's path.
  package init(spelling: String) throws {
    self.init()
    file = try spelling.asPath(ifItLooksLike: .audio)
    guard file == nil else { return }
    let themed = Self.shortNames.first { $0.key == spelling.lowercased() }?.value
    name = themed.flatMap { $0.isEmpty || !SoundTheme.hasOwnSound(named: spelling) ? $0 : nil } ?? spelling
  }

  /// Says so if no installed theme has its name.
  package var absenceInWords: String? {
    guard !name.isEmpty, SoundTheme.file(for: name) == nil else { return nil }
    let usual = Self.shortNames.filter { SoundTheme.file(for: $0.value) != nil }.map(\.key)
    let advice =
      usual.isEmpty
      ? " No sound theme is installed."
      : name.suggestion(from: usual).nonEmpty ?? " It has \(usual.joined(separator: ", ")), among others."
    return "the sound theme has no \(shortName.quoted).\(advice)"
  }
}
