import PopcueBasics
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import Testing

@testable import PopcueExtensions

/// The reference says what the code declares.
struct ReferenceTests {
  static let pages = Checkout.paths(in: "docs/reference")

  private func wholeText() throws -> String { try Self.pages.map(Checkout.text).joined() }

  /// `make docs` runs this to rewrite the pages.
  @Test func theReferenceIsUpToDate() throws {
    let generator = try Generator()
    for page in Self.pages {
      let old = try Checkout.text(of: page)
      let new = try Failure.naming(page) { try generator.rewrite(old) }
      if Environment["POPCUE_REWRITE_REFERENCE"] == "1" {
        if new != old { try OpenFile.creatingWithFolder("\(Checkout.root)/\(page)").write(Array(new.utf8)) }
        continue
      }
      let changes = new.pieces(separatedBy: "\n").difference(from: old.pieces(separatedBy: "\n"))
      #expect(changes.isEmpty, "\(page) is stale. Run 'make docs'.")
    }
  }

  @Test func everyGeneratedPartStandsOnce() throws {
    let placed = try wholeText().pieces(separatedBy: "\n").compactMap(Generator.partName)
    for name in try Generator().partNames {
      #expect(placed.count { $0 == name } == 1, "one page needs <!-- generated: \(name) --> and <!-- end -->")
    }
  }

  @Test func everyLimitIsStated() throws {
    let text = try Checkout.text(of: "docs/reference/limits.md") + Checkout.text(of: "docs/reference/porting.md")
    let limits = try Constants().names.filter { $0.hasPrefix("Limits.") || $0.hasPrefix("CardReader.") }
    // Only Popcue's own programs can meet the first of these, and the second is no limit.
    #expect(limits.filter { !text.contains("<!-- \($0) -->") } == ["CardReader.rowKeys", "Limits.requestsAtOnce"])
  }

  @Test func everyKeyOfAnExtensionsAnswerIsShown() throws {
    let text = try Checkout.text(of: "docs/reference/extensions.md")
    #expect(CardMessage.keys.filter { !text.contains("\"\($0)\": ") } == [])
  }

  @Test func everyVariableIsExplained() throws {
    let search = "grep -rhoE 'POPCUE_[A-Z_]+' $CHECKOUT/Sources | sort -u"
    let text = try wholeText()
    #expect(try Sandbox(programs: [], startsBuses: false).run(search).lines.filter { !text.contains($0) } == [])
  }

  /// These commands make their JSON as they go, so no table declares its keys.
  @Test func theKeysThatCommandsPrintAreInTheirRows() throws {
    let box = try Session(with: ["popcue-calendar"])
    try box.write(ICS.calendar(ICS.event("Review", in: .hours(1))), to: "work.ics")
    try box.installExtension("hello", at: .widget, script: "")
    try box.write("Rent every month on the 1st", to: "lines")
    try box.write(#"{"title": "Tea", "in": "1h"}"#, to: "all.jsonl")
    let rows = try Checkout.text(of: "docs/reference/json.md").pieces(separatedBy: "\n").compactMap(Table.cells)
    for command in [
      "send Hi --id hi", "respond hi dismiss", "every 1h T --id t", "every 1h T --dry-run", "edit t --title U",
      "snooze t 5m", "skip t", "pause t --until 2090-01-01", "resume t", "pause --all", "resume --all", "quiet 3h",
      "cancel t", "run -- true", "badge 1", "apps", "category set c --action a=A", "category remove c", "sync lines",
      "import all.jsonl", "backup kept", "restore kept", "extensions", "doctor",
      "calendar add work.ics --nag 5m --me me@example.org", "calendar list", "calendar remove work",
    ] {
      let name = command.pieces(separatedBy: " ")[0]
      let row = try #require(rows.last { $0[0].contains(name.code) }?.last, "\(name) has no row")
      let printed = try box.run("popcue --json \(command)").json
      let keys = (printed.list ?? [printed]).flatMap { ($0.fields ?? [:]).keys }
      #expect(!keys.isEmpty && keys.allSatisfy { row.contains($0.code) }, "\(command) prints \(keys.sorted())")
    }
  }
}
