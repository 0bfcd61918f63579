import PopcueBasics
import PopcueKit
import PopcueTesting
import Testing

@MainActor private final class App: NSObject, UNUserNotificationCenterDelegate {
  var options: UNNotificationPresentationOptions = [.banner, .list, .badge]
  var presented: [Date] = []
  var actions: [String] = []

  func userNotificationCenter(_ center: UNUserNotificationCenter, willPresent notification: UNNotification) async
    -> UNNotificationPresentationOptions
  {
    presented.append(notification.date)
    return options
  }

  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    actions.append(response.actionIdentifier)
  }
}

/// It keeps each completion handler, and calls none.
private final class Forgetful: NSObject, UNUserNotificationCenterDelegate {
  var handlers: [() -> Void] = []

  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping () -> Void
  ) {
    handlers.append(completionHandler)
  }
}

private func complaint(isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Void) async -> String {
  do { try await body() } catch { return error.localizedDescription }
  return "nothing was thrown"
}

@MainActor struct TestCenterTests {
  private let app = App()
  private let notifications = UNUserNotificationCenter.current()

  private func run(at date: Date = Date(), _ body: (TestCenter) async throws -> Void) async throws {
    try await TestCenter.run(at: date, patience: .busyMachine) { center in
      notifications.delegate = app
      // A delegate that outlives its run would be there at the start of a test that needs none.
      defer { notifications.delegate = nil }
      try await notifications.requestAuthorization(options: [.alert, .badge])
      try await body(center)
    }
  }

  @Test func aRepeatFiresAtEachOfItsDatesByTheTestsClock() async throws {
    let start = Date(timeIntervalSince1970: 946_684_800)
    try await run(at: start) { center in
      let trigger = UNCalendarNotificationTrigger(dateMatching: DateComponents(timeZone: .gmt, hour: 9), repeats: true)
      #expect(trigger.nextTriggerDate() == start + 9 * 3600)
      try await notifications.add(request("daily", trigger))
      try await center.advance(by: 3 * 86_400)
      #expect(app.presented == [9.0, 33, 57].map { start + $0 * 3600 })
      #expect(center.now == start + 3 * 86_400)
      let pending = await notifications.pendingNotificationRequests().first?.trigger as? UNCalendarNotificationTrigger
      #expect(pending?.nextTriggerDate() == start + 81 * 3600)
    }
  }

  @Test(arguments: [
    (TestCenter.PromptAnswer.allow, UNAuthorizationStatus.authorized), (.deny, .denied), (.close, .notDetermined),
  ])
  func thePromptWaitsForItsAnswer(answer: TestCenter.PromptAnswer, status: UNAuthorizationStatus) async throws {
    try await TestCenter.run(prompt: nil, patience: .busyMachine) { center in
      notifications.requestAuthorization(options: .alert) { isGranted, _ in
        DispatchQueue.main.async { if isGranted { UNUserNotificationCenter.current().add(request("Welcome")) } }
      }
      #expect(await notifications.notificationSettings().authorizationStatus == .notDetermined)
      try await center.answerPrompt(answer)
      #expect(await notifications.notificationSettings().authorizationStatus == status)
      #expect(center.popups.map(\.title) == (answer == .allow ? ["Welcome"] : []))
    }
  }

  @Test func theDelegateDecidesWhatIsShown() async throws {
    try await run { center in
      app.options = [.list, .badge]
      try await notifications.add(request("quiet") { $0.badge = 4 })
      try await center.settle()
      #expect(center.popups.isEmpty)
      #expect(center.badgeCount == 4)
      #expect(await notifications.deliveredNotifications().map(\.request.identifier) == ["quiet"])
    }
  }

  @Test func aDismissalIsReportedOnlyOnRequest() async throws {
    try await run { center in
      notifications.setNotificationCategories([
        UNNotificationCategory(identifier: "told", actions: [], intentIdentifiers: [], options: .customDismissAction)
      ])
      notifications.add(request("plain"), withCompletionHandler: nil)
      notifications.add(request("told") { $0.categoryIdentifier = "told" }, withCompletionHandler: nil)
      try await center.dismiss("plain")
      try await center.dismiss("told")
      #expect(app.actions == [UNNotificationDismissActionIdentifier])
    }
  }

  @Test func aResponseWaitsForADelegate() async throws {
    try await TestCenter.run(patience: .busyMachine) { center in
      try await notifications.requestAuthorization(options: .alert)
      try await notifications.add(request("early"))
      try await center.tap(on: "early")
      notifications.delegate = app
      try await center.settle()
      #expect(app.actions == [UNNotificationDefaultActionIdentifier])
    }
  }

  @Test func aPushIsShownAndWakesTheApp() async throws {
    try await run { center in
      let subscription = try await PopcueApp.current.registerForRemoteNotifications()
      #expect(subscription.endpoint.host == "push.invalid")
      #expect(PopcueApp.current.isRegisteredForRemoteNotifications)
      PopcueApp.current.onRemoteNotification { [weak app] in app?.actions.append("\($0["room"] ?? "")") }
      let id = try await center.push(["aps": ["alert": "Hello", "badge": 2, "content-available": 1], "room": "hall"])
      #expect(center.popups.map(\.body) == ["Hello"])
      #expect(center.badgeCount == 2)
      try await center.tap(on: id)
      #expect(app.actions == ["hall", UNNotificationDefaultActionIdentifier])
    }
  }

  @Test func requestsAreRemovedAndRefusedAsByTheService() async throws {
    try await run { center in
      let later = UNTimeIntervalNotificationTrigger(timeInterval: 60, repeats: false)
      for number in 0..<300 { try await notifications.add(request("\(number)", later)) }
      notifications.removePendingNotificationRequests(withIdentifiers: ["7"])
      #expect(await notifications.pendingNotificationRequests().count == 299)
      notifications.removeAllPendingNotificationRequests()
      #expect(await notifications.pendingNotificationRequests().isEmpty)
      try await center.setAllowed(false)
      await #expect(throws: UNError(.notificationsNotAllowed)) { try await notifications.add(request("off")) }
    }
  }

  @Test func filesAreKeptApartFromTheUsersAndGoWithTheTest() async throws {
    var copy = URL.homeDirectory
    try await run { center in
      let shared = try #require(FileManager.default.containerURL(forSecurityApplicationGroupIdentifier: "group.a"))
      #expect(shared.path.hasPrefix(URL.temporaryDirectory.path))
      let original = shared.appending(path: "a.gif")
      try Data("GIF89a".utf8).write(to: original)
      let attachment = try UNNotificationAttachment(identifier: "", url: original)
      try await notifications.add(request("picture") { $0.attachments = [attachment] })
      try FileManager.default.removeItem(at: original)
      try await center.settle()
      copy = try #require(await notifications.deliveredNotifications().first?.request.content.attachments.first).url
      #expect(try Data(contentsOf: copy) == Data("GIF89a".utf8))
    }
    #expect(!FileManager.default.fileExists(atPath: copy.path))
  }

  @Test func aMistakeInATestNamesItself() async throws {
    try await run { center in
      try await notifications.add(request("a"))
      #expect(await complaint { try await center.tap(on: "b") }.contains("has the id 'b'"))
      #expect(await complaint { try await center.tap("nap", on: "a") }.contains("has no action 'nap'"))
      #expect(await complaint { try await center.advance(by: -1) }.contains("cannot be advanced"))
      #expect(await complaint { try await center.advance(by: .nan) }.contains("cannot be advanced"))
      #expect(await complaint { try await center.push(["aps": Date()]) }.contains("JSON cannot hold"))
      #expect(await complaint { try await TestCenter.run { _ in } }.contains("inside another"))
    }
  }

  @Test func aBurstIsPacedByTheTestsClock() async throws {
    try await run { center in
      for number in 1...32 { try await notifications.add(request("\(number)")) }
      try await center.settle()
      #expect(center.popups.count == 30)
      try await center.advance(by: 1)
      #expect(center.popups.count == 32)
    }
  }

  @Test func quickActionsGoWithTheTest() async throws {
    let action = QuickAction(type: "brew", title: "Brew")
    try await run { _ in
      try PopcueApp.current.setQuickActions([action])
      #expect(PopcueApp.current.quickActions == [action])
    }
    try await run { _ in #expect(PopcueApp.current.quickActions.isEmpty) }
  }

  // These have little patience, so each has a process of its own, whose queues no other test holds up.

  @Test func aPromptThatNeverComesFailsItsTest() async {
    await #expect(processExitsWith: .success) {
      try await TestCenter.run(patience: .milliseconds(50)) { center in
        #expect(await complaint { try await center.answerPrompt(.allow) }.contains("has not asked"))
      }
    }
  }

  @Test func aHandlerThatIsLateFailsItsTestAndNotTheNext() async {
    await #expect(processExitsWith: .success) { @MainActor in
      let forgetful = Forgetful()
      let notifications = UNUserNotificationCenter.current()
      notifications.delegate = forgetful
      for isSecond in [false, true] {
        try await TestCenter.run(patience: .seconds(3)) { center in
          try await notifications.requestAuthorization(options: .alert)
          try await notifications.add(request("a"))
          #expect(await complaint { try await center.tap(on: "a") }.contains("has not been handled"))
          guard isSecond else { return }
          forgetful.handlers[0]()
          #expect(await complaint(center.settle).contains("has not been handled"))
          forgetful.handlers[1]()
          try await center.settle()
        }
      }
    }
  }

  @Test func aBlockedHandlerFailsItsTest() async {
    await #expect(processExitsWith: .success) {
      try await TestCenter.run(patience: .milliseconds(50)) { center in
        UNUserNotificationCenter.current().getNotificationSettings { _ in Thread.sleep(forTimeInterval: 600) }
        #expect(await complaint(center.settle).contains("a completion handler has not returned"))
      }
    }
  }

  @Test func outsideARunTheRealServiceIsNotReached() async {
    await #expect(processExitsWith: .success) {
      let error = await #expect(throws: (any Error).self) {
        try await UNUserNotificationCenter.current().capabilities()
      }
      #expect(error?.localizedDescription.contains("only in TestCenter.run") == true)
      let shared = FileManager.default.containerURL(forSecurityApplicationGroupIdentifier: "group.a")
      #expect(shared?.path.hasPrefix(URL.temporaryDirectory.path + "/popcue-test-") == true)
    }
  }
}
