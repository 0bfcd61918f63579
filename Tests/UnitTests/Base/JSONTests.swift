import PopcueBasics
import PopcueModel
import Testing

struct JSONTests {
  @Test(arguments: [
    #" {"b": [1, -2.5, 1e2, true, false, null, [], {}], "a": "x\"[\u00e9\\"} "#:
      #"{"a":"x\"[é\\","b":[1,-2.5,100,true,false,null,[],{}]}"#,
    "[9223372036854775807, -9223372036854775808, 1e-999]": "[9223372036854775807,-9223372036854775808,0]",
    "[99999999999999999999]": "[1e+20]", #"{"a": 1, "a": 2}"#: #"{"a":1}"#, #""true""#: #""true""#, "null": "null",
  ])
  func valuesKeepTheirTypes(text: String, canonical: String) throws {
    #expect(try Value(json: text.utf8).json == canonical)
  }

  @Test(arguments: [
    "", "{", "]", "[1 2]", #"{"a" 1}"#, "{1: 2}", "[01]", "[-]", "[tru]", #"["\x"]"#, #"["\u12"#, "[1]x", "[\0]\0",
  ])
  func malformedTextIsRefused(text: String) {
    #expect(refusal { try Value(json: text.utf8) } == .invalid)
  }

  @Test func onlyTheTopLevelMemberIsMeasured() {
    let outline = JSONOutline(
      Array(#"{"x": {"info": [[[1]]]}, "info": {"a": [ "\u0041" ]}, "y": "info"}"#.utf8), measuring: "info")
    #expect(outline.whole.depth == 5)
    #expect(outline.member.depth == 2)
    #expect(outline.member.leastBytes <= #"{"a":["A"]}"#.utf8.count)
  }

  @Test(arguments: [33, 70, 1000]) func deepUserInfoNamesTheLimit(levels: Int) {
    var request = Request()
    request.content.title = "T"
    request.content.userInfo = String(repeating: #"{"a":"#, count: levels) + "1" + String(repeating: "}", count: levels)
    let expected = Failure(.overLimit, "too many levels of nesting in the user info: \(levels), and the limit is 32")
    #expect(Failure.catching(request.validate) == expected)
  }
}
