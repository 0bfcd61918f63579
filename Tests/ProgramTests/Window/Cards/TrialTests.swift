import PopcueBasics
import PopcueFiles
import PopcueModel
import PopcueTestSupport
import Testing

/// `popcue extensions try` on the points that have cards.
struct TrialTests {
  private static let card = #"echo '{"card": {"text": "Hi"}}'; "#

  let box: Session

  init() throws {
    box = try Session(with: ["card-probe"])
  }

  @Test(arguments: [
    (Manifest.Point.content, "jq -c '{card: {text: 1}}'", "only when its input was closed"),
    (.service, "jq -sc '{drop: true}'", "only when its input was closed"),
    (.widget, #"printf '{"result": "no-data"}'; cat >/dev/null"#, "only when its input was closed"),
    (.content, "echo stuck >&2; sleep 300", "no 'card' came, and its standard error ends with 'stuck'"),
    (.content, card + "echo oops >&2; exit 3", "status 3 after its first answer: oops"),
    (.share, card + "cat >/dev/null", "its card has no control"),
    (.action, "while :; do \(card) sleep 0.1; done", "its card has no control"),
    (.share, card, "status 0 after its first answer: no 'complete' or 'cancel' came"),
    (.share, #"echo '{"card": {"button": "Go"}}'"#, "no 'complete' or 'cancel' came"),
    (.widget, "yes >&2", "on its standard error"), (.widget, #"echo '{"text": "Hi"}'"#, "belongs inside 'card'"),
  ])
  func aFailureIsPutDownToItsCause(point: Manifest.Point, script: String, words: String) throws {
    try box.installExtension("one", at: point, script: script)
    let outcome = try box.attempt("popcue extensions try one --timeout 3s")
    #expect(outcome.status == 5)
    #expect(outcome.errors.contains(words), "\(outcome.errors)")
  }

  @Test func failingAtTheEndOfInputIsNoFault() throws {
    try box.installExtension("one", at: .content, script: Self.card + "cat >/dev/null; exit 1")
    #expect(try box.run("popcue extensions try one").lines.last == "It would show a card of 1 element.")
  }

  @Test func aPictureIsFoundBesideTheManifestUnlessTheExtensionWroteOne() throws {
    let script = #"touch b.png; echo '{"card": {"row": [{"image": "a.png"}, {"image": "b.png"}]}}'"#
    try box.installExtension("one", at: .content, script: script)
    try box.run("cd \(box.dataFolder)/extensions; touch a.png b.png")
    let row = try box.run("popcue extensions try one --json").json["card"]?["row"]?.list ?? []
    let paths = row.compactMap { $0["image"]?.text }
    #expect(paths.first == box.dataFolder + "/extensions/a.png")
    #expect(paths.last?.hasPrefix(box.data.scratch) == true)
  }

  @Test(arguments: [Manifest.Point.content, .widget, .share])
  func aControllerHearsOfItsCardComingAndGoing(point: Manifest.Point) throws {
    try box.installExtension("one", at: point, script: "exec card-probe " + point.rawValue)
    // The controller has only a second to store its category, which may not be enough to start the service.
    try box.run("popcue list")
    let steps = try box.run("popcue extensions try one").lines.compactMap { $0.removingPrefix("! ") }
    #expect(steps.prefix(4) == ["will appear", "did appear", "will disappear", "did disappear"])
    #expect(try box.run("popcue category list").output.contains("parting"))
  }
}
