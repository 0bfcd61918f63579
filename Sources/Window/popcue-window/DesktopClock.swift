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

  /// Elsewhere GNOME's key counts only if the person has set it, since its default means nothing there.
  private let ownKey = ClockSetting.Key.of(Environment["XDG_CURRENT_DESKTOP"])
  private let setting: DesktopSetting?
  private var latest = LocalTime(TimeContext(now: SystemClock.now), cycle: .twentyFour)

  init() {
    let key = ownKey ?? .gnome
    setting = DesktopSetting(key.name, of: key.schema)
    setting?.onChange { [self] in read() }
    tick()
  }

  var time: LocalTime {
    latest.now = SystemClock.now
    return latest
  }

  /// `nil` leaves it to the locale, as Plasma and Xfce do.
  private var cycle: HourCycle? {
    ownKey.map { setting?.value.map($0.cycle) } ?? setting?.chosenValue.map(ClockSetting.Key.gnome.cycle)
  }

  private func tick() {
    read()
    MainLoop.run(after: .seconds(60 - latest.now.unixSeconds % 60)) { [self] in tick() }
  }

  private func read() {
    ClockSetting.fix(at: cycle)
    latest = LocalTime(TimeContext(now: SystemClock.now), cycle: cycle)
    onChange()
  }
}
