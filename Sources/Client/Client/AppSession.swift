package import PopcueBasics
package import PopcueModel
package import PopcueWire

/// What an app's libraries ask of the service. ``Session`` reaches the real one, and an app's tests stand in for it.
///
/// Calls take effect in order. No completion runs before its call has returned.
package protocol AppSession: Sendable {
  typealias Completion<T> = @Sendable (Result<T, Failure>) -> Void

  /// Introduces the app, now and to every later service.
  func register(_ registration: ClientRegistration, then done: @escaping Completion<Nothing>)

  /// With `waitsForUser`, the reply may take any time, and holds up nothing else.
  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, waitsForUser: Bool, then done: @escaping Completion<Output>)

  /// The request's files are open by the time this returns.
  ///
  /// With `isFollowUp`, from a list's completion, it goes ahead of every call that was made after that list.
  func add(_ request: Request, isFollowUp: Bool, then done: @escaping @Sendable (Failure?) -> Void) throws

  /// Every item of a list, or the first `query.limit`.
  func list<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, then done: @escaping Completion<[Item]>)
}

extension AppSession {
  package func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, then done: @escaping Completion<Output>
  ) {
    call(method, input, waitsForUser: false, then: done)
  }
}
