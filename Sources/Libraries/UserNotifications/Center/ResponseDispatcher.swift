import Foundation
internal import PopcueBasics
internal import PopcueClient
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// Brings responses and presentation questions to the delegate, or responses to whoever iterates them.
final class ResponseDispatcher: Sendable {
  private struct State: @unchecked Sendable {
    weak var delegate: (any UNUserNotificationCenterDelegate)?
    /// Those that nobody has been given yet.
    var unhandled: [Response] = []
    var readers: [ObjectIdentifier: AsyncStream<Void>.Continuation] = [:]
  }

  private let state = Locked(State())

  var delegate: (any UNUserNotificationCenterDelegate)? {
    get { state.withLock { $0 }.delegate }
    set {
      nonisolated(unsafe) let delegate = newValue
      change { $0.delegate = delegate }
    }
  }

  /// `bell` rings when there may be a response to take. Without one, the reader has gone.
  func register(_ reader: ObjectIdentifier, bell: AsyncStream<Void>.Continuation?) {
    change { $0.readers[reader] = bell }
  }

  func takeResponse() -> Response? {
    state.withLock { state in
      state.unhandled.firstIndex { $0.answer.kind != .settings }.map { state.unhandled.remove(at: $0) }
    }
  }

  /// Forgets the responses of a service that is gone for good.
  func reset() {
    Runtime.shared.listen { $0.response = nil }
    change { $0.unhandled = [] }
  }

  private func change(_ body: (inout State) -> Void) {
    _ = Link.session
    state.withLock { state in
      body(&state)
      let hasDelegate = state.delegate != nil
      let hasReaders = !state.readers.isEmpty
      Runtime.shared.listen { listeners in
        // Once on, it stays on, so that a response which is on its way is kept for the next delegate.
        if hasDelegate || hasReaders { listeners.response = { [self] in received($0) } }
        listeners.presentation = hasDelegate ? { @Sendable [self] in askToPresent($0) } : nil
      }
    }
    dispatch()
  }

  private func received(_ response: Response) {
    let isHeard = state.withLock { state in
      state.unhandled.append(response)
      return state.delegate != nil || !state.readers.isEmpty || state.unhandled.count > 1
    }
    if !isHeard {
      warn(tr("a response waits for a delegate. The center holds its delegate weakly, so keep a reference."))
    }
    dispatch()
  }

  private func dispatch() {
    let now = state.withLock { $0 }
    guard !now.unhandled.isEmpty else { return }
    for bell in now.readers.values { bell.yield() }
    if now.delegate != nil { MainQueue.call { [self] in deliverToDelegate() } }
  }

  private func deliverToDelegate() {
    while let delegate, let response = takeResponseForDelegate() {
      let finish = Runtime.shared.beginHandling(response)
      if response.answer.kind != .settings, let received = UNNotificationResponse.make(from: response) {
        delegate.userNotificationCenter(.current(), didReceive: received, withCompletionHandler: finish)
      } else {
        let notification = response.request.map { UNNotification($0, date: response.deliveryDate) }
        delegate.userNotificationCenter(.current(), openSettingsFor: notification)
        finish()
      }
    }
  }

  private func takeResponseForDelegate() -> Response? {
    state.withLock { state in
      let hasReaders = !state.readers.isEmpty
      return state.unhandled.firstIndex { !hasReaders || $0.answer.kind == .settings }.map {
        state.unhandled.remove(at: $0)
      }
    }
  }

  private func askToPresent(_ showing: Showing) {
    // The answer goes to whoever asked, even if it comes during the app's next test.
    let decide: @Sendable (UNNotificationPresentationOptions) -> Void = { [session = Link.session] options in
      let reply = ClientReply.with {
        $0.serial = showing.serial
        $0.presentation = options.presentation
      }
      try? session.get().call(Interface.present, reply) { _ in }
    }
    MainQueue.call { [self] in
      guard let delegate else { return decide(.unasked) }
      let notification = UNNotification(showing.request, date: showing.date)
      delegate.userNotificationCenter(.current(), willPresent: notification, withCompletionHandler: decide)
    }
  }
}
