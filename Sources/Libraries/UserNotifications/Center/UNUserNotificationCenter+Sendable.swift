// Handlers run on another thread, so a closure is given to these forms, in which the compiler reports a data race.
//
// The class's own forms stay plain. With `@Sendable` there, even under `@preconcurrency`, Swift 6 rejects
// `extension UNUserNotificationCenter: MyCenter {}`, by which apps mock the center. The unused last parameter keeps each
// of these from competing for such a requirement.
extension UNUserNotificationCenter {
  /// Asks the user, the first time, whether the app may notify them.
  @preconcurrency
  public func requestAuthorization(
    options: UNAuthorizationOptions = [], completionHandler: @escaping @Sendable (Bool, (any Error)?) -> Void,
    _: Void = ()
  ) {
    let plain: (UNAuthorizationOptions, @escaping (Bool, (any Error)?) -> Void) -> Void =
      requestAuthorization(options:completionHandler:)
    plain(options, completionHandler)
  }

  /// Reads what the user allows this app.
  @preconcurrency
  public func getNotificationSettings(
    completionHandler: @escaping @Sendable (UNNotificationSettings) -> Void, _: Void = ()
  ) {
    pass(completionHandler, to: getNotificationSettings(completionHandler:))
  }

  /// Reads the app's categories.
  @preconcurrency
  public func getNotificationCategories(
    completionHandler: @escaping @Sendable (Set<UNNotificationCategory>) -> Void, _: Void = ()
  ) {
    pass(completionHandler, to: getNotificationCategories(completionHandler:))
  }

  /// Schedules a notification. The handler is called once the request is on the disk.
  @preconcurrency
  public func add(
    _ request: UNNotificationRequest, withCompletionHandler completionHandler: (@Sendable ((any Error)?) -> Void)?,
    _: Void = ()
  ) {
    let plain: (UNNotificationRequest, (((any Error)?) -> Void)?) -> Void = add(_:withCompletionHandler:)
    plain(request, completionHandler)
  }

  /// Reads the requests that have yet to fire, soonest first.
  @preconcurrency
  public func getPendingNotificationRequests(
    completionHandler: @escaping @Sendable ([UNNotificationRequest]) -> Void, _: Void = ()
  ) {
    pass(completionHandler, to: getPendingNotificationRequests(completionHandler:))
  }

  /// Reads the notifications that have fired and are unanswered, newest first.
  @preconcurrency
  public func getDeliveredNotifications(
    completionHandler: @escaping @Sendable ([UNNotification]) -> Void, _: Void = ()
  ) {
    pass(completionHandler, to: getDeliveredNotifications(completionHandler:))
  }

  /// Sets the count on the app's launcher icon. 0 hides it.
  @preconcurrency
  public func setBadgeCount(
    _ newBadgeCount: Int, withCompletionHandler completionHandler: (@Sendable ((any Error)?) -> Void)?, _: Void = ()
  ) {
    let plain: (Int, (((any Error)?) -> Void)?) -> Void = setBadgeCount(_:withCompletionHandler:)
    plain(newBadgeCount, completionHandler)
  }

  private func pass<T>(_ handler: @escaping (T) -> Void, to plain: (@escaping (T) -> Void) -> Void) {
    plain(handler)
  }
}
