import PopcueTestSupport
import Testing

struct BuildTests {
  let box: Sandbox

  init() throws { box = try Sandbox(programs: [], startsBuses: false) }

  /// Loading any of them would slow every `popcue send`.
  @Test func theCommandUsesNoFoundationDispatchOrRegularExpressions() throws {
    let symbols = try box.run("nm --undefined-only \(Checkout.programs)/popcue").lines
    #expect(symbols.contains { $0.hasSuffix("swift_retain") })
    let slow = ["Foundation", "Dispatch", " dispatch_", "StringProcessing"]
    #expect(symbols.filter { symbol in slow.contains(where: symbol.contains) } == [])
  }

  @Test(arguments: [
    "": ["popcued", "popcue", "popcue-launch", "popcue-window", "popcue-push"],
    "WINDOW=no PUSH=no": ["popcued", "popcue", "popcue-launch"],
  ])
  func leavingAPartOutIsAChoice(settings: String, programs: [String]) throws {
    let plan = "make -C $CHECKOUT --dry-run --always-make \(settings)"
    #expect(try box.run("\(plan) | sed -n 's/.*--product //p'").lines == programs)
  }

  @Test func aMissingArchiveLeavesNoBrokenLinkAndIsTakenUpOnceItIsThere() throws {
    // As clang answers for a file that it cannot find.
    try box.write("#!/bin/sh\nname=${1#*=}; realpath -e $name 2>/dev/null || echo $name", to: "tools/clang")
    let prepare = "chmod +x tools/clang; PATH=$HOME/tools:$PATH $CHECKOUT/packaging/archives out; ls out"
    #expect(try box.run(prepare).lines == ["command", "stamp"])
    let stamp = box.read("out/stamp")
    #expect(try box.run("touch libstdc++.a; \(prepare)").lines == ["command", "libstdc++.a", "stamp"])
    #expect(box.read("out/stamp") != stamp)
  }
}
