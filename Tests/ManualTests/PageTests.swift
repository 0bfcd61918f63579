import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// The lengths of the manual's pages, and the links between them.
struct PageTests {
  static let pages = Checkout.manual + ["CHANGELOG.md"]

  private func wordCount(of page: String) throws -> Int {
    try Checkout.text(of: page).split(whereSeparator: \.isWhitespace).count
  }

  /// A page without its code blocks, in which brackets and number signs are no links and no headings.
  private func prose(of page: String) throws -> String {
    let pieces = try Checkout.text(of: page).split(separator: "```", omittingEmptySubsequences: false)
    return stride(from: 0, to: pieces.count, by: 2).map { pieces[$0] }.joined()
  }

  /// Where a page's links and images lead within the project. A file that is missing has no path.
  private func links(of page: String) throws -> [(text: String, path: String?, anchor: String?)] {
    let root = (Files.resolved(Checkout.root) ?? Checkout.root) + "/"
    return try prose(of: page).matches(of: /\]\(([^)]+)\)/).map { String($0.1) }.filter { !$0.contains("://") }.map {
      let pieces = $0.pieces(separatedBy: "#")
      let path = pieces[0].isEmpty ? root + page : Files.resolved("\((root + page).parentPath)/\(pieces[0])")
      return ($0, path?.removingPrefix(root), pieces.dropFirst().first)
    }
  }

  private func anchors(of page: String) throws -> [String] {
    try prose(of: page).pieces(separatedBy: "\n").filter { $0.hasPrefix("#") }.map {
      String($0.drop { $0 == "#" }).trimmed.anchor
    }
  }

  @Test func theGuideCanBeReadThrough() throws {
    #expect(try (["README.md"] + Checkout.paths(in: "docs/guide")).map(wordCount).reduce(0, +) <= 6000)
  }

  @Test func theArchitectureIsShort() throws {
    #expect(try wordCount(of: "docs/develop/architecture.md") <= 1500)
  }

  @Test(arguments: pages) func everyLinkLeadsSomewhere(page: String) throws {
    var known: [String: [String]] = [:]
    for link in try links(of: page) {
      let path = try #require(link.path, "\(page) links to \(link.text), which is missing")
      guard let anchor = link.anchor else { continue }
      known[path] = try known[path] ?? anchors(of: path)
      #expect(known[path]?.count { $0 == anchor } == 1, "\(page) links to \(link.text), which is not one heading")
    }
  }

  @Test func everyPageAndPictureIsLinkedTo() throws {
    let targets = try Self.pages.flatMap { page in try links(of: page).compactMap(\.path).filter { $0 != page } }
    #expect(Set(Checkout.paths(in: "docs")).subtracting(targets) == [])
  }

  @Test func thePagesThatTheCodeNamesExist() throws {
    let search = "cd $CHECKOUT; grep -rhoE 'docs/[a-z/-]+[.]md' Package.swift Makefile Sources Tests packaging data"
    let named = try Sandbox(programs: [], startsBuses: false).run(search).lines
    #expect(Set(named).subtracting(Checkout.manual) == [])
  }
}
