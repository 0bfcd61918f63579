import PopcueBasics
import PopcueModel
import PopcueSystem

/// A sandbox on a private display, with a real notification server and a real pointer.
package final class Desktop: Sandbox {
  /// Colours that no desktop draws by itself.
  package static let magenta: String = "#ff00ff"
  package static let green: String = "#00ff00"
  package static let makoList: String =
    "dbus-send --print-reply --dest=org.freedesktop.Notifications /fr/emersion/Mako fr.emersion.Mako.ListNotifications"

  package let serverName: String
  /// For its results and screenshots, which are kept apart from those of the same server in another system.
  package var name: String { serverName + (Environment["POPCUE_DESKTOP_SUFFIX"] ?? "") }

  package init(_ server: String, with programs: [String] = [], locale: String? = nil) throws {
    serverName = server
    try super.init(programs: Self.usualPrograms + programs, startsBuses: false)
    try installEntry()
    let script = "env -0 >\(folder)/variables; echo ready; exec sleep infinity"
    let variables = locale.map { "\(Self.variables(ofLocale: $0)) LANG=\($0).UTF-8 DESKTOP_LOCALE=\($0).UTF-8" } ?? ""
    let desktop = try start("\(variables) exec $CHECKOUT/Tests/Tools/desktop \(server) -- sh -c '\(script)'")
    jobs["desktop"] = desktop
    try eventually("\(server) to start: \(desktop.errors)", within: .seconds(150)) {
      desktop.output == "ready" || !desktop.isRunning
    }
    guard let own = read(folder + "/variables") else { throw Unmet("\(server) did not start: \(desktop.errors)") }
    environment = Environment.parse(own.pieces(separatedBy: "\0"))
  }

  /// Servers treat the notifications of an installed app differently, so Popcue is one here too.
  private func installEntry() throws {
    try run(
      """
      mkdir -p \(folder)/share/applications; cd \(folder)/share
      sed 's#@BINDIR@#\(bin)#' $CHECKOUT/data/\(popcueDesktopID).desktop.in >applications/\(popcueDesktopID).desktop
      install -D -t icons/hicolor/scalable/apps $CHECKOUT/data/\(popcueDesktopID).svg
      """)
    environment["XDG_DATA_DIRS"] = "\(folder)/share:/usr/local/share:/usr/share"
  }

  /// Waits until the server shows a popup with this summary, and returns its line from `desktop list`.
  @discardableResult
  package func popup(_ summary: String) throws -> String {
    try eventually("the popup '\(summary)'", find: { try run("desktop list").lines.first { $0.hasPrefix(summary) } })
  }

  /// How many popups are drawn. The servers that have no accessibility tree are asked themselves.
  package func popupCount() throws -> Int {
    switch serverName {
    case "dunst": try Int(run("dunstctl count displayed").output) ?? 0
    case "mako": try run(Self.makoList).lines.count { $0.contains(#""summary""#) }
    default: try run("desktop list").lines.count
    }
  }

  /// Waits until every popup has gone, since one that is fading out still takes clicks.
  package func awaitNoPopups() throws {
    try eventually("the popups to go") { try popupCount() == 0 }
  }

  /// The buttons that are drawn, once a popup has this summary.
  package func labels(on summary: String) throws -> [String] {
    try popup(summary).pieces(separatedBy: "[").dropFirst().map { $0.pieces(separatedBy: "]")[0] }
  }

  /// Clicks the button with this label on the newest popup, once that has the given summary.
  package func click(_ label: String, on summary: String) throws {
    let labels = try labels(on: summary)
    guard let index = labels.firstIndex(of: label) else { throw Unmet("'\(label)' is not among \(labels)") }
    try run("desktop click button \(index + 1)")
  }

  /// Types, on the real keyboard, into the window with this title once it has opened.
  package func type(_ text: String, into title: String) throws {
    try run(
      "desktop window \(title.shellQuoted) focus; xdotool type --delay 40 \(text.replacing("\n", with: "\r").shellQuoted)"
    )
  }

  /// Does each of the steps, which are verbs of `desktop window` with their words, in the window with this title.
  @discardableResult
  package func window(_ title: String, _ steps: String...) throws -> Outcome {
    try run(steps.map { "desktop window \(title.shellQuoted) \($0)" }.joined(separator: "; "), within: .seconds(150))
  }

  /// Installs the extension in `Sources/Examples` that an app has for a point.
  package func installExample(_ app: String, _ point: String) throws {
    try install(["popcue-example-\(app)-\(point)".lowercased()])
    try run("install -D -t \(dataFolder)/extensions $CHECKOUT/Sources/Examples/\(app)\(point)/*.extension")
  }

  /// In one colour it would get one bit a pixel, which Plasma 6.3 draws black.
  package func makeImage(_ name: String, colour: String) throws {
    try run("convert -size 96x96 xc:'\(colour)' \("PNG24:\(name)".shellQuoted)")
  }

  /// Whether a patch of this colour is on the screen.
  package func shows(_ colour: String) throws -> Bool {
    try Int(run("desktop count '\(colour)'").output) ?? 0 > 100
  }

  /// Keeps the desktop from counting the person as idle, for as long as the job is kept.
  package func startPerson() throws -> Job {
    try start("while true; do xdotool key Shift_R; sleep 0.5; done")
  }

  /// Saves a screenshot under `.build/screenshots`.
  package func screenshot(_ name: String) throws {
    try run(
      "mkdir -p $CHECKOUT/.build/screenshots; desktop rest; desktop shot $CHECKOUT/.build/screenshots/\(name).png")
  }
}
