import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueSystem

/// Decodes pictures one after another, off GTK's thread.
@MainActor final class PictureLoader {
  nonisolated static let limit: Pixels.Limit = .init(bytes: CardLimits.imageBytes, pixels: CardLimits.imagePixels)

  var onIdle: () -> Void = {}
  private(set) var isIdle = true

  private struct Job {
    let path: String
    let side: Int
    let done: @MainActor (Result<Pixels, Failure>) -> Void
  }

  private var waiting: [(owner: ObjectIdentifier, job: Job)] = []

  /// It takes the place of any that the same `owner` still waits for.
  func load(
    _ path: String, side: Int, for owner: AnyObject, then done: @escaping @MainActor (Result<Pixels, Failure>) -> Void
  ) {
    cancel(for: ObjectIdentifier(owner))
    waiting.append((ObjectIdentifier(owner), Job(path: path, side: side, done: done)))
    if isIdle { startNext() }
  }

  func cancel(for owner: ObjectIdentifier) { waiting.removeAll { $0.owner == owner } }

  private func startNext() {
    isIdle = waiting.isEmpty
    guard !isIdle else { return onIdle() }
    let job = waiting.removeFirst().job
    startThread { [weak self] in
      let result = Result.of { try Pixels(path: job.path, side: job.side, limit: Self.limit) }
      MainLoop.run { [weak self] in
        job.done(result)
        self?.startNext()
      }
    }
  }
}
