import Glibc
import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueTestSupport
import PopcueTime
import Testing

struct CalendarTests {
  @Test(arguments: try Checkout.cases("calendar")) func knownDates(row: [String]) throws {
    try #require(row.count == 4)
    let zone = try Zone(named: row[0])
    let after = try Moment(spelling: row[1], now: .epoch, zone: zone).instant(in: zone)
    let schedule = try Schedule.with {
      $0.trigger = try Trigger(rule: row[2], start: after, zone: zone)
      $0.repeats = true
    }
    #expect(schedule.dates(from: after, count: 3, in: zone).map(zone.rfc3339).joined(separator: " ") == row[3])
  }

  /// `zdump` reads the same files with libc's code, which makes it an independent judge.
  @Test func everyZoneAgreesWithLibcAndWithABruteForceSearch() throws {
    let names = Zone.names
    try #require(names.count > 300)
    let dump = try Sandbox(programs: [], startsBuses: false).run(
      "zdump -v -c 2027,2041 " + names.joined(separator: " "))
    var changes: [String: [(instant: Instant, offset: Int)]] = [:]
    for words in dump.lines.map({ $0.split(separator: " ").map(String.init) }) where words.count == 16 {
      let date = try Moment(spelling: words[[2, 3, 5, 4]].joined(separator: " "), now: .epoch, zone: .utc)
      changes[words[0], default: []].append((date.instant(in: .utc), try #require(Int(words[15].dropFirst(7)))))
    }
    try #require(changes.count > 100)

    var random = SeededGenerator()
    for name in names {
      let zone = try Zone(named: name)
      #expect((changes[name] ?? []).allSatisfy { zone.period(at: $0.instant).offset == $0.offset }, "\(name)")
      for _ in 0..<rounds(2, soak: 30) {
        let centre = changes[name].map { random.pick($0).instant } ?? Script.start + .days(random.number(0..<3000))
        let after = Instant(unixSeconds: centre.unixSeconds / 900 * 900) - .minutes(15 * random.number(0..<100))
        var rule = CalendarRule()
        rule.isHourly = random.oneIn(4)
        rule.times = Set((0..<2).map { _ in 900 * random.number(0..<(rule.isHourly ? 4 : 16)) }).sorted()
        if random.oneIn(3) { rule.weekdays = Set((0..<3).map { _ in random.number(1..<8) }).sorted() }
        #expect(rule.next(after: after, in: zone) == search(rule, after: after, in: zone), "\(name) \(after) \(rule)")
      }
    }
  }

  /// Watches the wall clock, a quarter of an hour at a time.
  private func search(_ rule: CalendarRule, after: Instant, in zone: Zone) -> Instant? {
    func matches(_ wall: WallTime) -> Bool {
      rule.times.contains(rule.isHourly ? wall.time % 3600 : wall.time)
        && (rule.weekdays.isEmpty || rule.weekdays.contains(wall.date.weekday))
    }
    var hits: [Instant] = []
    var latest = zone.wallTime(at: after - .hours(6)).seconds
    for step in -23..<24 * 4 * 9 where hits.count < 30 {
      let instant = after + .minutes(15 * step)
      let wall = zone.wallTime(at: instant)
      for skipped in stride(from: latest + 900, to: wall.seconds, by: 900) where matches(WallTime(seconds: skipped)) {
        hits.append(instant + .seconds(skipped - latest - 900))
      }
      if matches(wall), rule.isHourly || wall.seconds > latest { hits.append(instant) }
      latest = max(latest, wall.seconds)
    }
    return hits.filter { $0 > after }.min()
  }
}

extension Array {
  fileprivate subscript(indices: [Int]) -> [Element] { indices.map { self[$0] } }
}
