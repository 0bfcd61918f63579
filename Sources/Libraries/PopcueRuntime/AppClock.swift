package import PopcueBasics
internal import PopcueSystem

/// The time as the libraries see it, which an app's test may set.
package struct AppClock: Sendable {
  /// It belongs to the task, so that tests which run beside that one keep the system's time.
  @TaskLocal package static var current: AppClock = AppClock { SystemClock.now }

  package static var now: Instant { current.read() }

  private let read: @Sendable () -> Instant

  package init(_ read: @escaping @Sendable () -> Instant) {
    self.read = read
  }

  /// Makes it the current one on a queue that `body` has been moved to.
  package func apply(to body: () -> Void) {
    Self.$current.withValue(self, operation: body)
  }
}
