internal import CPopcueSystem
internal import Glibc
package import PopcueBasics

/// A descriptor that turns readable at a date. It also does when the clock is set, and on waking from sleep.
package struct WallTimer {
  private let timer: OpenFile

  package init() throws {
    let descriptor = try systemCall(tr("cannot make a timer")) {
      timerfd_create(CLOCK_REALTIME, Int32(TFD_CLOEXEC | TFD_NONBLOCK))
    }
    timer = OpenFile(owning: descriptor, name: tr("the timer"))
  }

  package var descriptor: Int32 { timer.descriptor }

  /// With no date it still listens for the clock being set.
  package func set(for date: Instant?) {
    let date = max(date ?? .latest, Instant(unixSeconds: 1))
    var setting = itimerspec()
    setting.it_value = timespec(tv_sec: date.unixSeconds, tv_nsec: Int(date.microseconds % 1_000_000) * 1000)
    let flags = Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
    // Arming swallows a notice that the clock was set, so that case rings at once.
    if timerfd_settime(descriptor, flags, &setting, nil) != 0, errno == ECANCELED { set(for: .epoch) }
  }

  package func acknowledge() {
    _ = try? timer.read(upTo: 8)
  }
}
