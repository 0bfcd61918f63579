import PopcueBasics
import PopcueExtensionKit
import Testing
import UserNotificationsUI

/// Cards in Swift, with no window.
@MainActor struct CardBuilderTests {
  private final class Order: CardViewController {
    var cups = 0
    var hasMilk = false
    var name = ""
    var size = "Small"
    var log: [String] = []

    override var card: Card {
      Card {
        Row {
          Image(systemName: "alarm")
          Text("\(cups) <b>cups</b>", style: .title)
        }
        Separator()
        ProgressBar(.nan)
        Button("Another") { self.cups += 1 }.disabled(cups == 2)
        Toggle("Milk", isOn: hasMilk) { self.hasMilk = $0 }
        if hasMilk { Choice("Size", options: ["Small", "Large"], selection: size) { self.size = $0 } }
        Field("Name", text: name) { self.name = $0 }.onSubmit { self.log.append(self.name) }
        List([1, 2], row: { ListRow("Same", subtitle: "\($0)") }, onChoose: { self.log.append("row \($0)") })
        for line in log { Text(line) }
      }
    }
  }

  private final class Composer: SLComposeServiceViewController {
    override func isContentValid() -> Bool { contentText.count < 6 }
    override func didSelectPost() { extensionContext?.completeRequest(returningItems: [contentText.uppercased()]) }
  }

  private final class Opener: CardViewController, NCWidgetProviding {
    var log: [String] = []

    override var card: Card { Card { Button("Open") { for _ in 1...2 { self.open() } } } }
    override func viewDidAppear(_ animated: Bool) { open() }
    override func viewWillDisappear(_ animated: Bool) { log.append("gone") }

    private func open() { extensionContext?.open(URL(filePath: "/a")) { self.log.append("\($0)") } }
  }

  @Test func aWidgetLearnsWhetherItsLinkIsHeeded() throws {
    let widget = Opener()
    let tester = try CardTester(widget)
    try tester.press("Open")
    tester.close()
    #expect(widget.log == ["false", "true", "false", "gone"])
  }

  @Test func typesAreMadeAsOnApplesSystems() {
    #expect(UTType(mimeType: "IMAGE/JPG; q=1") == .jpeg)
    #expect(UTType(mimeType: "image/avif")?.conforms(to: .image) == true)
    #expect(UTType(mimeType: "png") == nil)
    #expect(UTType(mimeType: "text/plain", conformingTo: .image) == nil)
    #expect(UTType(filenameExtension: "GIF") == .gif)
    #expect(UTType(filenameExtension: "xyz")?.preferredFilenameExtension == "xyz")
    #expect(UTType(filenameExtension: "") == nil)
    #expect(UTType("public.png") == .png)
    #expect(UTType("") == nil)
  }

  @Test func controlsReachTheirClosures() throws {
    let order = Order()
    let tester = try CardTester(order)
    #expect(try tester.controls == ["Another", "Milk", "Name"])
    for label in ["Another", "Another", "Milk"] { try tester.press(label) }
    try tester.choose("Large", in: "Size")
    try tester.type("Ada", into: "Name", submitting: true)
    try tester.choose(row: "Same")
    #expect(try tester.texts == ["2 <b>cups</b>", "Same", "1", "Same", "2", "Ada", "row 1"])
    #expect(try tester.isOn("Milk"))
    #expect(try tester.text(of: "Size") == "Large")
    #expect(throws: (any Error).self) { try tester.press("Another") }
    #expect(order.cups == 2)
  }

  @Test func aContentExtensionsReplyActionStaysOne() throws {
    let order = Order()
    _ = try CardTester(order)
    let actions = [
      UNTextInputNotificationAction(identifier: "a", title: "A"), UNNotificationAction(identifier: "b", title: "B"),
    ]
    order.extensionContext?.notificationActions = actions
    #expect(order.extensionContext?.notificationActions.map { $0 is UNTextInputNotificationAction } == [true, false])
  }

  @Test func theTesterHoldsACardToTheHostsLimits() {
    let tester = CardTester { for number in 1...200 { Text("\(number)") } }
    let error = #expect(throws: (any Error).self) { try tester.texts }
    #expect(error?.localizedDescription.contains("200 elements") == true)
  }

  @Test func theComposeCardPostsOnlyWhatIsValid() async throws {
    let tester = try CardTester(Composer(), items: ["Too long"])
    #expect(try tester.text(of: "Message") == "Too long")
    #expect(try !tester.isEnabled("Post"))
    try tester.type("Hi", into: "Message")
    #expect(try tester.returnedItems == nil)
    try tester.press("Post")
    let item = try await tester.returnedItems?.first?.loadItem(forTypeIdentifier: UTType.plainText.identifier)
    #expect(item as? String == "HI")
    let overlong = try CardTester(Composer(), items: [String(repeating: "a", count: 8001)])
    #expect(try overlong.cancellation?.contains("the limit is 8000") == true)
  }

  @Test(arguments: [
    ("file:///a.png", ["public.png", "public.image", "public.file-url", "public.url", "public.data", "image/png"]),
    ("file:///a.txt", ["public.plain-text", "public.text", "public.file-url", "public.url", "public.data"]),
    ("https://example.org", ["public.url", "public.data"]),
  ])
  func anItemConformsToApplesTypes(address: String, types: [String]) {
    let all = [
      "public.png", "public.jpeg", "public.image", "public.movie", "public.plain-text", "public.text",
      "public.file-url", "public.url", "public.data", "image/png",
    ]
    #expect(
      NSItemProvider(contentsOf: URL(string: address)).map { all.filter($0.hasItemConformingToTypeIdentifier) } == types
    )
  }
}
