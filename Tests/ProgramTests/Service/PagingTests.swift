import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// Lists that take many pages.
struct PagingTests {
  let box: Session
  /// Soonest first, which is not their order by id.
  let ids = (0..<2600).map { "r\($0)" }

  init() throws {
    box = try Session()
    let lines = ids.enumerated().map { #"{"id": "\#($1)", "title": "T\u009b", "in": "\#(60 + $0)m"}"# }
    try box.write(lines.joined(separator: "\n"), to: "lines")
    try box.run("popcue import lines")
  }

  @Test func everyItemComesOnceAndInOrder() throws {
    #expect(try box.column("id", of: "list") == ids)
    #expect(try box.column("id", of: "list --limit 1251") == Array(ids.prefix(1251)))
    #expect(try box.run("popcue export | jq -r .id").lines == ids.sorted())
    #expect(try box.run(#"popcue list --json | grep -o 'T\\u009b' | wc -l"#).output == "2600")
  }

  @Test func aReaderThatStopsEarlyGetsNoComplaint() throws {
    #expect(try box.attempt("popcue export | head -c 1").errors.isEmpty)
  }

  @Test func aFileTakesThePlaceOfTheItems() throws {
    let file = try OpenFile.inMemory()
    let reply = try box.connect().call(Interface.listPending.message(Query(), files: [Interface.packedFile: file]))
    let page = try Page<Pending>(arguments: reply, strict: true)
    #expect(page.items.isEmpty)
    var found: [String] = []
    try page.forEachItem(packedIn: file) { found.append($0.key.id.text) }
    #expect(found == Array(ids.prefix(1000)))
  }

  @Test func byIDAPageGoesOnFromARequestThatHasGone() throws {
    let query = Query.with { $0.isByID = true }
    let page = try box.call(Interface.listPending, query)
    try box.run("popcue cancel \(ids.sorted()[249])")
    let next = try box.call(Interface.listPending, #require(query.continuing(after: page)))
    #expect(next.items.first?.key.id.text == ids.sorted()[250])
  }

  @Test func appsGoOnFromOneThatWasForgotten() throws {
    try box.run("for app in a b c; do popcue apps quiet $app; done")
    var query = Query.with { $0.limit = 2 }
    query.after = try box.call(Interface.listApps, query).cursor
    try box.run("popcue apps forget b")
    #expect(try box.call(Interface.listApps, query).items.first?.app.id == "c")
  }

  @Test(arguments: [[1], [300, -1], [0x81, 0x61]] as [[Int64]]) func aMadeUpCursorIsRefused(cursor: [Int64]) throws {
    let query = Query.with { $0.after = cursor }
    let error = #expect(throws: (any Error).self) { try box.call(Interface.listApps, query) }
    #expect("\(error as Any)".contains("must be a page"))
  }
}
