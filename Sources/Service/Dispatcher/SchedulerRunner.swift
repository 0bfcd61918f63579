package import PopcueBasics
package import PopcueScheduler
package import PopcueStore

/// What runs the scheduler's turns for a ``Dispatcher``: the service, or an app's test.
package protocol SchedulerRunner: AnyObject {
  /// Why nothing can be stored, while that is so.
  var problem: Failure? { get }

  /// Runs one turn and performs its effects. `first` gets the turn's result before any effect is performed.
  ///
  /// With `needsDisk`, the turn is refused while the disk fails. Any other turn goes on in memory.
  func turn<T>(needsDisk: Bool, _ event: (borrowing Events) throws -> T, first: (T) -> Void) throws -> T
  /// Reads the store or the scheduler outside a turn.
  func read<T>(_ body: (Store, Scheduler) throws -> T) throws -> T
  /// Calls `handler` once the commits so far are on the disk, or with the reason why they are not.
  func afterSync(_ handler: @escaping (Failure?) -> Void)
  /// Calls `handler` after `delay`. The timer is cancelled when the returned object is released.
  func startTimer(_ delay: Span, _ handler: @escaping () -> Void) -> AnyObject
  /// Warns that a caller is about to read much of the store, so that the runner can widen its cache.
  func expectManyReads()
}

extension SchedulerRunner {
  @discardableResult
  package func turn<T>(needsDisk: Bool, _ event: (borrowing Events) throws -> T) throws -> T {
    try turn(needsDisk: needsDisk, event, first: { _ in })
  }
}
