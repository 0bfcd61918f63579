import Foundation
internal import PopcueBasics
internal import PopcueClient
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

extension PopcueApp {
  /// Has pushes reach this app through an ntfy server, also while it is not running. The user is not asked.
  ///
  /// The result is the same on every call, until the server changes. The user's setting `push-server` takes the place
  /// of `server`. It throws ``UNError/notificationsNotAllowed`` if they have turned push off.
  public func registerForRemoteNotifications(server: URL? = nil) async throws -> PushSubscription {
    var order = SubscriptionOrder()
    order.app = Self.link.appID
    order.url = server?.absoluteString
    let registration = try await Self.link.call(Interface.register, order, waitsForUser: true)
    return try JSONDecoder().decode(PushSubscription.self, from: Data(registration.value.json.utf8))
  }

  /// Ends the registration. The next one gets another endpoint and other keys.
  public func unregisterForRemoteNotifications() {
    Self.link.order(Interface.unsubscribe, .with { $0.app = Self.link.appID })
  }

  /// Whether the app is registered, and the user has not turned push off. It waits for the service to answer.
  public var isRegisteredForRemoteNotifications: Bool {
    guard let session = try? Link.session.get() else { return false }
    let isRegistered = Locked(false)
    let answered = DispatchSemaphore(value: 0)
    // Not through the completion queue, which may be the caller's own.
    session.list(Interface.listSubscriptions, Query(app: Self.link.appID)) { result in
      isRegistered.withLock { $0 = (try? result.get())?.contains { $0.isRegistration && $0.state != .off } == true }
      answered.signal()
    }
    answered.wait()
    return isRegistered.withLock { $0 }
  }

  /// Sets what to call with the payload of each push that has `content-available`. The app is started if need be.
  ///
  /// A push counts as handled when the handler returns. If the app dies before that, it gets the push again.
  public func onRemoteNotification(_ handler: @escaping @MainActor (_ userInfo: [AnyHashable: Any]) async -> Void) {
    _ = Link.session
    Runtime.shared.listen { listeners in
      listeners.push = { response in
        MainQueue.call {
          let finish = Runtime.shared.beginHandling(response)
          Task { @MainActor in
            await handler(UserInfo.dictionary(json: response.request?.content.userInfo ?? ""))
            finish()
          }
        }
      }
    }
  }

  private static var link: Link { UNUserNotificationCenter.current().link }
}
