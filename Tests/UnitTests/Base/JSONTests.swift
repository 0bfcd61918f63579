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

  @Test func onlyATopLevelMemberHasItsOwnLimit() throws {
    func read(_ text: String) throws -> Value {
      var reader = JSONReader(ByteSource(Array(text.utf8)))
      return try reader.value(
        within: .usual, members: ["info": JSONLimit(levels: 2, bytes: #"{"a":["A"]}"#.utf8.count)])
    }
    #expect(try read(#"{"x": {"info": [[[1]]]}, "info": {"a": [ "\u0041" ]}, "y": "info"}"#).fields?.count == 3)
    #expect(refusal { try read(#"{"info": [[[1]]]}"#) } == .overLimit)
    #expect(refusal { try read(#"{"info": "more than eleven bytes"}"#) } == .overLimit)
  }

  @Test func aValueMayArriveInAnyPieces() throws {
    let text = #"{"é": [-12.5e+1, "\ud83c\udf75\n", true, null], "b": {}}"#
    var rest = Array(text.utf8)[...]
    var reader = JSONReader(ByteSource([]) { [try rest.popFirst().required("it read past the end of the value")] })
    #expect(try reader.value(within: .usual) == Value(json: text.utf8))
  }

  @Test(arguments: [33, 70, 1000]) func deepUserInfoNamesTheLimit(levels: Int) {
    var request = Request()
    request.content.title = "T"
    request.content.userInfo = String(repeating: #"{"a":"#, count: levels) + "1" + String(repeating: "}", count: levels)
    let expected = Failure(.overLimit, "too many levels of nesting in the user info: the limit is 32")
    #expect(Failure.catching(request.validate) == expected)
  }
}
