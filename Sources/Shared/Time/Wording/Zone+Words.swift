internal import PopcueBasics

extension Zone {
  package init(offset: Int) {
    self.init(initial: Period(offset: offset, abbreviation: Self.words(forOffset: offset)))
  }

  /// A fixed offset as people write it, since the sign in its name is the other way round.
  package static func words(forName name: String) -> String {
    guard name.hasPrefix("Etc/GMT") || name.hasPrefix("<"), let zone = try? Zone(named: name) else { return name }
    return words(forOffset: zone.period(at: .epoch).offset)
  }

  /// `UTC-5:00`.
  package static func words(forOffset offset: Int) -> String {
    "UTC" + (offset < 0 ? "-" : "+") + Vocabulary.clock(abs(offset))
  }
}
