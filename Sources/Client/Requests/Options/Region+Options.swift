internal import PopcueBasics
internal import PopcueModel

extension Region {
  init(spelling: String, _ options: Options) throws {
    let numbers = (spelling.removingPrefix("geo:") ?? spelling).pieces(separatedBy: ",").map { Double($0.trimmed) }
    guard numbers.count == 2, let latitude = numbers[0], let longitude = numbers[1] else {
      throw Failure(
        .invalid, tr("\(spelling.quoted) is not a place. Give degrees north and east, such as '52.52,13.405'."))
    }
    self.init()
    self.latitude = latitude
    self.longitude = longitude
    firesOnEntry = !options.has(.leaving)
    firesOnExit = options.has(.leaving)
    radius = try options.value(.radius, Self.metres) ?? radius
  }

  private static func metres(_ text: String) throws -> Double {
    let units: KeyValuePairs<String, Double> = ["km": 1000, "mi": 1609.344, "ft": 0.3048, "m": 1]
    let lengths = units.compactMap { unit, size in
      text.lowercased().removingSuffix(unit).flatMap { Double($0.trimmed) }.map { $0 * size }
    }
    return try lengths.first.required(tr("\(text.quoted) is not a distance. Try '200m' or '1.5km'."))
  }
}
