import Foundation
internal import PopcueBasics
internal import PopcueClient
internal import PopcueModel
internal import PopcueWire

/// Schedules and manages this app's notifications.
///
/// Use it from any thread: calls take effect in order, also if the program exits straight after making them.
/// Completion handlers run on a background serial queue.
open class UNUserNotificationCenter: NSObject, @unchecked Sendable {
  private static let shared = UNUserNotificationCenter()

  let link: Link = Link()
  let dispatcher: ResponseDispatcher = ResponseDispatcher()

  private override init() {}

  /// The app's notification center.
  open class func current() -> UNUserNotificationCenter { shared }

  /// Hears of responses, and is asked how to present notifications. It is called on the main queue.
  ///
  /// A response that came while the app was not running is delivered as soon as this is set.
  open weak var delegate: (any UNUserNotificationCenterDelegate)? {
    get { dispatcher.delegate }
    set { dispatcher.delegate = newValue }
  }

  /// Whether `popcue-window`, which hosts content extensions, is installed.
  open var supportsContentExtensions: Bool { (try? AlertWindow.program()) != nil }

  /// Responses, in place of the delegate's `didReceive` for as long as they are iterated. Linux only.
  ///
  /// A response counts as handled when the loop asks for the next one, or ends.
  public var responses: UNNotificationResponses { UNNotificationResponses(dispatcher: dispatcher) }

  package func forgetResponses() { dispatcher.reset() }
  package func afterHandlers(_ body: @escaping @Sendable () -> Void) { link.afterHandlers(body) }

  // MARK: Permission

  /// Asks the user, the first time, whether the app may notify them.
  ///
  /// If the prompt is closed unanswered the result is false, and the next call asks again.
  @_disfavoredOverload
  open func requestAuthorization(
    options: UNAuthorizationOptions = [], completionHandler: @escaping (Bool, (any Error)?) -> Void
  ) {
    let request = AuthorizationRequest.with {
      $0.app = link.appID
      $0.permissions = options.permissions
    }
    link.call(Interface.authorize, request, waitsForUser: true) { result in
      completionHandler((try? result.get())?.admits(needingAuthorization: true) ?? false, result.error)
    }
  }

  /// Reads what the user allows this app.
  @_disfavoredOverload
  open func getNotificationSettings(completionHandler: @escaping (UNNotificationSettings) -> Void) {
    link.list(Interface.listApps) { completionHandler(UNNotificationSettings($0.first?.app ?? App())) }
  }

  // MARK: Categories

  /// Replaces the app's categories.
  open func setNotificationCategories(_ categories: Set<UNNotificationCategory>) {
    let valid = categories.map(\.record).sorted { $0.id < $1.id }.filter { category in
      guard let failure = Failure.catching(category.validate) else { return true }
      warn(tr("the category \(category.id.quoted) is left out: \(failure)"))
      return false
    }
    link.order(
      Interface.setCategories,
      .with {
        $0.app = link.appID
        $0.categories = valid
        $0.replacesAll = true
      })
  }

  /// Reads the app's categories.
  @_disfavoredOverload
  open func getNotificationCategories(completionHandler: @escaping (Set<UNNotificationCategory>) -> Void) {
    link.list(Interface.listCategories) { completionHandler(Set($0.map(UNNotificationCategory.init))) }
  }

  // MARK: Requests

  /// Schedules a notification, replacing any pending one of the same identifier.
  ///
  /// The handler is called once the request is on the disk. It gets ``UNError/notificationsNotAllowed`` if the app has
  /// no permission.
  @_disfavoredOverload
  open func add(
    _ request: UNNotificationRequest, withCompletionHandler completionHandler: (((any Error)?) -> Void)? = nil
  ) {
    link.add(request, then: completionHandler)
  }

  /// Reads the requests that have yet to fire, soonest first.
  @_disfavoredOverload
  open func getPendingNotificationRequests(completionHandler: @escaping ([UNNotificationRequest]) -> Void) {
    link.list(Interface.listPending) { pending in
      let listed = pending.filter { $0.slot != .nag }.distinct(by: \.key)
      completionHandler(listed.map { UNNotificationRequest($0.request, plan: .init(next: $0.due)) })
    }
  }

  /// Withdraws pending requests. Unknown identifiers are ignored.
  open func removePendingNotificationRequests(withIdentifiers identifiers: [String]) {
    link.cancel(identifiers, pending: true)
  }

  /// Withdraws every pending request of this app.
  open func removeAllPendingNotificationRequests() {
    link.cancel(nil, pending: true)
  }

  // MARK: Delivered notifications

  /// Reads the notifications that have fired and are unanswered, newest first.
  @_disfavoredOverload
  open func getDeliveredNotifications(completionHandler: @escaping ([UNNotification]) -> Void) {
    link.list(Interface.listDelivered) { showings in
      completionHandler(showings.filter { $0.purpose == nil }.map { UNNotification($0.request, date: $0.date) })
    }
  }

  /// Takes delivered notifications off the screen and out of the list.
  open func removeDeliveredNotifications(withIdentifiers identifiers: [String]) {
    link.cancel(identifiers, pending: false)
  }

  /// Takes every delivered notification of this app off the screen and out of the list.
  open func removeAllDeliveredNotifications() {
    link.cancel(nil, pending: false)
  }

  /// Sets the count on the app's launcher icon. 0 hides it.
  @_disfavoredOverload
  open func setBadgeCount(
    _ newBadgeCount: Int, withCompletionHandler completionHandler: (((any Error)?) -> Void)? = nil
  ) {
    let change = AppChange.with {
      $0.app = link.appID
      $0.badgeCount = newBadgeCount
      $0.needsAuthorization = true
    }
    link.call(Interface.configureApp, change) { result in
      guard case .failure(let failure) = result else { return completionHandler?(nil) ?? () }
      let error = failure.code == .invalid ? UNError(.badgeInputInvalid, failure.description) : failure.asAppleError
      if let completionHandler { completionHandler(error) } else { warn(failure.description) }
    }
  }

  // MARK: Async forms

  /// Asks the user, the first time, whether the app may notify them.
  @discardableResult
  open func requestAuthorization(options: UNAuthorizationOptions = []) async throws -> Bool {
    try await withCheckedThrowingContinuation { continuation in
      requestAuthorization(options: options) { isGranted, error in
        continuation.resume(with: error.map { .failure($0) } ?? .success(isGranted))
      }
    }
  }

  /// What the user allows this app.
  open func notificationSettings() async -> UNNotificationSettings {
    await withCheckedContinuation { continuation in getNotificationSettings { continuation.resume(returning: $0) } }
  }

  /// The app's categories.
  open func notificationCategories() async -> Set<UNNotificationCategory> {
    await withCheckedContinuation { continuation in getNotificationCategories { continuation.resume(returning: $0) } }
  }

  /// Schedules a notification, and returns once the request is on the disk.
  open func add(_ request: UNNotificationRequest) async throws {
    try await throwing { add(request, withCompletionHandler: $0) }
  }

  /// The requests that have yet to fire, soonest first.
  open func pendingNotificationRequests() async -> [UNNotificationRequest] {
    await withCheckedContinuation { continuation in
      getPendingNotificationRequests { continuation.resume(returning: $0) }
    }
  }

  /// The notifications that have fired and are unanswered, newest first.
  open func deliveredNotifications() async -> [UNNotification] {
    await withCheckedContinuation { continuation in getDeliveredNotifications { continuation.resume(returning: $0) } }
  }

  /// Sets the count on the app's launcher icon. 0 hides it.
  open func setBadgeCount(_ newBadgeCount: Int) async throws {
    try await throwing { setBadgeCount(newBadgeCount, withCompletionHandler: $0) }
  }

  private func throwing(_ body: (@escaping ((any Error)?) -> Void) -> Void) async throws {
    let error = await withCheckedContinuation { continuation in body { continuation.resume(returning: $0) } }
    if let error { throw error }
  }
}

extension Result<App, Failure> {
  fileprivate var error: (any Error)? { if case .failure(let failure) = self { failure.asAppleError } else { nil } }
}
