import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// Input past a limit is refused with the real cause and the limit.
struct InputLimitTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  private func expectRefusal(of command: String, saying cause: String) throws {
    let outcome = try box.attempt(command)
    #expect(outcome.status == 2, "\(outcome)")
    #expect(outcome.errors.contains(cause), "\(outcome)")
  }

  @Test(arguments: [
    ("yes", "expected a JSON object"), ("cat /dev/zero", "not UTF-8 text"),
    (#"yes '{"title": "T", "in": "1h"}'"#, "line 100001: too many pending requests"),
    (#"(echo -n '{"title": "'; tr '\0' a </dev/zero)"#, "line 1: it is over the limit"),
  ])
  func anEndlessPipeIsRefused(source: String, cause: String) throws {
    // A sanitizer reserves far more than this for itself.
    let limit = box.environment.keys.contains { $0.hasSuffix("SAN_OPTIONS") } ? "unlimited" : "1000000"
    try expectRefusal(of: "ulimit -v \(limit); \(source) | popcue import -", saying: cause)
    #expect(Files.all(below: box.dataFolder).filter { (try? OpenFile(reading: $0).size) ?? 0 > 1 << 20 }.isEmpty)
  }

  /// Writes an import file and a push payload whose user info has this member.
  private func write(member: String) throws {
    try box.write(#"{"title": "T", "in": "1h", "info": {"a": \#(member)}}"#, to: "lines")
    try box.write(#"{"aps": {"alert": "T"}, "a": \#(member)}"#, to: "payload")
  }

  @Test(arguments: [32, 33, 34, 66, 600, 100_000]) func nesting(levels: Int) throws {
    try write(member: String(repeating: "[", count: levels - 1) + String(repeating: "]", count: levels - 1))
    for command in ["popcue import lines", "popcue push payload"] {
      if levels == 32 {
        #expect(try box.attempt(command).status == 0)
      } else {
        try expectRefusal(of: command, saying: "levels of nesting in the user info: the limit is 32")
      }
    }
  }

  @Test(arguments: [140_000, 2_000_000]) func largeUserInfo(numbers: Int) throws {
    try write(member: "[" + String(repeating: "1,", count: numbers) + "1]")
    try expectRefusal(of: "popcue import lines", saying: "the limit is 262144")
    try expectRefusal(of: "popcue push payload", saying: " 262144")
  }

  @Test func userInfoIsMeasuredWithoutItsSpacesAndEscapes() throws {
    try write(
      member: "\"" + String(repeating: #"\u0041"#, count: 100_000) + "\"" + String(repeating: " ", count: 300_000))
    try box.run("popcue import lines; popcue push payload")
    #expect(try box.run("popcue list --json").json.list?.first?["info"]?["a"]?.text?.utf8.count == 100_000)
  }

  @Test(arguments: [
    "popcue every 1h T --times 9007199254740992":
      "--times: '9007199254740992' is too large: the limit is 9007199254740991",
    "popcue list --limit 99999999999999999999": "too large: the limit is 9007199254740991",
    "popcue send T --badge 99999999999999999999": "too large: the limit is 2147483647",
    "popcue every 99999999999999999999h T": "the limit is 10,000 years",
    "popcue every 99999999999999999999d T": "the longest interval is 3660 days",
    "popcue badge 2147483648": "too large: the limit is 2147483647",
    #"echo '{"title": "T", "every": "1h", "times": 1e30}' | popcue import -"#:
      "too large: the limit is 9007199254740991",
    #"echo '{"aps": {"badge": 1e30}}' | popcue push -"#: "too large: the limit is 2147483647",
    #"echo '{"aps": {"badge": 1e999}}' | popcue push -"#: "over the limit of 1.8e308",
    #"echo "{\"title\": \"T\", \"in\": \"1h\", \"snooze\": [$(seq -s, -f '"%gs"' 50000)]}" | popcue import -"#:
      "too many actions: 50000, and the limit is 16",
    "truncate -s 1073741825 huge; popcue import huge": "1073741825, and the limit is 1073741824",
  ])
  func counts(command: String, cause: String) throws {
    try expectRefusal(of: command, saying: cause)
  }
}
