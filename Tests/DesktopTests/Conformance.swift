import PopcueBasics
import PopcueBus
import PopcueSystem
import PopcueTestSupport

/// Each check returns its cell: "yes", or what the server does instead.
struct Conformance {
  let box: Desktop
  let server: String
  /// Sees what the service and the server say to each other.
  let wiretap: Peer

  init(_ server: String) throws {
    self.server = server
    box = try Desktop(server)
    wiretap = try Peer(on: box.connect(), listeningTo: "member='NotificationClosed',eavesdrop='true'")
  }

  var drawsButtons: Bool { !["dunst", "mako"].contains(server) }
  var drawsDefaultAsButton: Bool { server == "xfce" }

  func defaultAction() throws -> String {
    try send("default")
    try clickDefault()
    try expectOnce("default", to: "default")
    return server == "xfce" ? "by its Open button" : server == "dunst" ? "by a middle click" : "yes"
  }

  func customAction() throws -> String {
    try send("custom")
    try chooseAction(of: "custom")
    return drawsButtons ? "yes" : "no buttons: by `popcue respond`"
  }

  func dismissal() throws -> String {
    try send("dismiss")
    try box.run("desktop click close")
    guard server == "mate" else {
      try expectOnce("dismiss", to: "dismiss")
      return "yes"
    }
    try eventually("the expiry") { try box.column("expired", of: "history dismiss") == ["true"] }
    return "no: reported as an expiry"
  }

  func text() throws -> String {
    let title = "<b>Tea</b> & cake"
    let body = "vector<int> a < b & c > d &amp; C:\\new"
    let label = "R&D <b> now"
    // Only a critical banner stays on GNOME for as long as it takes to read.
    try box.run(
      "popcue send \(title.shellQuoted) \(body.shellQuoted) --action go=\(label.shellQuoted) --urgency critical")
    try settle()
    try box.screenshot("text-\(box.name)")
    guard drawsButtons else {
      let listed = try box.run(server == "mako" ? Desktop.makoList : "dunstctl close; dunstctl history").output
      try check(listed.contains(title) && listed.contains("vector&lt;int&gt; a &lt; b &amp; c"), listed)
      return "yes"
    }
    let seen = try box.run("desktop text").output.replacingScalars { $0 == "\u{200B}" ? "" : nil }
    // swaync shows assistive tools no body, so the screenshot has to speak for that.
    try check(([title, label] + (server == "swaync" ? [] : [body])).allSatisfy(seen.contains), seen)
    return "yes"
  }

  func replacing() throws -> String {
    try send("replace")
    try settle()
    // A loop that reports progress often has nothing new to say.
    let update = "popcue send Second --id replace --action go=Go --on go='echo go >>replace' --expire never"
    try box.run("for n in 1 2 3 4; do \(update); done")
    try settle()
    if drawsButtons {
      try eventually("one popup") { try box.run("desktop list").lines.map { $0.prefix(6) } == ["Second"] }
    }
    try chooseAction(of: "replace")
    try check(box.column("title", of: "history replace") == ["Second"], "it made a second showing")
    return "yes"
  }

  func withdrawing() throws -> String {
    try send("withdraw")
    try settle()
    wiretap.forget()
    try box.run("popcue cancel withdraw")
    try eventually("the close") { wiretap.received("NotificationClosed").contains { $0.arguments[1] == .uint32(3) } }
    try check(
      box.column("outcome", of: "history withdraw") == ["cancelled"] && box.read("withdraw") == nil, "it was answered")
    if server == "notification-daemon" { return "closed, but the server leaves it drawn" }
    try box.awaitNoPopups()
    return "yes"
  }

  func image() throws -> String {
    try box.makeImage("my image.png", colour: Desktop.magenta)
    try box.run("popcue send Image --attach 'my image.png' --expire never")
    try eventually("the image to be drawn") { try box.shows(Desktop.magenta) }
    return "yes"
  }

  func serverRestart() throws -> String {
    try send("server")
    try box.run("desktop restart", within: .minutes(3))
    try chooseAction(of: "server")
    return "yes"
  }

  func serviceRestart() throws -> String {
    try send("service")
    try eventually("it to be shown") { try box.column("outcome", of: "history service") == ["shown"] }
    try settle()
    let calls = try box.start("exec dbus-monitor member=Notify")
    try eventually("the monitor") { calls.output.contains("NameLost") }
    try box.killService()
    try box.run("popcue list")
    // The old popup and its replacement look the same, so only the bus shows that they have been swapped.
    try eventually("the popup to be sent again") { calls.output.contains("member=Notify") }
    try box.run("desktop rest")
    // This server leaves the closed popup drawn, in front of the new one.
    if server == "notification-daemon" { try box.run("desktop click close") }
    try chooseAction(of: "service")
    return "yes"
  }

  func burst() throws -> String {
    try box.run("for n in $(seq 30); do popcue send Burst $n --id $n --app burst --action go=Go --expire never; done")
    let shown = {
      try box.column("id", of: "history --app burst").count
        - box.column("state", of: "list --delivered --app burst").count { $0 == "queued" }
    }
    let holdsAll = !["mate", "notification-daemon"].contains(server)
    try eventually("the first to be taken") { try shown() >= (holdsAll ? 30 : 15) }
    try box.run("for n in $(seq 15); do popcue respond --app burst $n go; done")
    try eventually("the rest to be taken", within: .seconds(90)) { try shown() == 30 }
    try box.run("for n in $(seq 16 30); do popcue respond --app burst $n go; done")
    try check(box.column("action", of: "history --app burst") == Array(repeating: "go", count: 30), "one was lost")
    return !holdsAll || ["gnome", "cinnamon", "budgie"].contains(server) ? "yes, as room is made" : "yes"
  }

  func oneOfThree() throws -> String {
    let ids = ["one", "two", "three"]
    for id in ids { try send(id) }
    try settle()
    wiretap.forget()
    try clickDefault()
    let answered = try eventually("a response", find: { ids.first { box.read($0) != nil } })
    try expectOnce("default", to: answered)
    try box.screenshot("one-of-three-\(box.name)")
    let closed = Set(wiretap.received("NotificationClosed").map(\.arguments[0].integer))
    try check(closed.count == 1, "\(closed.count) popups were closed")
    try check(ids.count { box.read($0) != nil } == 1, "another was answered")
    try check(box.column("state", of: "list --delivered") == ["shown", "shown"], "another is no longer shown")
    return "yes"
  }

  func labels() throws -> String {
    guard drawsButtons else { return "no buttons" }
    let choices = ["Red", "Green", "Blue"]
    for choice in choices {
      let actions = choices.map { "--action \($0.lowercased())=\($0)" }.joined(separator: " ")
      let asker = try box.start("popcue ask \(choice)? Choose \(actions)")
      try eventually("the buttons") { try box.labels(on: choice) == choices }
      try box.click(choice, on: choice)
      try check(asker.finish().output == choice.lowercased(), "\(choice) gave \(asker.output)")
      try clear()
    }
    return "yes"
  }

  /// It is looked at when every server's own longest time has passed.
  func questionTimeout() throws -> String {
    let person = try box.startPerson()
    defer { withExtendedLifetime(person) {} }
    wiretap.forget()
    let start = SystemClock.uptime
    let asker = try box.start("popcue ask Patience 'Still there?' --timeout 25s")
    try box.run("sleep 14")
    // On GNOME the first banner gives way to one that stays.
    let closed = Set(wiretap.received("NotificationClosed").map(\.arguments[0].integer))
    try check(asker.isRunning && closed.count == (server == "gnome" ? 1 : 0), "it ended early")
    try box.screenshot("question-\(box.name)")
    if drawsButtons { try check(box.labels(on: "Patience") == ["Yes", "No"], "it has other buttons") }
    try check(asker.finish().status == 4 && SystemClock.uptime - start >= .seconds(25), "it did not time out")
    return "yes"
  }

  func clear() throws {
    try box.run("popcue cancel --all")
    if server == "notification-daemon" { try box.run("desktop restart") } else { try box.awaitNoPopups() }
  }

  private func send(_ id: String) throws {
    let commands = ["default", "dismiss", "go"].map { "--on \($0)='echo \($0) >>\(id)'" }.joined(separator: " ")
    try box.run("popcue send \(id) Body --id \(id) --action go=Go --expire never \(commands)")
  }

  private func settle() throws {
    try eventually("a popup") { try box.popupCount() > 0 }
  }

  private func clickDefault() throws {
    try box.run(drawsDefaultAsButton ? "desktop click button 1" : "desktop click body")
  }

  private func chooseAction(of id: String) throws {
    // After a restart, only a real click shows that the popup's signals are being heard.
    if !drawsButtons, id == "server" || id == "service" {
      try box.run("desktop click body")
      return try expectOnce("default", to: id)
    }
    if drawsButtons { try box.click("Go", on: "") } else { try box.run("popcue respond \(id) go") }
    try expectOnce("go", to: id)
  }

  /// Some servers repeat their signals up to a fifth of a second later.
  private func expectOnce(_ answer: String, to id: String) throws {
    try eventually("a response") { box.read(id) != nil }
    try box.run("sleep 0.6")
    try check(box.read(id) == answer && box.column("action", of: "history \(id)") == [answer], box.read(id) ?? "")
  }
}

func check(_ condition: Bool, _ detail: String) throws {
  if !condition { throw Unmet(detail) }
}
