internal import PopcueBasics

// What is known about each server beyond its capabilities. `docs/reference/desktops.md` says which of these facts have
// been tried out, and which have only been read about.
extension ServerTraits {
  mutating func adjustToKnownServer() {
    switch information.name {
    case "gnome-shell":
      buttonLimit = 3
      updateDropsButtons = isOlder(than: 46)
      joinsLines = !isOlder(than: 46)
      joinsLinesWhileFolded = isOlder(than: 46)
      drawsStockIcon = true
      popupsPerApp = isOlder(than: 48) ? 3 : 10
      banner = .waitsForPerson
      idleMonitor = "org.gnome.Mutter.IdleMonitor"
      quietSwitch = .setting(schema: "org.gnome.desktop.notifications", key: "show-banners", whenQuiet: false)
      isMuteWhileLocked = true
      drawsCriticalAlways = true
    case "Plasma":
      drawsCriticalAlways = true
      labelSyntax = .markupAndMnemonic
      hasSettingsButton = true
      timing = isOlder(than: 6, 4) ? .reported : .fading(after: .seconds(5))
    case "cinnamon":
      drawsActionIcons = false
      dismissalReason = 0
      needsResidence = true
      drawsStockIcon = true
      popupsInAll = 10
      banner = .passes
      idleMonitor = "org.cinnamon.Muffin.IdleMonitor"
      fullScreenSource = .cinnamon
      playsSound = false
      quietSwitch = .setting(
        schema: "org.cinnamon.desktop.notifications", key: "display-notifications", whenQuiet: false)
    case "Budgie Notification Server":
      titleSyntax = isOlder(than: 10, 9) ? .markupOnlyAsBody : .markup
      needsBody = true
      timing = .clamped(.seconds(6)...(.seconds(12)))
      popupsInAll = 3
      dropsNewcomers = true
      playsSound = false
      quietSwitch = .budgie
      fullScreenSource = .budgie
    case "dunst", "mako":
      drawsProgress = true
      buttonLimit = 0
      timing = .reported
      quietSwitch = information.name == "dunst" ? .dunst : .mako
      restoresAfterQuiet = true
    case "SwayNotificationCenter":
      drawsProgress = true
      // This server advertises a reply field, but the field is off unless the user turns it on.
      hasReplyField = false
      timing = .fading(after: .seconds(10))
      endlessTimeout = .max
      pauseAfterClosing = .milliseconds(500)
      quietSwitch = .swaync
    case "Xfce Notify Daemon":
      defaultAction = .button
      timing = .reported
      quietSwitch = .xfconf
    case "Notification Daemon" where information.vendor == "MATE":
      labelSyntax = .markup
      buttonsNeedBody = true
      timing = .reported
      refusesWhenFull = true
      quietSwitch = .setting(schema: "org.mate.NotificationDaemon", key: "do-not-disturb", whenQuiet: true)
      dropsUnderFullScreen = true
      isMuteWhileLocked = true
    case "Notification Daemon" where information.vendor == "GNOME":
      labelSyntax = .markup
      refusesWhenFull = true
    case "lxqt-notificationd":
      // This server draws no image if it is given both names of the hint.
      imageHints = ["image_path"]
      defaultAction = .clickOrButton(most: 3)
      labelSyntax = .mnemonic
      timing = .reported
      quietSwitch = .lxqt
    case "cosmic-notifications":
      decodesEntities = false
      buttonLimit = 0
      drawsActionIcons = false
      timing = .fading(after: .seconds(3), atTheLatest: true)
      playsSound = false
    case "io.elementary.notifications":
      playsSound = false
      silentCategory = "x-gnome.music"
      quietSwitch = .setting(schema: "io.elementary.notifications", key: "do-not-disturb", whenQuiet: true)
    default:
      break
    }
  }

  private func isOlder(than version: Int...) -> Bool {
    information.version.pieces(separatedBy: ".").map { Int($0.prefix(while: \.isNumber)) ?? 0 }
      .lexicographicallyPrecedes(version)
  }
}
