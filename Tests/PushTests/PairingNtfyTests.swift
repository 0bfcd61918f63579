import PopcueBasics
import PopcueTestSupport
import Testing

/// Pairing through the real ntfy, with and without a login.
struct PairingNtfyTests {
  @Test func theGuideWorksAsPrinted() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    try Walkthrough(in: box, replacing: ["https://ntfy.example.org": ntfy.url]).follow("docs/guide/away.md")
    #expect(try box.run("popcue phone --json").json["paired"] == .bool(false))
  }

  @Test func pairingPrintsACodeThatACameraReadsAndSaysWhoCanReadAlong() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    let paired = try box.run("popcue phone pair \(ntfy.url)/")
    let url = try #require(paired.lines.last)
    #expect(url.hasPrefix(ntfy.url + "/popcue-"))
    #expect(paired.errors.contains("The server can read") && paired.errors.contains("press its buttons"))
    #expect(try scan(paired.lines.dropLast(), in: box) == url)
    let android = try box.run("popcue phone code --android").lines
    #expect(try scan(android.dropLast(), in: box) == "ntfy" + url.dropFirst(4) + "?display=Popcue&secure=false")
    #expect(try box.run("popcue phone pair \(ntfy.url)").lines.last == url)
    #expect(try box.run("curl -fs '\(url)/json?poll=1&scheduled=1'").output == "")
    #expect(try !box.attempt("popcue doctor").output.contains(url.lastPathPiece))
    try eventually("popcue-push to leave") { box.transportID == nil }

    let phone = try PhoneApp(subscribingTo: url, on: ntfy, in: box)
    try box.run("popcue phone test")
    try phone.tap("It works", on: phone.notification("A test from Popcue"))
    try box.server.expect(closed: [box.server.popup("A test from Popcue")])
  }

  @Test func aServerWithALoginHasToTakeTapsWithoutIt() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box, flags: "--auth-default-access deny-all")
    box.environment["NTFY_AUTH_FILE"] = box.home + "/ntfy/auth.db"
    box.environment["NTFY_CONFIG_FILE"] = box.home + "/ntfy/empty.yml"
    try box.run("NTFY_PASSWORD=hunter2 \(Ntfy.program) user add me")
    let pair = "echo hunter2 | popcue phone pair \(ntfy.url) --user me --after 0 --json"
    #expect(try box.attempt("popcue phone pair \(ntfy.url)").errors.contains("Log in with"))
    #expect(try box.attempt(pair.replacing("hunter2", with: "wrong")).errors.contains("credentials are wrong"))
    // Each refusal ends with the command that puts it right.
    for _ in 0..<2 {
      let refusal = try box.attempt(pair)
      #expect(refusal.status == 5)
      #expect(try box.run("popcue phone --json").json["paired"] == .bool(false))
      try box.run("\(Ntfy.program) access " + (refusal.errors.split(separator: "ntfy access ").last ?? ""))
    }
    let url = try #require(box.run(pair).json["url"]?.text)
    let phone = try PhoneApp(subscribingTo: url, on: ntfy, in: box, login: "-u me:hunter2")
    let asking = try box.start("popcue ask Deploy --phone")
    try phone.tap("Yes", on: phone.notification("Deploy"))
    #expect(try asking.finish().status == 0)
    #expect(!phone.received.contains("hunter2") && !phone.received.contains("bWU6aHVudGVyMg"))

    try box.run("NTFY_PASSWORD=new \(Ntfy.program) user change-pass me; popcue in 1h Tea --phone")
    try box.server.popup("Nothing can go to your phone")
    #expect(try box.attempt("popcue doctor").output.contains("popcue phone pair"))
  }

  @Test(arguments: [("--message-delay-limit 1d", "1d"), ("--cache-duration 0", "0s")])
  func pairingFindsHowFarAheadTheServerKeepsMessages(flag: String, horizon: String) throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box, flags: flag)
    let paired = try box.run("popcue phone pair \(ntfy.url) --json")
    #expect(try paired.json["horizon"]?.text == horizon)
    #expect(paired.errors.contains("scheduled messages"))
  }

  /// Reads a code from the terminal's characters, as a camera would on a dark screen.
  private func scan(_ lines: ArraySlice<String>, in box: Sandbox) throws -> String {
    let rows = lines.flatMap { line in
      ["█▀", "█▄"].map { light in line.map { light.contains($0) ? "0 0 0 0" : "1 1 1 1" } }
    }
    let pixels = rows.flatMap { [String](repeating: $0.joined(separator: " "), count: 4) }.joined(separator: "\n")
    try box.write("P1 \(rows[0].count * 4) \(rows.count * 4)\n\(pixels)\n", to: "code.pbm")
    return try box.run("zbarimg --nodbus --quiet --raw code.pbm").output
  }
}
