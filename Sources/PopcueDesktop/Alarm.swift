internal import CPopcueSystem
internal import Glibc
package import PopcueModel
internal import PopcueSystem

/// One absolute timer on the wall clock. It also rings when the clock is set, and on waking from sleep.
package final class Alarm {
  private let timer: OpenFile
  private var source: EventLoop.Source?
  private var armedFor: Instant?

  package init(in loop: EventLoop, ring: @escaping () -> Void) throws {
    let descriptor = try systemCall("make a timer") {
      timerfd_create(CLOCK_REALTIME, Int32(TFD_CLOEXEC | TFD_NONBLOCK))
    }
    timer = OpenFile(owning: descriptor, name: "the timer")
    source = loop.watch(descriptor) { [unowned self] in
      _ = try? timer.read(upTo: 8)
      armedFor = nil
      ring()
    }
  }

  /// With no date it still listens for the clock being set.
  package func set(for date: Instant?) {
    let date = max(date ?? .latest, Instant(unixSeconds: 1))
    guard date != armedFor else { return }
    armedFor = date
    var setting = itimerspec()
    setting.it_value = timespec(tv_sec: date.unixSeconds, tv_nsec: Int(date.microseconds % 1_000_000) * 1000)
    let flags = Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
    // Arming swallows a notice that the clock was set, so that case rings at once.
    if timerfd_settime(timer.descriptor, flags, &setting, nil) != 0, errno == ECANCELED { set(for: .epoch) }
  }
}
