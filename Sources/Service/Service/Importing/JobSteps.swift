internal import PopcueBasics
internal import PopcueDesktop

/// Runs the steps of a long job one by one, and lets the loop handle other events before each.
final class JobSteps {
  /// Called when a step has thrown, or the store has been reopened since the job began.
  var onFailure: (Failure) -> Void = { _ in }
  private let spool: ImportSpool
  private let runner: TurnRunner
  private let loop: EventLoop
  private let opening: Int
  private var pause: EventLoop.Source?

  init(spool: ImportSpool, runner: TurnRunner, loop: EventLoop) {
    self.spool = spool
    self.runner = runner
    self.loop = loop
    opening = runner.opening
  }

  func next(_ step: @escaping () throws -> Void) {
    pause = loop.after(.zero) { [unowned self] in
      // The handler is copied first, since a step may end the job that owns this object.
      let onFailure = onFailure
      let failure = opening == runner.opening ? Failure.catching(step) : .replaced
      if let failure { onFailure(failure) }
    }
  }

  func withNextSlice(_ step: @escaping (ImportSpool.Slice) throws -> Void) {
    spool.next { [weak self] slice in self?.next { try step(slice.get()) } }
  }
}
