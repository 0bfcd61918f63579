import PopcueBus
import PopcueTestSupport
import Testing

struct BadgeTests {
  /// It needs Plank, and so runs with the heavy desktops.
  @Test(.enabled(if: Servers.includesHeavy)) func aDockDrawsEachCountOnItsOwnIconUntilItIsCleared() throws {
    let box = try Desktop("xfce")
    let entry = box.home + "/.local/share/applications/chat.desktop"
    try box.write("[Desktop Entry]\nType=Application\nName=Chat\nExec=true\nIcon=mail-unread\n", to: entry)
    try box.write(
      "[PlankDockItemPreferences]\nLauncher=file://\(entry)\n", to: ".config/plank/dock1/launchers/chat.dockitem")

    func picture() throws -> String { try box.run("desktop shot s.png; identify -format '%#' s.png").output }
    func stillPicture(unlike earlier: String) throws -> String {
      try eventually(
        "the dock to change and come to rest",
        find: {
          let pictures = try (0..<4).map { _ in try picture() }
          return Set(pictures).count == 1 && pictures[0] != earlier ? pictures[0] : nil
        })
    }
    let bare = try picture()
    box.jobs["plank"] = try box.start("exec plank")
    try eventually("the dock") { try box.connect().hasOwner("com.canonical.Unity") }
    let plain = try stillPicture(unlike: bare)

    try box.run("popcue badge 7 --app chat")
    let seven = try stillPicture(unlike: plain)
    // This app has no icon in the dock.
    try box.run("popcue badge 42 --app mail")
    try box.screenshot("badge-plank")
    #expect(try picture() == seven)
    try box.run("popcue badge 0 --app mail; sleep 0.6")
    #expect(try picture() == seven)

    try box.killService()
    try eventually("it to go with the service") { try picture() == plain }
    try box.run("popcue list")
    try eventually("it to come back") { try picture() == seven }
    try box.run("popcue badge 0 --app chat")
    try eventually("it to be cleared") { try picture() == plain }
  }
}
