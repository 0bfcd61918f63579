import PopcueBasics
import PopcueTestSupport
import Testing

/// The command itself, with its clock stopped in Berlin.
struct TimeArgumentTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox(programs: ["popcue"], startsBuses: false)
  }

  private func dryRun(_ arguments: String, now: String = "2027-01-06 12:00:00") throws -> Outcome {
    let (command, rest) = try #require(arguments.splitOnce(at: " "))
    return try box.attempt("TZ=Europe/Berlin popcue \(command) --dry-run --json \(rest)", stoppedAt: now)
  }

  private func dates(of outcome: Outcome) throws -> [String] {
    try (outcome.json["next"]?.list ?? []).compactMap(\.text).map {
      $0.dropFirst(5).prefix(11).replacing("T", with: " ")
    }.map(String.init)
  }

  @Test(arguments: try Checkout.cases("spellings")) func knownLines(row: [String]) throws {
    try #require(row.count == 3)
    let outcome = try dryRun(row[0])
    if row[2].hasSuffix("refuse"), outcome.status == 2 { return #expect(outcome.errors.contains("Try '")) }
    guard row[2] != "ask" else {
      let advice = try #require(outcome.errors.firstMatch(of: /\. Try ('.*')\.$/.anchorsMatchLineEndings())?.1)
      let command = row[0].prefix { $0 != " " }
      let title = command == "add" ? "" : " " + row[1]
      let pasted = try dryRun("\(command) \(advice.split(separator: " or ")[0])\(title)")
      #expect(outcome.status == 2)
      return #expect(try pasted.json["title"]?.text == row[1])
    }
    let expected = (row[2].removingSuffix(" or refuse") ?? row[2]).split(separator: ", ").map(String.init)
    let found = try dates(of: outcome)
    #expect(try outcome.json["title"]?.text == row[1])
    #expect((expected.count == 1 ? found : Array(found.prefix(expected.count))) == expected)
  }

  /// The title, and whether anything was joined to the time.
  @Test(arguments: [
    ("at 3pm tomorrow Dentist", "Dentist", true), ("at tomorrow at 3 pm Dentist Body", "Dentist", true),
    ("in 1 hour 30 min Laundry", "Laundry", true), ("every day except sunday 7am Gym", "Gym", true),
    ("at 3pm tomorrow", "tomorrow", false), ("at 3pm -- tomorrow Dentist", "tomorrow", false),
    ("at 3pm tomorrow -- friday", "friday", true), ("at 9:00 Today 'The agenda'", "Today", false),
    ("at 9:00 May 'Call her'", "May", false), ("at 9:00 'Friday drinks' Body", "Friday drinks", false),
    ("in 10m 2 eggs", "2", false), ("every day Daily 'Write it'", "Daily", false),
  ])
  func argumentsJoinTheTimeWhateverTheClockSays(arguments: String, title: String, isJoined: Bool) throws {
    for now in ["2027-01-06 07:00:00", "2027-01-08 23:00:00"] {
      let outcome = try dryRun(arguments, now: now)
      #expect(try outcome.json["title"]?.text == title)
      #expect(outcome.errors.contains("is the time, and '\(title)' the title. Put '--'") == isJoined)
    }
  }

  @Test(arguments: [
    "at 5 pm": "Add a title", "at 5:30 pm": "looks like part of the time", "add Buy milk": "has no time in it",
    "add tomorrow 9am": "Add a title",
    "add Tea in 4m --times 3": "goes with a time that repeats", "at 3pm Call my mum": "use 'popcue add'",
    "every 'day until friday' X --until monday": "already says what --until does",
  ])
  func aFaultIsNamed(arguments: String, cause: String) throws {
    let outcome = try dryRun(arguments)
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains(cause))
  }

  @Test(arguments: [
    #"add tomorrow '"Friday at 5"'"#: "Friday at 5", "add tomorrow -- Friday at 5": "Friday at 5",
    "add -- Tea in 4m": "Tea", "add 'Tea in 4m'": "Tea",
  ])
  func aTitleCanBeSetApart(arguments: String, title: String) throws {
    #expect(try dryRun(arguments).json["title"]?.text == title)
  }

  @Test func anOffsetAsAZoneCountsAsPeopleDo() throws {
    let outcome = try dryRun("at 'jan 10 9:00' X --tz GMT-3")
    #expect(try outcome.json["next"]?.list?.first?.text == "2027-01-10T09:00:00-03:00")
  }
}
