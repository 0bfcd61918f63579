import UserNotifications

/// Each handler is to get a warning.
func race(on center: UNUserNotificationCenter, _ request: UNNotificationRequest) -> Int {
  var count = 0
  center.requestAuthorization { _, _ in count = 1 }
  center.getNotificationSettings { _ in count = 2 }
  center.getNotificationCategories { _ in count = 3 }
  center.add(request) { _ in count = 4 }
  center.getPendingNotificationRequests { _ in count = 5 }
  center.getDeliveredNotifications { _ in count = 6 }
  center.setBadgeCount(1) { _ in count = 7 }
  return count
}
