internal import Dispatch
internal import PopcueBasics
internal import PopcueClient

/// A window of `popcue-window` whose events arrive on the main queue, until it is closed.
@MainActor final class WatchedWindow<Order: Record, Event: Record> {
  private let window: HelperWindow<Order, Event>
  private let source: any DispatchSourceRead

  init(_ window: HelperWindow<Order, Event>, report: @escaping @MainActor (Result<Event, any Error>) -> Void) {
    self.window = window
    source = DispatchSource.makeReadSource(fileDescriptor: window.descriptor, queue: .main)
    source.setEventHandler {
      MainActor.assumeIsolated {
        do { for event in try window.read() { report(.success(event)) } } catch { report(.failure(error)) }
      }
    }
    // The descriptor has to outlive the source.
    source.setCancelHandler { MainActor.assumeIsolated { window.close() } }
    source.resume()
  }

  func update(_ order: Order) { window.update(order) }
  func close() { source.cancel() }
}
