import PopcueModel
import PopcueTestSupport
import Testing

struct ArgumentTests {
  /// libfaketime's constructor calls `setenv`, which moves `environ` away from the arguments.
  @Test(arguments: ["popcue", "popcued"]) func argumentsSurviveAPreloadedLibrary(program: String) throws {
    let box = try Sandbox(startsBuses: false)
    let outcome = try box.run("LD_PRELOAD=\(box.fakeTimeLibrary()) \(program) --version")
    #expect(outcome.output == "\(program) \(popcueVersion)")
  }
}
