package import PopcueBasics
internal import PopcueSystem

/// A ``WallTimer`` in an event loop.
package final class Alarm {
  private let timer: WallTimer
  private var source: EventLoop.Source?
  private var armedFor: Instant?

  package init(in loop: EventLoop, ring: @escaping () -> Void) throws {
    timer = try WallTimer()
    source = loop.watch(timer.descriptor) { [unowned self] in
      timer.acknowledge()
      armedFor = nil
      ring()
    }
  }

  /// With no date, the alarm still rings when the clock is set.
  package func set(for date: Instant?) {
    guard date ?? .latest != armedFor else { return }
    armedFor = date ?? .latest
    timer.set(for: date)
  }
}
