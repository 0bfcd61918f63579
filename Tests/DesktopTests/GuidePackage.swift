import PopcueBasics
import PopcueSystem
import PopcueTestSupport

/// Someone else's package: that of docs/swift.md, with every other Swift block of the manual and `Fixtures/Ported`.
///
/// A block that starts with a comment that is a path goes there. Any other is a program named after its page and place.
struct GuidePackage {
  static let version = "99.0.0"
  private static let branch = #"branch: "main""#

  let folder = Checkout.fixtures + "/guide"
  /// What the compiler said of the last build.
  private(set) var log = ""

  var programs: String { folder + "/tea/.build/debug" }
  /// The app as built from a release's tag, without the service or SQLite's header.
  var clientOnly: String { folder + "/client-only/Tea" }

  init() throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    Files.remove(folder)
    try box.run(
      """
      mkdir -p \(folder)/{popcue,client-only}; cd \(folder); cp -a $CHECKOUT/Tests/Fixtures/Ported tea
      mkdir tea/Sources/Service; cp $CHECKOUT/Sources/Examples/ChatService/*.swift tea/Sources/Service
      cd popcue; cp -a $CHECKOUT/{Package.swift,Sources,Tests,data,packaging} .
      git init -qb main; git config user.name Test; git config user.email test@example.org
      git add .; git commit -qm Start; packaging/release \(Self.version)
      """)
    for (path, code) in Self.snippets { try box.write(code, to: "\(folder)/tea/\(path)") }

    try box.write("#error there is no SQLite", to: folder + "/hidden/sqlite3.h")
    try build(#"from: "\#(Self.version)", traits: []"#, "--product Tea", setting: "CPATH=../hidden", in: box)
    try box.run("cp \(programs)/Tea \(folder)/tea/Package.resolved \(folder)/client-only")
    try build(Self.branch, "--build-tests", in: box)
  }

  private mutating func build(_ requirement: String, _ flags: String, setting: String = "", in box: Sandbox) throws {
    let manifest = try Checkout.example(in: "docs/swift.md", startingWith: "// swift-tools-version")
    let more = try Files.text(of: folder + "/tea/MoreTargets.swift").required("the fixture's targets are missing")
    try box.write(manifest.replacing(Self.branch, with: requirement) + more, to: folder + "/tea/Package.swift")
    let swift = try Environment.program(named: "swift").required("swift is not on PATH")
    let command = "\(setting) \(swift) build \(flags) -debug-info-format none 2>&1"
    log = try box.run("cd \(folder)/tea; " + command, within: .minutes(15)).output
  }

  private static var snippets: [(path: String, code: String)] {
    let pages = ["README.md"] + Files.names(in: Checkout.root + "/docs").map { "docs/" + $0 }
    return pages.filter { $0.hasSuffix(".md") }.flatMap { page in
      let blocks = Checkout.blocks(in: page).filter { $0.language == "swift" && !$0.code.hasPrefix("// swift-tools") }
      return blocks.enumerated().map { index, block in
        let path = block.code.pieces(separatedBy: "\n")[0].removingPrefix("// ")
        return (path ?? "Sources/\(page.lastPathPiece.dropLast(3).lowercased())-\(index + 1)/main.swift", block.code)
      }
    }
  }
}
