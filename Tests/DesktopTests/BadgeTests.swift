import PopcueTestSupport
import Testing

struct BadgeTests {
  /// It needs Plank, and so runs with the heavy desktops.
  @Test(arguments: Servers.includesHeavy ? ["plank"] : []) func aDockDrawsTheCountUntilItIsCleared(dock: String)
    throws
  {
    let box = try Desktop("xfce")
    let entry = box.home + "/.local/share/applications/chat.desktop"
    try box.write("[Desktop Entry]\nType=Application\nName=Chat\nExec=true\nIcon=mail-unread\n", to: entry)
    try box.write(
      "[PlankDockItemPreferences]\nLauncher=file://\(entry)\n", to: ".config/plank/dock1/launchers/chat.dockitem")

    func picture() throws -> String { try box.run("desktop shot s.png; identify -format '%#' s.png").output }
    let bare = try picture()
    box.jobs[dock] = try box.start("exec plank")
    try eventually("the dock") { try box.connect().hasOwner("com.canonical.Unity") }
    try eventually("the dock to be drawn") { try picture() != bare }
    let plain = try eventually(
      "the dock to stop moving",
      find: {
        let pictures = try (0..<4).map { _ in try picture() }
        return Set(pictures).count == 1 ? pictures[0] : nil
      })

    try box.run("popcue badge 7 --app chat")
    try eventually("the badge") { try picture() != plain }
    try box.screenshot("badge-plank")
    try box.killService()
    try eventually("it to go with the service") { try picture() == plain }
    try box.run("popcue list")
    try eventually("it to come back") { try picture() != plain }
    try box.run("popcue badge 0 --app chat")
    try eventually("it to be cleared") { try picture() == plain }
  }
}
