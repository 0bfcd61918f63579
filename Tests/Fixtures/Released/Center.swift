// Frozen: this is how programs call the center of release 1.0.0. Add files for a later one, and edit none.
import UserNotifications

/// Apps mock the center behind a protocol of their own, whose handlers are not `Sendable`.
protocol Notifying: AnyObject {
  var delegate: (any UNUserNotificationCenterDelegate)? { get set }
  func requestAuthorization(options: UNAuthorizationOptions, completionHandler: @escaping (Bool, (any Error)?) -> Void)
  func getNotificationSettings(completionHandler: @escaping (UNNotificationSettings) -> Void)
  func getNotificationCategories(completionHandler: @escaping (Set<UNNotificationCategory>) -> Void)
  func add(_ request: UNNotificationRequest, withCompletionHandler: (((any Error)?) -> Void)?)
  func getPendingNotificationRequests(completionHandler: @escaping ([UNNotificationRequest]) -> Void)
  func getDeliveredNotifications(completionHandler: @escaping ([UNNotification]) -> Void)
  func setBadgeCount(_ count: Int, withCompletionHandler: (((any Error)?) -> Void)?)
  func add(_ request: UNNotificationRequest) async throws
  func requestAuthorization(options: UNAuthorizationOptions) async throws -> Bool
}

extension UNUserNotificationCenter: Notifying {}

final class RecordingCenter: UNUserNotificationCenter, @unchecked Sendable {
  override func add(_ request: UNNotificationRequest, withCompletionHandler done: (((any Error)?) -> Void)? = nil) {
    super.add(request, withCompletionHandler: done)
  }

  override func getPendingNotificationRequests(completionHandler: @escaping ([UNNotificationRequest]) -> Void) {
    completionHandler([])
  }
}

/// Its closures capture what is not `Sendable`, which may bring a warning but never an error.
final class Reminders {
  let center = UNUserNotificationCenter.current()
  var count = 0

  func withClosures(_ request: UNNotificationRequest) {
    var calls = 0
    center.requestAuthorization { _, _ in calls += 1 }
    center.requestAuthorization(options: [.alert, .badge]) { granted, _ in self.count = granted ? 1 : 0 }
    center.getNotificationSettings { self.count = $0.authorizationStatus.rawValue }
    center.getNotificationCategories { self.count = $0.count }
    center.add(request) { self.count = $0 == nil ? 1 : 0 }
    center.getPendingNotificationRequests { self.count = $0.count }
    center.getDeliveredNotifications { self.count = $0.count }
    center.setBadgeCount(calls) { _ in self.count = 0 }
  }

  func withHandlersPassedOn(
    _ request: UNNotificationRequest, done: (((any Error)?) -> Void)?,
    listed: @escaping ([UNNotificationRequest]) -> Void
  ) {
    center.add(request, withCompletionHandler: done)
    center.setBadgeCount(1, withCompletionHandler: done)
    center.getPendingNotificationRequests(completionHandler: listed)
    let list: (@escaping ([UNNotificationRequest]) -> Void) -> Void = center.getPendingNotificationRequests
    list(listed)
  }

  func withNoHandler(_ request: UNNotificationRequest) {
    center.add(request)
    center.add(request, withCompletionHandler: nil)
    center.setBadgeCount(0)
    center.setNotificationCategories([])
    center.removePendingNotificationRequests(withIdentifiers: ["a"])
    center.removeAllPendingNotificationRequests()
    center.removeDeliveredNotifications(withIdentifiers: ["a"])
    center.removeAllDeliveredNotifications()
  }
}

@MainActor final class ViewModel {
  var isAllowed = false

  func ask() {
    UNUserNotificationCenter.current().requestAuthorization(options: .alert) { granted, _ in
      self.isAllowed = granted
    }
  }
}

func awaiting(_ center: UNUserNotificationCenter, _ request: UNNotificationRequest) async throws {
  let _: Bool = try await center.requestAuthorization()
  let _: UNNotificationSettings = await center.notificationSettings()
  let _: Set<UNNotificationCategory> = await center.notificationCategories()
  let _: [UNNotificationRequest] = await center.pendingNotificationRequests()
  let _: [UNNotification] = await center.deliveredNotifications()
  let _: Bool = center.supportsContentExtensions
  try await center.setBadgeCount(1)
  do {
    try await center.add(request)
  } catch UNError.notificationsNotAllowed {
    for await response in center.responses { let _: String? = response.activationToken }
  }
}
