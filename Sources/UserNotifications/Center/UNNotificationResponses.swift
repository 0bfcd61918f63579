internal import PopcueModel

/// The app's responses as they come, starting with any that came while it was not running. Linux only.
///
/// ```swift
/// for await response in UNUserNotificationCenter.current().responses {
///   print(response.actionIdentifier)
/// }
/// ```
public struct UNNotificationResponses: AsyncSequence, Sendable {
  let courier: Courier

  /// Starts taking responses. Each goes to one iterator.
  public func makeAsyncIterator() -> Iterator { Iterator(courier: courier) }

  /// Takes responses for as long as it exists.
  public final class Iterator: AsyncIteratorProtocol {
    private let courier: Courier
    private var rings: AsyncStream<Void>.Iterator
    private var finishLast: (() -> Void)?

    fileprivate init(courier: Courier) {
      let (stream, bell) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
      (self.courier, rings) = (courier, stream.makeAsyncIterator())
      courier.register(ObjectIdentifier(self), bell: bell)
    }

    deinit {
      finishLast?()
      courier.register(ObjectIdentifier(self), bell: nil)
    }

    /// The next response, or `nil` once the task is cancelled.
    public func next() async -> UNNotificationResponse? {
      finishLast.take()?()
      while !Task.isCancelled {
        if let response = courier.takeResponse() {
          finishLast = Runtime.shared.beginHandling(response)
          return .make(from: response)
        }
        guard await rings.next() != nil else { break }
      }
      return nil
    }
  }
}
