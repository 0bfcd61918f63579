import PopcueBasics
import PopcueExtensions
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWindowModel
import PopcueWire
import Testing

/// The Today page's widgets, with real extensions and the real service.
@MainActor struct WidgetTests {
  /// It notes its process, waits for the file `go-NAME`, and shows its mode and what that file says.
  private static let script = """
    echo $$ >~/"pid-$POPCUE_EXTENSION"; go=~/"go-$POPCUE_EXTENSION"; echo picture >a.png
    while read -r line; do
      until [ -s "$go" ]; do sleep 0.02; done
      case $(<"$go") in
        failed) echo '{"result": "failed"}' ;;
        no-data) echo '{"result": "no-data"}' ;;
        *) jq -c --arg say "$(<"$go")" '{expandable: true, open: "https://example.org",
             card: {row: [{button: "\\($say) \\(.mode // "pressed")", id: "b"}, {image: "a.png"}]}}' <<<"$line" ;;
      esac
    done
    """

  let viewer: Viewer

  init() throws {
    viewer = try Viewer(at: .today, "true")
    for name in ["a", "b"] { try viewer.box.installExtension(name, at: .widget, script: Self.script) }
    try viewer.run("echo one | tee go-a >go-b")
  }

  private func add(_ names: String...) throws {
    viewer.center.widgets.offerSpare()
    for name in names { try viewer.choose("Add", on: name) }
  }

  private func look(of name: String) throws -> CardLook { try #require(viewer.look(name).card).look }
  private func text(of name: String) throws -> String? { try look(of: name).card?.children.first?.label }

  private func expectStopped(_ name: String) throws {
    let id = try #require(viewer.box.read("pid-" + name))
    try eventually("\(name) to stop") { !Files.exists("/proc/\(id)") }
  }

  @Test func theUserAddsMovesExpandsAndRemovesThem() throws {
    #expect(viewer.titles == [])
    #expect(viewer.box.read("pid-a") == nil)
    try add("a", "b")
    try viewer.choose("Move Up", on: "b")
    #expect(viewer.titles == ["# Widgets", "b", "a"])
    try viewer.wait(for: "the cards") { try text(of: "a") == "one compact" && text(of: "b") != nil }
    try viewer.look("a").accessory?.run()
    try viewer.wait(for: "the expanded card") { try text(of: "a") == "one expanded" }
    let stored = try viewer.box.call(Interface.listExtensions, Query()).items
    #expect(stored.map(\.position) == [1, 0])
    #expect(stored.map(\.isExpanded) == [true, false])
    try viewer.choose("Remove", on: "b")
    #expect(viewer.titles == ["# Widgets", "a", "Add a Widget…"])
    try expectStopped("b")
    viewer.center.go(to: Place(.history))
    try expectStopped("a")
    try eventually("their folders to go") { Files.names(in: viewer.box.data.scratch).isEmpty }
    try viewer.box.run("echo no-data >go-a")
    viewer.center.go(to: Place(.today))
    try viewer.wait(for: "its answer") { try viewer.titles.contains("a") && look(of: "a").isLive }
    #expect(try look(of: "a").card?.children.last.flatMap { viewer.box.read($0.source) } == "picture")
    viewer.center.go(to: Place(.history))
  }

  @Test(arguments: ["two", "no-data", "failed"]) func theLastCardShowsAtOnceAndASlowOneHoldsUpNoOther(next: String)
    throws
  {
    try add("a", "b")
    try viewer.wait(for: "the cards") { try text(of: "a") != nil && text(of: "b") != nil }
    viewer.center.finish { _ in }
    viewer.settle()
    for name in ["a", "b"] { try expectStopped(name) }
    try eventually("their folders to go") { Files.names(in: viewer.box.data.scratch).isEmpty }
    try viewer.box.run("rm go-a; echo two >go-b")

    let old = viewer.center
    viewer.center = Center(service: viewer.service) { old.actions.time }
    try viewer.wait(for: "the other's new card") { try text(of: "b") == "two compact" }
    #expect(try text(of: "a") == "one compact")
    #expect(try look(of: "a").card?.children.last.flatMap { viewer.box.read($0.source) } == "picture")
    #expect(try !look(of: "a").isLive)
    try viewer.box.run("echo \(next) >go-a")
    try viewer.wait(for: "the answer") { try look(of: "a").isLive || !look(of: "a").fault.isEmpty }
    #expect(try text(of: "a") == (next == "two" ? "two compact" : "one compact"))
    #expect(try look(of: "a").fault.contains("could not update") == (next == "failed"))
    viewer.center.go(to: Place(.history))
  }

  @Test func itOpensSomethingOnlyInAnswerToTheUser() throws {
    try add("a")
    try viewer.wait(for: "the card") { try text(of: "a") != nil }
    #expect(viewer.messages == [])
    try viewer.look("a").card?.changed("b", to: nil)
    try viewer.wait(for: "the next card") { try text(of: "a") == "one pressed" }
    #expect(viewer.messages == ["open https://example.org"])
    viewer.center.go(to: Place(.history))
  }
}
