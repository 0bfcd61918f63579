import PopcueModel
import PopcueTestSupport
import Testing

struct ArgumentTests {
  /// libfaketime's constructor calls `setenv`, which moves `environ` away from the arguments.
  @Test(arguments: ["popcue", "popcued"]) func argumentsSurviveAPreloadedLibrary(program: String) throws {
    let box = try Sandbox(startsBuses: false)
    let outcome = try box.run(
      """
      library=$(find /usr/lib* -name libfaketime.so.1 -print -quit); test -n "$library"
      LD_PRELOAD=$library \(program) --version
      """)
    #expect(outcome.output == "\(program) \(popcueVersion)")
  }
}
