/// The app's responses as they come, starting with any that came while it was not running. Linux only.
///
/// ```swift
/// for await response in UNUserNotificationCenter.current().responses {
///   print(response.actionIdentifier)
/// }
/// ```
public struct UNNotificationResponses: AsyncSequence, Sendable {
  let dispatcher: ResponseDispatcher

  /// Starts taking responses. Each goes to one iterator.
  public func makeAsyncIterator() -> Iterator { Iterator(dispatcher: dispatcher) }

  /// Takes responses for as long as it exists.
  public final class Iterator: AsyncIteratorProtocol {
    private let dispatcher: ResponseDispatcher
    private var rings: AsyncStream<Void>.Iterator
    private var finishLast: (() -> Void)?

    fileprivate init(dispatcher: ResponseDispatcher) {
      let (stream, bell) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
      self.dispatcher = dispatcher
      rings = stream.makeAsyncIterator()
      dispatcher.register(ObjectIdentifier(self), bell: bell)
    }

    deinit {
      finishLast?()
      dispatcher.register(ObjectIdentifier(self), bell: nil)
    }

    /// The next response, or `nil` once the task is cancelled.
    public func next() async -> UNNotificationResponse? {
      finishLast.take()?()
      while !Task.isCancelled {
        if let response = dispatcher.takeResponse() {
          finishLast = Runtime.shared.beginHandling(response)
          return .make(from: response)
        }
        guard await rings.next() != nil else { break }
      }
      return nil
    }
  }
}
