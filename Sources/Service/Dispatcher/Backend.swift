package import PopcueBasics
package import PopcueModel
package import PopcueScheduler
package import PopcueStore
package import PopcueSystem

/// What runs the scheduler's turns for a ``Dispatcher``: the service, or an app's test.
package protocol SchedulerRunner: AnyObject {
  /// Why nothing can be stored, while that is so.
  var problem: Failure? { get }

  /// Runs one turn and performs its effects. `first` sees the result before any of them.
  ///
  /// With `needsDisk`, the turn is refused while the disk fails. Any other turn goes on in memory.
  func turn<T>(needsDisk: Bool, _ event: (borrowing Events) throws -> T, first: (T) -> Void) throws -> T
  func read<T>(_ body: (Store, Scheduler) throws -> T) throws -> T
  /// Calls `handler` once the commits so far are on the disk, or with the reason why they are not.
  func afterSync(_ handler: @escaping (Failure?) -> Void)
  /// The timer is cancelled when the result is released.
  func startTimer(_ delay: Span, _ handler: @escaping () -> Void) -> AnyObject
  /// A caller is about to go through much of the store.
  func expectManyReads()
}

extension SchedulerRunner {
  @discardableResult
  package func turn<T>(needsDisk: Bool, _ event: (borrowing Events) throws -> T) throws -> T {
    try turn(needsDisk: needsDisk, event, first: { _ in })
  }
}

/// The work on a request that needs the machine, and so is done before the turn that stores it.
package protocol RequestPreparer {
  func requireSendableHints(in content: Content) throws
  func checkLocationService(then done: @escaping (Failure?) -> Void)
  /// Gives the request copies of its files. `opened` has those that the caller passed, by their paths.
  func copyFiles(
    of request: Request, opened: [String: OpenFile], then done: @escaping (Result<Request, Failure>) -> Void)
  /// The request was refused after its files had been copied.
  func removeCopies(of request: Request)
}
