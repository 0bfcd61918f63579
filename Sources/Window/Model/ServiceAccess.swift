package import PopcueBasics
package import PopcueExtensions
package import PopcueWire

/// The service and the main loop, as the windows' logic needs them. Calls complete in the order in which they are made.
@MainActor package protocol ServiceAccess: AnyObject, Sendable {
  var setting: Conversation.Setting { get }
  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, then done: @escaping @MainActor (Result<Output, Failure>) -> Void)
  /// From any thread.
  nonisolated func post(_ body: @escaping @MainActor () -> Void)
  func after(_ delay: Span, _ body: @escaping @MainActor () -> Void)
}

extension Result {
  package var failure: Failure? { if case .failure(let failure) = self { failure } else { nil } }
}
