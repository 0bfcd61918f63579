import PopcueModel
import Testing

struct ContentTests {
  @Test(arguments: [
    "<b>it&#39;s</b> caf&#xE9; &#X1F600;": "it's café 😀", "&lt;i&gt; &amp;#39;": "<i> &#39;",
    "&#0; &#xD800; &#x110000; &#99999999999; &#+65; &#; &nbsp; a & b; c":
      "&#0; &#xD800; &#x110000; &#99999999999; &#+65; &#; &nbsp; a & b; c",
  ])
  func markupBecomesPlainText(markup: String, plain: String) {
    var content = Content()
    content.body = markup
    content.isMarkup = true
    #expect(content.plainBody == plain)
  }

  @Test func anExtensionGivesTheKind() {
    let kinds = ["a.JPG", "a.bmp", "a.opus", "a.mkv", "a.pdf", "png"].map(PopcueModel.Attachment.Kind.init(path:))
    #expect(kinds == [.image, .image, .audio, .video, .other, .other])
  }
}
