import PopcueBasics
import PopcueModel
import PopcueTestSupport
import Testing

/// Cards in the real full view, with real clicks and keys.
@Suite(.serialized) struct CardWindowTests {
  /// It draws every element. The field moves to another group with each key.
  private static let everyElement = """
    tee -a ~/heard | jq -c --unbuffered --arg sound $CHECKOUT/Sources/Examples/Coffee/chime.wav --arg home ~ '
      (.values.Name // "") as $name | {card: {column: [
        {row: [{image: "\\($home)/huge.png"}, {text: "<b>\\($name)</b>", style: "title"}]},
        {field: "Name"} as $field | (if ($name | length) % 2 == 0 then $field else {row: [$field]} end),
        {row: [{toggle: "Milk"}, {button: "Go"}]}, {list: [{title: "One", image: "folder"}], id: "list"},
        {choice: "Size", options: ["Small", "Large"]}, {separator: true}, {progress: 0.4}, {media: $sound}]}}'
    """

  @Test(arguments: Servers.chosen) func theManualsScriptIsReachedFromThePopupAndHearsTyping(server: String) throws {
    let box = try Desktop(server, with: ["popcue-window"])
    try box.run(
      Checkout.example(in: "docs/reference/extensions.md", startingWith: "mkdir").trimmed + " --urgency critical")
    if ["dunst", "mako"].contains(server) {
      try box.run("desktop click body")
    } else {
      try box.click("Show", on: "Who")
    }
    try box.window("Who is there?", "await 'Your name'")
    try box.type("Ada", into: "Who is there?")
    try box.window("Who is there?", "await 'Hello, Ada'")
    #expect(try box.window("Who is there?", "list").lines.contains("label: Your name"))
    try box.screenshot("card-\(box.name)")
  }

  @Test func everyElementWorksFromTheKeyboardAndHasAName() throws {
    let box = try Desktop("xfce", with: ["popcue-window"])
    try box.installExtension("all", at: .content, script: Self.everyElement)
    // A PNG that says it has 400 million pixels.
    let header = #"b'IHDR' + struct.pack('>IIBBBBB', 20000, 20000, 8, 2, 0, 0, 0)"#
    try box.run(
      """
      python3 -c "import struct, sys, zlib; h = \(header); sys.stdout.buffer.write(
        b'\\x89PNG\\r\\n\\x1a\\n\\0\\0\\0\\r' + h + struct.pack('>I', zlib.crc32(h)) + b'\\0\\0\\0\\0IDAT')" >huge.png
      gsettings set org.gnome.desktop.interface color-scheme prefer-dark; popcue send All --id all
      """)
    let view = try box.start("exec popcue-window view popcue all")
    try box.window("All", "await Name")
    try box.type("typed fast", into: "All")
    try box.window("All", "await '<b>typed fast</b>'")
    // GTK shows a button pressed for a moment before it acts, so each control is heard before the next is used.
    for (id, keys) in [("Milk", ""), ("Go", ""), ("list", ""), ("Size", "Down Return")] {
      try box.run("xdotool key --delay 250 Tab space " + keys)
      try eventually("\(id) to be heard") {
        let last = box.read("heard")?.pieces(separatedBy: "\n").last ?? ""
        return (try? Value(json: last.utf8))?["id"]?.text == id
      }
    }
    #expect(box.read("heard")?.contains("Large") == true)
    #expect(try box.window("All", "unnamed").output == "")
    #expect(try box.run("popcue extensions").output.contains("pixels in 'huge.png': 400000000"))
    try box.screenshot("card-elements-dark")
    try box.run("xdotool key Escape")
    #expect(try view.finish().errors.contains("CRITICAL") == false, "\(view.errors)")
  }
}
