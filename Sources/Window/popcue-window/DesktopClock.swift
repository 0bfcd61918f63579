import PopcueBasics
import PopcueGTK
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWindowModel

/// The time, in the zone and on the clock that the desktop is set to.
@MainActor final class DesktopClock {
  /// Called each minute, and when the setting changes.
  var onChange: () -> Void = {}

  private let gnome = DesktopSetting("clock-format", of: "org.gnome.desktop.interface")
  private let cinnamon = DesktopSetting("clock-use-24h", of: "org.cinnamon.desktop.interface")
  private var latest = LocalTime(TimeContext(now: SystemClock.now))

  init() {
    for setting in [gnome, cinnamon] { setting?.onChange { [self] in read() } }
    tick()
  }

  var time: LocalTime {
    latest.now = SystemClock.now
    return latest
  }

  /// `nil` leaves it to the locale, as Plasma and Xfce do. GNOME's default means nothing on those.
  private var cycle: HourCycle? {
    let desktops = (Environment["XDG_CURRENT_DESKTOP"] ?? "").pieces(separatedBy: ":")
    if desktops.contains("X-Cinnamon"), let value = cinnamon?.value { return value == "true" ? .twentyFour : .twelve }
    let format = desktops.contains("GNOME") ? gnome?.value : gnome?.chosenValue
    return format.map { $0 == "'12h'" ? .twelve : .twentyFour }
  }

  private func tick() {
    read()
    MainLoop.run(after: .seconds(60 - latest.now.unixSeconds % 60)) { [self] in tick() }
  }

  private func read() {
    latest = LocalTime(TimeContext(now: SystemClock.now), cycle: cycle)
    onChange()
  }
}
