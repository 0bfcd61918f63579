import PopcueBasics
import PopcueExtensions
import PopcueModel
import Testing

struct CardTests {
  static let everyElement = """
    {"card":{"column":[{"row":[{"image":"cup.png","height":40,"label":"Cup"},{"text":"Hi","style":"title"}]},\
    {"separator":true},{"media":"/a.wav","id":"m","value":true},{"progress":0.4},\
    {"list":[{"id":"r","title":"T","subtitle":"S","image":"folder"}],"id":"l"},\
    {"button":"Go","id":"b","style":"suggested","enabled":false},{"toggle":"On","value":true},\
    {"field":"Name","id":"f","value":"v","lines":2,"reset":true},{"choice":"Size","options":["S","L"],"value":"L"}]}}
    """

  private func message(_ line: String) throws -> CardMessage { try CardMessage(Value(json: line.utf8), in: "/here") }
  private func card(_ json: String) throws -> CardElement { try #require(message(#"{"card": \#(json)}"#).card) }

  @Test func everyElementIsRead() throws {
    let elements = try #require(message(Self.everyElement).card).flattened
    #expect(Set(elements.map(\.kind)) == Set(CardElement.Kind.allCases))
    #expect(elements.compactMap(\.source.nonEmpty) == ["/here/cup.png", "/a.wav"])
    #expect(elements.compactMap(\.id.nonEmpty) == ["m", "l", "b", "On", "f", "Size"])
    #expect(elements.flatMap(\.rows).map(\.image) == ["folder"])
  }

  @Test func aKeyThatIsNullIsNotThere() throws {
    let keys = ["card", "title", "actions", "then", "do", "expandable", "result", "open", "complete", "cancel"]
    let read = try message("{" + keys.map { #""\#($0)": null"# }.joined(separator: ",") + "}")
    #expect(!Manifest.Point.allCases.contains(where: read.answers))
  }

  @Test func whatIsNotKnownIsLeftOutWithARemark() throws {
    let read = try message(
      #"{"card": {"row": [{"txet": "a"}, null, {"text": 7, "style": "neon", "glow": 1}]}, "new": 1}"#)
    #expect(read.card?.children == [CardElement(.text, label: "7")])
    #expect(read.remarks.all.count == 4)
    #expect(read.remarks.all[1].contains("Did you mean 'text'?"))
    #expect(try message(Self.everyElement).remarks.all == [])
  }

  @Test(arguments: [
    #"{"tittle": "A"}"#: "title", #"{"card": {"text": "A", "stlye": "title"}}"#: "style",
    #"{"card": {"list": [{"tittle": "A"}]}}"#: "title", #"{"actions": [{"id": "a", "lable": "A"}]}"#: "label",
    #"{"complete": {"item": []}}"#: "items", #"{"complete": {"items": [{"text": "A", "tpye": "a/b"}]}}"#: "type",
  ])
  func aMisspeltKeyGetsASuggestionAtAnyDepth(line: String, meant: String) throws {
    #expect(try message(line).remarks.all.first?.hasSuffix("Did you mean '\(meant)'?") == true)
  }

  @Test(arguments: [
    #""Hi""#: "card: expected an element", #"{"colum": []}"#: "Did you mean 'column'?",
    #"{"text": "a", "button": "b"}"#: "both 'text' and 'button'",
    #"{"row": [{"text": "a"}, {"column": [{"text": []}]}]}"#: "card.row[1].column[0]: 'text': expected text",
    #"{"progress": 40}"#: "from 0 to 1", #"{"button": ""}"#: "needs a label", #"{"choice": "C"}"#: "needs 'options'",
    #"{"choice": "C", "options": ["a"], "value": "b"}"#: "not among the options",
    #"{"row": [{"button": "A"}, {"toggle": "A"}]}"#: "two controls have the id 'A'",
    #"{"image": "/a.png", "height": 99999}"#: "from 1 to 400", #"{"image": "/a\u0000.png"}"#: "NUL",
  ])
  func aFaultIsNamedWithItsPlace(json: String, words: String) {
    let failure = Failure.catching { _ = try card(json) }
    #expect(failure?.description.contains(words) == true, "\(failure?.description ?? "")")
  }

  @Test(arguments: [0, 1]) func eachLimitCanBeReachedAndNotPassed(over: Int) {
    func column(of item: String, _ count: Int) -> String {
      #"{"column": [\#(Array(repeating: item, count: count).joined(separator: ","))]}"#
    }
    func text(_ bytes: Int) -> String { #"{"text": "\#(String(repeating: "a", count: bytes))"}"# }
    let cards = [
      column(of: text(1), 199 + over), text(4096 + over), column(of: text(4096), 4 + over),
      column(of: #"{"image": "/a.png"}"#, 50 + over), column(of: #"{"media": "/a.wav"}"#, 4 + over),
      (1..<8 + over).reduce(text(1)) { inner, _ in column(of: inner, 1) },
      #"{"field": "F", "value": "\#(String(repeating: "é", count: 8000 + over))"}"#,
    ]
    for json in cards { #expect(refusal { try card(json) } == (over == 0 ? nil : .overLimit), "\(json.prefix(40))") }
  }

  /// A step is what the user has typed so far or, after `<`, the field's value in a new card. `<` alone gives none.
  @Test(arguments: [
    (["<", "a", "<", "ab", "<"], "ab"), (["<x", "xa", "<x", "xab", "<x"], "xab"),
    (["<", "a", "ab", "abc", "<a", "<ab"], "abc"), (["<", "a", "ab", "a", "<a", "<ab"], "a"),
    (["<", "a", "<a", "<new"], "new"), (["<", "a", "<a", "<b", "<a"], "a"), (["<x", "xa", "<x!"], "x"),
  ])
  func aNewCardKeepsWhatIsBeingTyped(steps: [String], text: String) throws {
    var values = ControlValues()
    for step in steps {
      guard let stated = step.removingPrefix("<") else {
        values.userSet("F", to: .text(step))
        continue
      }
      var field = try card(#"{"field": "F"}"#)
      field.resets = stated.hasSuffix("!")
      field.value = (stated.removingSuffix("!") ?? stated).nonEmpty.map(Value.text)
      values.take(field)
    }
    #expect(values.current["F"] == .text(text))
  }

  @Test func aToggleKeepsItsStateUnlessTheCardGivesOne() throws {
    var values = ControlValues()
    try values.take(card(#"{"toggle": "T"}"#))
    values.userSet("T", to: .bool(true))
    try values.take(card(#"{"toggle": "T"}"#))
    #expect(values.current["T"] == .bool(true))
    try values.take(card(#"{"toggle": "T", "value": false}"#))
    #expect(values.current["T"] == .bool(false))
  }
}
