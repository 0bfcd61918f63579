internal import Glibc
package import PopcueBasics

package enum SystemClock {
  package static var now: Instant { .epoch + read(CLOCK_REALTIME) }

  /// Time since boot, sleep included. Deadlines use it, since it cannot be set.
  package static var uptime: Span { read(CLOCK_BOOTTIME) }

  package static var reading: ClockReading {
    // Being descheduled between the two readings would look like the clock being set.
    while true {
      let before = uptime
      let wall = now
      if uptime - before < .milliseconds(5) { return ClockReading(wall: wall, uptime: before) }
    }
  }

  package static var bootID: String { Files.text(of: "/proc/sys/kernel/random/boot_id")?.trimmed ?? "" }

  package static func pause(_ span: Span) {
    awaitReadiness(reading: [], timeout: span)
  }

  private static func read(_ clock: clockid_t) -> Span {
    var time = timespec()
    clock_gettime(clock, &time)
    return .seconds(time.tv_sec) + Span(microseconds: Int64(time.tv_nsec / 1000))
  }
}
