import PopcueFiles
import PopcueTestSupport
import Testing

/// The examples, with real clicks after each has exited.
@Suite(.serialized) struct ExampleTests {
  /// A busy machine may be slow to click.
  static let keepPopupsUp = "xfconf-query -c xfce4-notifyd -p /expire-timeout -n -t int -s 120"

  func desktop(with example: String, extension point: String? = nil) throws -> Desktop {
    let name = "popcue-example-\(example.lowercased())"
    let box = try Desktop("xfce", with: [name, "popcue-window"])
    if let point { try box.installExample(example, point) }
    try box.run("cp $CHECKOUT/Sources/Examples/\(example)/\(name).desktop $XDG_DATA_HOME/applications")
    try box.run(Self.keepPopupsUp)
    try box.run("ln -s \(Checkout.fixtures)/*.resources \(box.bin)")
    return box
  }

  @Test func coffee() throws {
    let box = try desktop(with: "Coffee", extension: "Content")
    try box.write("#!/bin/bash\nbasename \"${@: -1}\" >~/played", to: box.bin + "/pw-play", isExecutable: true)
    let first = try box.start("popcue-example-coffee 1")
    try box.click("Allow", on: "“Coffee” would like")
    #expect(try first.finish().status == 0)
    try box.popup("Coffee time")
    try box.screenshot("example-coffee")
    try box.click("Snooze", on: "Coffee time")
    try eventually("the snooze") { try box.column("title", of: "list") == ["Coffee, at last"] }
    #expect(box.read("played") == "chime.wav")

    try box.run("popcue-example-coffee 1")
    try box.popup("Coffee time")
    try box.run("desktop click close")
    try eventually("the dismissal") { try box.column("title", of: "list") == ["Coffee now?"] }

    try box.run("popcue-example-coffee 1")
    try box.click("Show", on: "Coffee time")
    try box.window("Coffee time", "await 'A cup of coffee'", "click 'Another Cup'", "await '2 cups'")
    try box.screenshot("example-coffee-card")
    try box.window("Coffee time", "click Snooze", "gone")
    try eventually("the forwarded snooze") { try box.column("title", of: "list") == ["Coffee, at last"] }
    #expect(
      try box.column("action", of: "history").filter { !$0.isEmpty }.prefix(3) == ["snooze", "dismiss", "snooze"])
  }

  @Test func shopping() throws {
    let box = try desktop(with: "Shopping", extension: "Widget")
    let list = box.data.sharedFolder(of: "popcue-example-shopping") + "/list.txt"
    try box.write("#!/bin/sh\ncat \"$1\" >~/edited", to: box.bin + "/xdg-open", isExecutable: true)
    try box.run("popcue apps allow popcue-example-shopping")
    for (item, label) in [("milk", "OK, got it"), ("eggs", "Edit list"), ("tea", "Delete list")] {
      try box.run("popcue-example-shopping \(item)")
      try box.click(label, on: "Time to go shopping")
      if label == "Edit list" { try box.expect(file: "edited", toHold: "milk\neggs") }
      try eventually("the click") { try !box.column("outcome", of: "history").contains("shown") }
      try eventually("the app to finish") { try box.column("waiting-responses", of: "apps") == ["0"] }
    }
    try box.expect(file: list, toHold: "")

    try box.run("printf '%s\\n' milk eggs tea jam >\(list)")
    let center = try box.start("exec popcue center")
    try box.window("Popcue", "click 'Add a Widget…'", "click 'Add: Shopping List'", "click eggs", "lacks jam")
    try box.window("Popcue", "click 'Show More: Shopping List'", "click jam", "click 'Add an item'")
    try box.run(#"xdotool type --delay 40 $'rice?'; xdotool key Left Delete Return"#)
    try box.expect(file: list, toHold: "milk\n[x] eggs\ntea\n[x] jam\nrice")
    try box.screenshot("example-shopping-widget")
    #expect(try box.window("Popcue", "unnamed").output == "")
    try box.run("xdotool key ctrl+w")
    try center.finish()
    #expect(try box.attempt("pgrep -f '^\(box.bin)/popcue-example'").output == "")
  }

  @Test func timer() throws {
    let box = try desktop(with: "Timer")
    try box.run("popcue apps allow popcue-example-timer; popcue-example-timer 1")
    try box.click("Restart", on: "Time is up")
    try eventually("a second showing") { try box.column("outcome", of: "history") == ["shown", "answered"] }
    try box.click("Edit", on: "Time is up")
    try box.type("2\n", into: "Time is up")
    try eventually("the new length") {
      try box.column("body", of: "list --delivered") == ["The timer was set for 2 s."]
    }
    try box.click("Snooze", on: "Time is up")
    try eventually("the snooze") { try box.run("popcue list").output.contains("in 9 min") }
  }
}
