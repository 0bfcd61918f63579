/// One thing that an abbreviation such as `EST` stands for.
struct ZoneAbbreviation: Equatable, Sendable {
  /// Those that are also English words, such as EAT and WEST, are left out.
  static let all: [String: [ZoneAbbreviation]] = {
    var all: [String: [ZoneAbbreviation]] = [:]
    for (zone, abbreviations) in regions {
      for (name, hours) in abbreviations {
        all[name, default: []].append(ZoneAbbreviation(zone: zone, offset: hours.map { Int($0 * 3600) }))
      }
    }
    return all
  }()

  static let longNames: [String: String] = [
    "eastern": "et", "eastern standard": "est", "eastern daylight": "edt", "central time": "ct",
    "central standard": "cst", "central daylight": "cdt", "mountain time": "mt", "mountain standard": "mst",
    "mountain daylight": "mdt", "pacific": "pt", "pacific standard": "pst", "pacific daylight": "pdt",
    "british summer": "bst", "central european": "ce", "uk time": "uk time", "india time": "india time",
    "china time": "china time",
  ]

  private static let regions: KeyValuePairs<String, [String: Double?]> = [
    "America/New_York": ["et": nil, "est": -5, "edt": -4], "America/Chicago": ["ct": nil, "cst": -6, "cdt": -5],
    "America/Denver": ["mt": nil, "mst": -7, "mdt": -6], "America/Los_Angeles": ["pt": nil, "pst": -8, "pdt": -7],
    "America/Anchorage": ["akst": -9, "akdt": -8], "Pacific/Honolulu": ["hst": -10],
    "America/Halifax": ["ast": -4, "adt": -3], "America/St_Johns": ["nst": -3.5, "ndt": -2.5],
    "America/Sao_Paulo": ["brt": -3], "Europe/London": ["uk time": nil, "bst": 1],
    "Europe/Berlin": ["ce": nil, "cet": 1, "cest": 2], "Europe/Athens": ["eet": 2, "eest": 3],
    "Europe/Moscow": ["msk": 3], "Africa/Johannesburg": ["sast": 2], "Asia/Riyadh": ["ast": 3],
    "Asia/Karachi": ["pkt": 5], "Asia/Kolkata": ["india time": nil, "ist": 5.5], "Europe/Dublin": ["ist": 1],
    "Asia/Jerusalem": ["ist": 2, "idt": 3], "Asia/Jakarta": ["wib": 7], "Asia/Shanghai": ["china time": nil, "cst": 8],
    "Asia/Hong_Kong": ["hkt": 8], "Asia/Singapore": ["sgt": 8], "Asia/Tokyo": ["jst": 9], "Asia/Seoul": ["kst": 9],
    "Australia/Perth": ["awst": 8], "Australia/Adelaide": ["acst": 9.5, "acdt": 10.5],
    "Australia/Sydney": ["aet": nil, "aest": 10, "aedt": 11], "Pacific/Auckland": ["nzst": 12, "nzdt": 13],
  ]

  /// A zone that goes by it.
  let zone: String
  /// Seconds ahead of UTC. `nil` if it means that zone's time in any season.
  let offset: Int?
}
