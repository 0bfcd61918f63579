internal import PopcueBasics

extension [Token] {
  /// The dash of `in 10-15 minutes` and `every 4-6 hours` is no minus, and its numbers are no hours of the day.
  ///
  /// With `startsWithLength`, the phrase follows an "in" or an "every" that is not among its tokens.
  func refuseRangeOfLengths(startsWithLength: Bool) throws {
    for start in indices.dropLast(3) {
      let isLength = start == 0 ? startsWithLength : [.in, .every].contains(self[start - 1].keyword)
      guard isLength, let least = self[start].cardinal, [.dash, .to].contains(self[start + 1].keyword),
        let most = self[start + 2].cardinal, least < most, let unit = self[start + 3].unit,
        unit != .workingDay, !self[start + 3].isSpelled("h")
      else { continue }
      throw Refusal(
        .invalid, tr("\(self[start...start + 3].text.quoted) is not one length"),
        try: [least, most].map { text(replacing: start..<start + 3, with: String($0)) })
    }
  }
}
