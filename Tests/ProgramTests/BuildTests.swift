import PopcueTestSupport
import Testing

struct BuildTests {
  let box: Sandbox

  init() throws { box = try Sandbox(programs: [], startsBuses: false) }

  @Test(arguments: [
    "": ["popcued", "popcue", "popcue-launch", "popcue-window", "popcue-push"],
    "WINDOW=no PUSH=no": ["popcued", "popcue", "popcue-launch"],
  ])
  func leavingAPartOutIsAChoice(settings: String, programs: [String]) throws {
    let plan = "make -C $CHECKOUT --dry-run --always-make \(settings)"
    #expect(try box.run("\(plan) | sed -n 's/.*--product //p'").lines == programs)
  }

}
