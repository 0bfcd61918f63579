internal import PopcueBasics
internal import PopcueSystem
package import PopcueTime

extension Zone {
  /// Every name in the system's tzdata.
  package static let names: [String] = {
    func names(under prefix: String) -> [String] {
      Files.names(in: path(of: prefix)).filter { $0.first?.isUppercase == true }.flatMap { name in
        Files.isFolder(path(of: prefix + name)) ? names(under: "\(prefix)\(name)/") : [prefix + name]
      }
    }
    return names(under: "")
  }()

  /// Names with digits are left out, since a near miss among them is hours away: `Etc/GMT-3` is east of Greenwich.
  private static let places: [String: String] = Dictionary(
    names.filter { !$0.utf8.contains(where: \.isDigit) }.sorted().map { ($0.lastPathPiece.lowercased(), $0) }
  ) { first, _ in first }

  /// Places that people name their time by, and that tzdata has no zone for.
  private static let otherPlaces: KeyValuePairs<String, Set<String>> = [
    "America/New_York": ["nyc", "ny", "boston", "washington", "miami", "atlanta", "philadelphia", "florida", "ottawa"],
    "America/Chicago": ["houston", "dallas", "austin", "texas", "minneapolis"],
    "America/Los_Angeles": ["la", "sf", "san francisco", "san diego", "seattle", "california", "las vegas"],
    "America/Sao_Paulo": ["rio", "são paulo"], "Europe/London": ["uk", "england", "manchester", "edinburgh"],
    "Europe/Dublin": ["ireland"], "Europe/Paris": ["france"], "Europe/Madrid": ["spain", "barcelona"],
    "Europe/Berlin": ["germany", "munich", "frankfurt", "hamburg"], "Europe/Rome": ["italy", "milan"],
    "Europe/Zurich": ["switzerland", "geneva"], "Africa/Johannesburg": ["cape town"], "Asia/Dubai": ["abu dhabi"],
    "Asia/Kolkata": ["india", "delhi", "new delhi", "mumbai", "bangalore", "bengaluru", "chennai", "hyderabad"],
    "Asia/Shanghai": ["china", "beijing", "shenzhen"], "Asia/Seoul": ["korea"], "Asia/Tokyo": ["osaka"],
    "Pacific/Auckland": ["new zealand", "wellington"],
  ]

  /// What ``init(named:)`` takes for the zone that a person means: a tzdata name in any letter case, or an offset.
  package static func canonicalName(_ spelling: String) throws -> String {
    if let name = name(spelled: spelling) { return name }
    var cursor = Cursor(Tokenizer.tokens(in: spelling.shortened(toBytes: 64)))
    let isUTC = cursor.skip(.utc)
    if let offset = cursor.utcOffset() ?? (isUTC ? 0 : nil), cursor.isAtEnd { return name(ofOffset: offset) }
    let examples = " " + tr("Zones look like 'Europe/Berlin' or 'UTC+2'.")
    let advice = names(like: spelling).asAdvice().nonEmpty ?? examples
    throw Failure(.invalid, tr("unknown time zone \(spelling.quoted).") + advice)
  }

  static func name(spelled spelling: String) -> String? {
    if spelling.first?.isUppercase == true, (try? Zone(file: path(of: spelling))) != nil { return spelling }
    let lowercased = spelling.lowercased()
    return (names + ["UTC"]).first { $0.lowercased() == lowercased }
  }

  static func name(ofCity city: String) -> String? {
    let city = city.lowercased()
    return otherPlaces.first { $0.value.contains(city) }?.key ?? places[city.replacingScalars { $0 == " " ? "_" : nil }]
  }

  /// A POSIX rule, which counts westwards, where tzdata has no zone.
  static func name(ofOffset offset: Int) -> String {
    guard offset != 0 else { return "UTC" }
    let west = offset < 0 ? "+" : "-"
    if offset.isMultiple(of: 3600), (-12...14).contains(offset / 3600) { return "Etc/GMT\(west)\(abs(offset) / 3600)" }
    let label = (offset < 0 ? "-" : "+") + (abs(offset) / 3600).padded(2) + (abs(offset) / 60 % 60).padded(2)
    return "<\(label)>\(west)\(Vocabulary.clock(abs(offset)))"
  }

  /// The zones that an unknown name may have been meant for.
  static func names(like spelling: String) -> [String] {
    if let meanings = ZoneAbbreviation.all[spelling.lowercased()] { return meanings.map(\.zone) }
    let city = spelling.lastPathPiece
    if let name = name(ofCity: city) { return [name] }
    // One wrong letter in a short name gives another zone, not a typo.
    guard city.utf8.count > 4, !city.utf8.contains(where: \.isDigit) else { return [] }
    return city.nearest(among: places.keys).flatMap { places[$0] }.map { [$0] } ?? []
  }

  var usualOffsets: [Int] { usualPeriods.map(\.offset) }
  var usualAbbreviations: [String] { usualPeriods.map(\.abbreviation) }

  /// Those of January and July in 2040, by when today's rules have long applied.
  private var usualPeriods: [Period] {
    [1, 7].map { period(at: Instant(unixSeconds: CivilDate(year: 2040, month: $0, day: 1).dayNumber * secondsPerDay)) }
  }
}
