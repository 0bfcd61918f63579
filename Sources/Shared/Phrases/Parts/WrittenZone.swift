internal import PopcueBasics
internal import PopcueTime

/// A zone that a phrase names.
struct WrittenZone: Equatable, Sendable {
  enum Kind: Equatable, Sendable {
    /// Seconds ahead of UTC.
    case offset(Int)
    /// A tzdata name.
    case named(String)
    case abbreviation([ZoneAbbreviation])
    case local
  }

  let kind: Kind
  /// Where it stands in its phrase.
  let tokens: Range<Int>

  /// As the `EST` of `-0500 (EST)` does.
  func confirms(_ other: WrittenZone) -> Bool {
    guard case .offset(let offset) = other.kind, case .abbreviation(let meanings) = kind else { return false }
    return meanings.contains { meaning in
      (meaning.offset.map { [$0] } ?? (try? Zone(named: meaning.zone))?.usualOffsets ?? []).contains(offset)
    }
  }

  /// What it stands for, to somebody in `home`. An abbreviation of several places is clear only in one of them.
  func meaning(in home: Zone, phrase: [Token]) throws -> (name: String?, offset: Int?) {
    switch kind {
    case .local: return (nil, nil)
    case .offset(let offset): return (nil, offset)
    case .named(let name): return (name, nil)
    case .abbreviation(let meanings):
      let known = meanings.count == 1 ? meanings : meanings.filter { $0.offset.map(home.usualOffsets.contains) == true }
      let isAtHome = meanings.count == 1 || home.usualAbbreviations.contains(phrase[tokens].text.uppercased())
      guard isAtHome, let meaning = known.first else {
        throw Refusal(
          .invalid, tr("\(phrase[tokens].text.quoted) is the name of several zones"),
          try: meanings.map { phrase.text(replacing: tokens, with: $0.zone) })
      }
      return (meaning.zone, meaning.offset)
    }
  }
}

extension Cursor {
  /// `UTC`, `GMT-3`, `EST`, `Europe/London`, `Tokyo time`.
  mutating func zone() throws -> WrittenZone? {
    let start = position
    return try attempt { try $0.zoneKind() }.map { WrittenZone(kind: $0, tokens: start..<position) }
  }

  /// `+01:00`, `-0500`, `+1`, in seconds. A sign before a length is none: `+ 3 days`.
  mutating func utcOffset() -> Int? {
    let isPartOfName = previous?.keyword == .utc && next?.isGlued == true
    return attempt { cursor in
      guard let sign = cursor.skip(.plus) ? 1 : cursor.skip(.dash) ? -1 : nil, !cursor.seesDate else { return nil }
      let offset: Int
      if let both = cursor.integer(in: 0...2359, digits: 3...4), both % 100 < 60 {
        offset = both / 100 * 3600 + both % 100 * 60
      } else if cursor.previous?.digits == nil, let hours = cursor.integer(in: 0...23, digits: 1...2) {
        offset = hours * 3600 + (cursor.sixtieth() ?? 0) * 60
      } else {
        return nil
      }
      let runsOn = [.colon, .am, .pm].contains(cursor.next?.keyword) || cursor.lookingAhead { $0.fraction() } != nil
      let mayCount = !isPartOfName && cursor.peek(-2)?.keyword != .colon && cursor.previous?.text.hasPrefix("0") != true
      return runsOn || (mayCount && cursor.next?.unit != nil) ? nil : sign * offset
    }
  }

  private mutating func zoneKind() throws -> WrittenZone.Kind? {
    if skip(.utc) { return .offset(utcOffset() ?? 0) }
    if skip(.local) { return .local }
    if let name = take({ if case .zoneAbbreviation(let name) = $0.kind { name } else { nil } }) {
      skip(.time)
      return .abbreviation(ZoneAbbreviation.all[name] ?? [])
    }
    let start = position
    if let spelling = take({ $0.kind == .zoneName ? $0.text : nil }) {
      if let name = Zone.name(spelled: spelling) { return .named(name) }
      throw refusal(.invalid, since: start, tr("unknown time zone \(spelling.quoted)"), try: Zone.names(like: spelling))
    }
    while position - start < 3, skip(where: { $0.kind == .unknown }) {}
    let city = text(since: start)
    return !city.isEmpty && skip(.time) ? Zone.name(ofCity: city).map { .named($0) } : nil
  }
}
