import PopcueTestSupport
import Testing

struct BuildTests {
  let box: Sandbox

  init() throws { box = try Sandbox(programs: [], startsBuses: false) }

  /// Loading it would make `popcue send` slower than its rivals.
  @Test func theCommandUsesNoFoundation() throws {
    let symbols = try box.run("nm --undefined-only \(Checkout.programs)/popcue").lines
    #expect(symbols.contains { $0.hasSuffix("swift_retain") })
    #expect(symbols.filter { $0.contains("Foundation") } == [])
  }

  @Test(arguments: [
    "": ["popcued", "popcue", "popcue-launch", "popcue-window", "popcue-push", "popcue-calendar"],
    "WINDOW=no PUSH=no CALENDAR=no": ["popcued", "popcue", "popcue-launch"],
  ])
  func leavingAPartOutIsAChoice(settings: String, programs: [String]) throws {
    let plan = "make -C $CHECKOUT --dry-run --always-make \(settings)"
    #expect(try box.run("\(plan) | sed -n 's/.*--product //p'").lines == programs)
  }

}
