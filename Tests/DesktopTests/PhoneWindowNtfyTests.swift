import PopcueBasics
import PopcueTestSupport
import Testing

/// The phone in the centre, with real clicks and the real ntfy.
struct PhoneWindowNtfyTests {
  @Test func settingsPairAPhoneAndTheEditorMarksAReminder() throws {
    let open = try CenterTests.Open(after: "popcue in 1h Pills")
    try open.box.install(["popcue-push"])
    let ntfy = try Ntfy(in: open.box)
    let scroll = "xdotool mousemove --window $(xdotool getactivewindow) 8 400 click --repeat 40 5; sleep 1"
    try open.run(
      "center resize 500 900; keys ctrl+5; \(scroll); center click 'Pair through an ntfy server’s address'; say \(ntfy.url); keys Return"
    )
    try open.run("center await 'Subscribe in the ntfy App'")
    let url = try #require(open.run("popcue phone --json").json["url"]?.text)
    try eventually("a code that a camera reads") {
      try open.run("desktop shot code.png; zbarimg --nodbus --quiet --raw code.png || true").output == url
    }
    try open.box.screenshot("center-phone")
    let phone = try PhoneApp(subscribingTo: url, on: ntfy, in: open.box)

    try open.run(
      "keys ctrl+3; center click Pills; editor focus; \(scroll); editor click 'Send to Phone'; editor click Save")
    try phone.expect(scheduled: ["Pills"])
    try open.run(
      "center focus; keys ctrl+5; \(scroll); center click 'Unpair…'; desktop window 'Unpair the Phone?' click Unpair")
    try phone.expect(scheduled: [])
    try open.close()
  }
}
