import Foundation
import PopcueBasics
import PopcueModel
import PopcueTestSupport
import Testing

/// Our JSON and web addresses, held against Foundation's.
struct CodingTests {

  @Test func everyCharacterCrossesJSONAsFoundationHasIt() throws {
    let scalars = (Array(0..<0x300) + [0x2028, 0xFEFF, 0xFFFD, 0x1F375, 0x10FFFF]).compactMap(Unicode.Scalar.init)
    let text = String(String.UnicodeScalarView(scalars))
    let decoded = try JSONDecoder().decode(String.self, from: Data(Value.text(text).json.utf8))
    #expect(Array(decoded.unicodeScalars) == scalars)
    let escaped = text.utf16.map { String(format: "\\u%04X", $0) }.joined()
    for json in [try JSONEncoder().encode(text), Data("\"\(escaped)\"".utf8)] {
      #expect(try Value(json: json).text.map { Array($0.unicodeScalars) } == scalars)
    }
  }

  @Test func whatIsTakenForJSONMeansTheSameToFoundation() throws {
    let samples = [#"{"a": [1, -2.5, 1e2, true, null], "b": {"c": "x\n\ud83c\udf75"}}"#, #"[[], {}, "\\", 0.125]"#]
    var random = SeededGenerator()
    var takenCount = 0
    for _ in 0..<5000 {
      let text = random.mutate(random.pick(samples), splicing: samples)
      // Foundation refuses a number that is too small, where ours takes it for 0.
      guard !text.contains("e-"), let value = try? Value(json: text.utf8) else { continue }
      takenCount += 1
      let theirs = try JSONDecoder().decode(Tree.self, from: Data(text.utf8))
      #expect(try JSONDecoder().decode(Tree.self, from: Data(value.json.utf8)) == theirs, "\(text)")
    }
    #expect(takenCount > 200)
  }

  @Test(arguments: [
    "HTTPS://Example.ORG:443/A?b=c#d": "https://example.org/A?b=c", "http://[::1]:8080": "http://[::1]:8080",
    "http://a:/é b": "http://a/%C3%A9%20b", "http://a/%41": "http://a/%41", "http://a/5%": "http://a/5%25",
    "http://a?x=/@b": "http://a?x=/@b", "http://a#@b": "http://a",
  ])
  func anAddressIsPutTogetherFromItsParts(text: String, result: String) throws {
    let address = try WebAddress(text)
    #expect(address.text == result)
    #expect(URLComponents(string: result)?.encodedHost == address.host)
  }

  @Test(arguments: [
    "ftp://a", "http:a", "http://", "http://u@a", #"http://a\@b"#, #"http://a\b"#, "http://a:0", "http://a:65536",
    "http://a:8x", "http://a:1:2", "http://[::1", "http://[::1]x", "http://[a.example]", "http://é", "http://a%2eb",
  ])
  func anAddressThatCouldBeReadTwoWaysIsRefused(text: String) {
    #expect(refusal { try WebAddress(text) } == .invalid)
  }
}

private enum Tree: Decodable, Equatable {
  case null
  case flag(Bool)
  case number(Double)
  case text(String)
  case list([Tree])
  case fields([String: Tree])

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    let leaf: Tree? =
      (try? .flag(value.decode(Bool.self))) ?? (try? .number(value.decode(Double.self)))
      ?? (try? .text(value.decode(String.self)))
    if value.decodeNil() {
      self = .null
    } else {
      self = try leaf ?? (try? .list(value.decode([Tree].self))) ?? .fields(value.decode([String: Tree].self))
    }
  }
}
