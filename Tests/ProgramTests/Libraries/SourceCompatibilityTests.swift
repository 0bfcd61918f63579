import PopcueBasics
import PopcueTestSupport
import Testing

/// Other people's code still compiles: the manual's, that of programs from Apple's systems, and that of each release.
struct SourceCompatibilityTests {
  let box: Sandbox

  init() throws { box = try Sandbox(programs: [], startsBuses: false) }

  /// This and the next are the guard of the released Swift API.
  @Test func theExamplesOfTheManualAndOfTheReleasedOneCompile() throws {
    let current = SwiftProgram.manual
    let released = SwiftProgram.examples(in: "Tests/Fixtures/Released/examples.md")
    #expect(!current.isEmpty && !released.isEmpty)
    // A test imports its app, which therefore has to come first.
    for program in current + released.filter({ old in !current.contains { $0.files == old.files } }) {
      try program.check(in: box)
    }
  }

  @Test(arguments: [5, 6]) func aClientOfTheReleasedNamesCompiles(mode: Int) throws {
    try SwiftProgram(fixture: "Released").check(in: box, flags: "-suppress-warnings -swift-version \(mode)")
  }

  @Test func aRaceInAHandlerGetsAWarning() throws {
    let lines = try SwiftProgram(fixture: "Ported/Race").check(in: box, flags: "-swift-version 6").pieces(
      separatedBy: "\n")
    #expect(Set(lines.filter { $0.contains(/Race.swift:.*mutation of captured var/) }).count == 7)
  }

  @Test func appleNamesWorkAndAProgramsOwnComeFirst() throws {
    try SwiftProgram(fixture: "Ported/AsOnApple").install(in: box)
    #expect(try box.run("AsOnApple").lines == ["changed", "2 cups", #"1 Brew cup ["cups": "2"]"#])
    try SwiftProgram(fixture: "Ported/WithOwn").install(in: box, with: [SwiftProgram(fixture: "Ported/Own")])
    #expect(try box.run("WithOwn").lines == ["own Tea, own Milk", "3 own alert", "/own"])
  }
}
