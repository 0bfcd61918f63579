import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport

/// What a reminder with no options does on a real server, with the windows installed. Each check returns its cell.
final class ReminderConformance {
  let box: Desktop
  let server: String
  /// Plasma's Do Not Disturb lasts as long as the connection that asked for it.
  private var inhibitor: Peer?

  init(_ server: String) throws {
    self.server = server
    box = try Desktop(server, with: ["popcue-window"])
    box.jobs["wiretap"] = try box.start("exec dbus-monitor member=Notify >calls")
    try box.installPlayer()
    try box.installOpener()
    try box.write("chime", to: ".local/share/sounds/freedesktop/stereo/message-new-instant.oga")
    try box.makeImage("mine.png", colour: Desktop.magenta)
    try box.makeImage("other.png", colour: Desktop.green)
  }

  private var drawsButtons: Bool { !["dunst", "mako"].contains(server) }
  private var hasOneBanner: Bool { ["gnome", "cinnamon"].contains(server) }

  func defaults() throws -> String {
    try box.run("popcue in 1s Tea --id tea")
    try eventually("its sound") { hasSounded }
    try box.screenshot("reminder-\(box.name)")
    if drawsButtons { try check(box.labels(on: "Tea") == ["Done", "Snooze 10m"], box.popup("Tea")) }
    try press("Snooze 10m", on: "Tea")
    try eventually("the snooze") { try box.column("follow-up", of: "list") == ["snooze"] }
    try remind("Rent", "")
    try press("Done", on: "Rent")
    try eventually("the answer") { try box.column("action", of: "history Rent") == ["done"] }
    return drawsButtons ? "yes" : "in the full view"
  }

  func strayClick() throws -> String {
    try remind("Tax", "--attach mine.png")
    try box.run("desktop click body")
    try box.window("Tax", "await 'In an Hour'")
    try box.screenshot("stray-click-\(box.name)")
    try box.run("desktop window Tax focus; xdotool key Escape; desktop window Tax gone")
    try eventually("its popup to come back") { try box.shows(Desktop.magenta) }
    try check(box.column("action", of: "history Tax") == [""], "it was answered")
    try box.run("desktop click body")
    try box.window("Tax", "click 'In an Hour'", "gone")
    try check(box.column("follow-up", of: "list") == ["snooze"], "it was not snoozed")
    return server == "dunst" ? "by a middle click" : "yes"
  }

  func clickAsResponse() throws -> String {
    let waiter = try box.start("popcue in 2s Bus --id Bus >/dev/null; popcue wait Bus")
    try awaitPopup("Bus")
    if server == "xfce" { try box.click("Open", on: "Bus") } else { try box.run("desktop click body") }
    try check(waiter.finish().output == "default", waiter.output)
    return server == "xfce" ? "by its Open button" : "yes"
  }

  func bringingBack() throws -> String {
    // Xfce has no close button, so there a click closes only a reminder that has no buttons.
    try remind("Bins", "--attach mine.png" + (server == "xfce" ? " --no-done --no-snooze" : ""))
    try box.run("desktop click close")
    try eventually("it to go") { try !box.shows(Desktop.magenta) }
    let centre = try box.start("exec popcue center")
    defer { withExtendedLifetime(centre) {} }
    guard server != "mate" else {
      try box.window("Popcue", "await 'Needs an Answer'", "click Done")
      try eventually("the answer") { try box.column("action", of: "history Bins") == ["done"] }
      return "it stays unanswered in Today"
    }
    try box.window("Popcue", "await 'Closed Today'")
    try box.screenshot("closed-\(box.name)")
    try box.window("Popcue", "click 'Bring Back'", "await 'Needs an Answer'", "focus")
    try box.run("xdotool key ctrl+w; desktop window Popcue gone")
    try eventually("its popup") { try box.shows(Desktop.magenta) }
    return "yes"
  }

  func link() throws -> String {
    try remind("Call", "--snooze 5m --open Join=https://meet.example/x")
    if drawsButtons { try check(box.labels(on: "Call") == ["Join", "Done", "Snooze 5m"], box.popup("Call")) }
    try box.screenshot("link-\(box.name)")
    try press("Join", on: "Call")
    try box.expect(file: "opened", toHold: "https://meet.example/x")
    return drawsButtons ? "yes" : "in the full view"
  }

  /// The light run of `make test` looks only until every server's own time is up.
  func stayingInSight() throws -> String {
    let length: Span = Servers.areNamed ? .seconds(58) : .seconds(14)
    let person = try box.startPerson()
    defer { withExtendedLifetime(person) {} }
    try box.run("popcue in 1s Pills --id Pills --attach mine.png")
    let start = SystemClock.uptime + .seconds(1)
    try box.run("sleep 8")
    if hasOneBanner { try notifyAsAnotherApp() }
    try box.screenshot("minute-\(box.name)")
    while SystemClock.uptime - start < length {
      try check(box.shows(Desktop.magenta), "it went after \((SystemClock.uptime - start).seconds) s")
      try box.run("sleep 1")
    }
    guard hasOneBanner, Servers.areNamed else { return "yes" }
    try eventually("the other app's banner", within: .seconds(12)) { try box.shows(Desktop.green) }
    try check(box.column("action", of: "history Pills") == [""], "it was answered")
    return "for a minute"
  }

  func doNotDisturb() throws -> String {
    guard server != "notification-daemon" else { return "it has none" }
    return try expectHidden("quiet") { try setQuiet($0) }
  }

  func fullScreen() throws -> String {
    guard server != "budgie" else {
      // Its window manager, which is not running here, sets this when a window takes the full screen.
      return try expectHidden("full-screen") { isOn in
        try box.run(
          "gdbus call -e \(Self.budgie) -m org.freedesktop.DBus.Properties.Set \(Self.dispatcher) NotificationsPaused "
            + "'<\(isOn)>'")
      }
    }
    guard ["gnome", "cinnamon", "mate"].contains(server) else { return "the server makes no exception" }
    return try expectHidden("full-screen") { isOn in
      box.jobs["slides"] = isOn ? try box.start("exec xterm -fullscreen -bg yellow") : nil
      if isOn { try eventually("the slides") { try box.shows("#ffff00") } }
    }
  }

  func clear() throws {
    box.jobs["slides"] = nil
    try box.run("popcue cancel --all; xdotool mousemove 300 400")
    if server == "notification-daemon" { try box.run("desktop restart") }
    // Where there is one banner, the other app's may have taken it.
    if hasOneBanner { try box.run("desktop rest") } else { try box.awaitNoPopups() }
    try box.run("rm -f played")
  }

  private static let budgie = "-d org.budgie_desktop.Notifications -o /org/budgie_desktop/Notifications"
  private static let dispatcher = "org.buddiesofbudgie.budgie.Dispatcher"

  /// By a hint where the server plays sounds, and otherwise through the player.
  private var hasSounded: Bool {
    box.read("played") == "chime" || box.read("calls")?.contains("message-new-instant") == true
  }

  private func expectHidden(_ name: String, by hide: (Bool) throws -> Void) throws -> String {
    let person = try box.startPerson()
    defer { withExtendedLifetime(person) {} }
    try hide(true)
    try box.run("sleep 2; popcue in 1s Hidden --id Hidden --attach mine.png")
    let start = SystemClock.uptime
    while SystemClock.uptime - start < .seconds(hasOneBanner ? 12 : 4) {
      try check(!box.shows(Desktop.magenta), "it broke through")
      SystemClock.pause(.milliseconds(250))
    }
    try check(box.column("title", of: "list --delivered") == ["Hidden"], "it has not fired")
    try check(box.read("played") == nil, "it sounded")
    try hide(false)
    try eventually("it to be shown", within: .seconds(20)) { try box.shows(Desktop.magenta) }
    try box.run("sleep \(hasOneBanner ? 10 : 1)")
    try check(box.shows(Desktop.magenta), "it did not stay")
    try box.screenshot("after-\(name)-\(box.name)")
    try press("Done", on: "Hidden")
    try eventually("the answer") { try box.column("action", of: "history Hidden").first == "done" }
    return "yes"
  }

  func setQuiet(_ isOn: Bool) throws {
    guard server == "plasma" else {
      try box.run(Self.quietSwitch(on: server, isOn))
      return
    }
    inhibitor = isOn ? try Peer(on: box.connect()) : nil
    let plasma = Endpoint("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
    inhibitor?.send(plasma.call("Inhibit", .string(popcueDesktopID), .string("Slides"), .dictionary([:])))
  }

  /// The command that switches Do Not Disturb.
  static func quietSwitch(on server: String, _ isOn: Bool) -> String {
    switch server {
    case "gnome": "gsettings set org.gnome.desktop.notifications show-banners \(!isOn)"
    case "cinnamon": "gsettings set org.cinnamon.desktop.notifications display-notifications \(!isOn)"
    case "mate": "gsettings set org.mate.NotificationDaemon do-not-disturb \(isOn)"
    case "budgie": "gdbus call -e \(budgie) -m \(dispatcher).ToggleDoNotDisturb"
    case "dunst": "dunstctl set-paused \(isOn)"
    case "swaync": "swaync-client --toggle-dnd"
    case "xfce": "xfconf-query -c xfce4-notifyd -p /do-not-disturb --create -t bool -s \(isOn)"
    case "lxqt":
      """
      mkdir -p .config/lxqt; printf '[General]\\ndoNotDisturb=\(isOn)\\n' >new.conf
      mv new.conf .config/lxqt/notifications.conf\(isOn ? "; desktop restart" : "")
      """
    default:
      """
      mkdir -p .config/mako; printf '[mode=do-not-disturb]\\ninvisible=1\\n' >.config/mako/config
      \(isOn ? "makoctl reload; makoctl mode -a" : "makoctl mode -r") do-not-disturb
      """
    }
  }

  private func notifyAsAnotherApp() throws {
    try box.run(
      """
      gdbus call -e -d org.freedesktop.Notifications -o /org/freedesktop/Notifications \
        -m org.freedesktop.Notifications.Notify Chat 0 '' Hello Body '[]' "{'image-path': <'$HOME/other.png'>}" 3000
      """)
  }

  /// Its id is its title.
  private func remind(_ title: String, _ options: String) throws {
    try box.run("popcue in 1s \(title) --id \(title) \(options)")
    try awaitPopup(title)
  }

  private func awaitPopup(_ title: String) throws {
    guard !drawsButtons else {
      return try eventually("the popup") { try box.run("desktop text || true").output.contains(title) }
    }
    try eventually("the popup") { try box.column("title", of: "list --delivered") == [title] && box.popupCount() > 0 }
  }

  private func press(_ label: String, on title: String) throws {
    guard !drawsButtons else { return try box.click(label, on: title) }
    try box.run("desktop click body")
    try box.window(title, "click \(label.shellQuoted)", "gone")
  }
}
