import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueTransport
import Testing

struct DecodingTests {
  /// The worked example of RFC 8291, section 5.
  private static let example = """
    DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_y\
    l95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN
    """

  private let body: [UInt8]
  private var keys = PushKeys()

  init() throws {
    body = try #require([UInt8](base64: Self.example))
    let scalar = try #require([UInt8](base64: "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    // The RFC gives the bare scalar. This is SEC 1's wrapping of it, which names P-256.
    let curve: [UInt8] = [0xA0, 0x0A, 0x06, 0x08, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x03, 0x01, 0x07]
    keys.privateKey = ([0x30, 0x31, 0x02, 0x01, 0x01, 0x04, 0x20] + scalar + curve).base64URL
    keys.authSecret = "BTBZMqHH6r4Tts7J_aSIgg"
  }

  @Test func theExampleOfTheRFCIsDecrypted() throws {
    #expect(try String(decoding: keys.decrypt(body), as: UTF8.self) == "When I grow up, I want to be a watermelon")
    #expect(throws: Failure.self) { try PushKeys.generated().decrypt(body) }
  }

  @Test func everyCutIsRefused() {
    for count in body.indices { #expect(throws: Failure.self) { try keys.decrypt(Array(body.prefix(count))) } }
  }

  @Test func noChangedByteGoesUnnoticed() {
    var random = SeededGenerator()
    // The record's size is not covered by the tag, and with one record it says nothing.
    let places = body.indices.filter { !(16..<20).contains($0) }
    for _ in 0..<rounds(1000, soak: 100_000) {
      var changed = body
      changed[random.pick(places)] ^= UInt8(random.number(1..<256))
      #expect(throws: Failure.self) { try keys.decrypt(changed) }
    }
  }

  private static let markdown = [
    "**Bold**, _slanted_ and `co*de`": "Bold, slanted and co*de",
    "# Title\n\nOne\ntwo\n\n> quoted": "Title\nOne\ntwo\nquoted",
    "- a\n  - b\n- c\n\n3. d\n4. e": "• a\n  • b\n• c\n3. d\n4. e",
    "[log](https://example.org/l) <https://example.org> ![a cup](cup.png)":
      "log (https://example.org/l) https://example.org a cup",
    "```sh\nrm *.o *.a\n```\nsnake_case_name &amp; 2 * 3 <b>": "rm *.o *.a\nsnake_case_name & 2 * 3 <b>",
  ]

  @Test(arguments: markdown) func markdownBecomesPlainText(source: String, plain: String) {
    #expect(source.withoutMarkdown == plain)
  }

  @Test func noMarkdownTrapsOrGrowsWithoutBound() {
    var random = SeededGenerator()
    let samples = Self.markdown.keys.sorted()
    for _ in 0..<rounds(2000, soak: 100_000) {
      #expect(random.mutate(random.pick(samples), splicing: samples).withoutMarkdown.utf8.count < 1000)
    }
    let references = "[a]: /\(String(repeating: "x", count: 20_000))\n\n" + String(repeating: "[a] ", count: 500)
    #expect(references.withoutMarkdown.utf8.count < 2 * Limits.bodyBytes)
    #expect((String(repeating: "> - ", count: 5000) + "deep").withoutMarkdown.isEmpty == false)
  }
}
