import PopcueBasics
import PopcueFiles
import PopcueTestSupport
import Testing

/// The real share sheet, with real clicks.
@Suite(.serialized) struct ShareTests {
  private func desktop(_ server: String = "xfce") throws -> Desktop {
    let box = try Desktop(server, with: ["popcue-window", "probe"])
    try box.run(
      """
      cp $CHECKOUT/Sources/Examples/Coffee/cup.png photo.png
      install -D -t \(box.dataFolder)/extensions $CHECKOUT/Sources/Examples/Compress/*
      """)
    return box
  }

  /// Shares the photo, chooses the activity, does the rest, and returns what the command printed.
  private func share(in box: Desktop, by title: String, then script: String = "true") throws -> [String] {
    let command = try box.start("exec popcue share photo.png")
    try box.window("Share", "click \(title.shellQuoted)")
    try box.run(script, within: .seconds(150))
    let printed = try command.finish().lines
    try box.window("Share", "gone")
    return printed
  }

  @Test func eachActivityDoesItsJob() throws {
    let box = try desktop()
    try box.installExample("Chat", "Share")
    try box.write("#!/bin/sh\necho \"$1\" >>~/noted", to: box.bin + "/noter", isExecutable: true)
    try box.run(
      """
      printf '%s\\n' '[Desktop Entry]' Type=Application Name=Noter 'Exec=noter %u' \
        >$XDG_DATA_HOME/applications/noter.desktop
      for type in image/png x-scheme-handler/mailto; do gio mime $type noter.desktop; done
      """)
    let compose = """
      desktop window Share await Post; xdotool type --delay 40 'Look <b>'; desktop window Share unnamed >unnamed
      desktop window Share click Post
      """
    #expect(try share(in: box, by: "Chat", then: compose) == ["popcue-example-chat-share"])
    let transcript = box.read(box.data.sharedFolder(of: "popcue-example-chat") + "/transcript.txt")
    #expect(transcript == "Posted in General: Look <b> file://\(box.home)/photo.png")
    #expect(box.read("unnamed") == "")

    #expect(try share(in: box, by: "Copy") == ["copy"])
    try box.run("xclip -out -selection clipboard -target image/png | cmp - photo.png")

    let answer = "printf other | xclip -selection clipboard; desktop window Share click 'Copy the File and Write'"
    #expect(try share(in: box, by: "Mail", then: answer) == ["mail"])
    try box.run("xclip -out -selection clipboard -target image/png | cmp - photo.png")
    #expect(try share(in: box, by: "Open With…", then: "desktop window Share click Noter") == ["open-with"])
    let photo = box.home + "/photo.png"
    try box.expect(file: "noted", toHold: "mailto:?subject=photo.png\n\(photo)")

    let save = "desktop window 'Save As' focus; xdotool type --delay 40 copy; desktop window 'Save As' click Save"
    #expect(try share(in: box, by: "Save As…", then: save) == ["save-as"])
    try box.run("cmp photo.png copy.png")

    let print = "desktop window Print click 'Print to File'; desktop window Print click Print"
    #expect(try share(in: box, by: "Print…", then: print) == ["print"])
    try box.run("grep -aq '/Subtype /Image' output.pdf")

    let remind = #"desktop window 'Remind Me of “photo.png”' focus; xdotool type --delay 40 $'2h\r'"#
    #expect(try share(in: box, by: "Remind Me…", then: remind) == ["remind-me"])
    #expect(try box.column("title", of: "list") == ["photo.png"])
  }

  @Test(arguments: Servers.chosen.filter { $0 == "mako" }) func onWaylandACopyOutlastsTheSheet(server: String) throws {
    let box = try desktop(server)
    #expect(try share(in: box, by: "Copy") == ["copy"])
    try box.run("wl-paste --type image/png | cmp - photo.png")
  }

  @Test(arguments: [
    ["Shout", "making", "REPORT FOR SHOUT", "shout true [] -"],
    ["Compress", "making", #"popcue-example-compress true ["Text.txt.gz"] -"#],
  ])
  func aSwiftProgramLearnsWhatWasChosen(steps: [String]) throws {
    let box = try desktop()
    let app = try box.start("exec probe share")
    let buttons = try box.window("Share", "await Copy", "list").lines.compactMap { $0.removingPrefix("push button: ") }
    #expect(buttons.suffix(6) == ["Shout", "Compress", "Copy", "Open With…", "Save As…", "Remind Me…"])
    #expect(app.output == "")
    try box.window("Share", "click \(steps[0])")
    #expect(try app.finish().lines == Array(steps.dropFirst()))
  }
}
