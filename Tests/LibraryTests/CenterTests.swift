import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing
import UserNotifications

struct CenterTests {
  @Test func permissionIsAskedOnceAndNeededToAdd() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp(isAllowed: false)
      await #expect(throws: UNError(.notificationsNotAllowed)) { try await center.add(request("early")) }
      let prompt = "“app” would like to send you notifications"

      async let closed = center.requestAuthorization(options: [.alert, .sound])
      try box.server.close(box.server.popup(prompt), reason: 2)
      #expect(try await !closed)
      #expect(await center.notificationSettings().authorizationStatus == .notDetermined)

      async let allowed = center.requestAuthorization(options: [.alert, .sound])
      try box.server.click("allow", on: box.server.popup(prompt, number: 2))
      #expect(try await allowed)
      #expect(try await center.requestAuthorization(options: .alert))
      #expect(try box.server.shown.count == 2)

      try box.run("popcue apps set app style=persistent previews=never")
      let settings = await center.notificationSettings()
      #expect(
        [settings.soundSetting, settings.badgeSetting, settings.carPlaySetting] == [.enabled, .disabled, .notSupported])
      #expect(settings.alertStyle == .alert)
      #expect(settings.showPreviewsSetting == .never)
    }
  }

  @Test func whatIsAddedReadsBackEqual() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      var components = DateComponents(calendar: Calendar(identifier: .hebrew), month: 1, day: 1, hour: 9)
      components.timeZone = TimeZone(identifier: "Asia/Jerusalem")
      let requests = [
        request("a", .after(3600)) {
          $0.subtitle = "s"
          $0.body = "b"
          $0.threadIdentifier = "t"
          $0.badge = 3
          $0.relevanceScore = 0.5
          $0.sound = .criticalSoundNamed(.init("bell"))
          $0.interruptionLevel = .passive
          $0.filterCriteria = "f"
        }, request("b", UNCalendarNotificationTrigger(dateMatching: components, repeats: true)),
      ]
      for request in requests { try await center.add(request) }
      let added = Date()
      let pending = await center.pendingNotificationRequests().sorted { $0.identifier < $1.identifier }
      #expect(pending == requests)
      let next = try #require((pending[0].trigger as? UNTimeIntervalNotificationTrigger)?.nextTriggerDate())
      // The date counts from when it was added, not from when it was read.
      #expect((3500...3600).contains(next.timeIntervalSince(added)))
      #expect(try box.column("tz", of: "list b --app app") == ["Asia/Jerusalem"])

      let reply = UNTextInputNotificationAction(
        identifier: "r", title: "R", options: [.foreground, .preferred], icon: .init(systemImageName: "pencil"),
        textInputButtonTitle: "Send", textInputPlaceholder: "Type")
      let category = UNNotificationCategory(
        identifier: "c", actions: [reply], intentIdentifiers: ["i"], hiddenPreviewsBodyPlaceholder: "p",
        categorySummaryFormat: "%u", options: [.customDismissAction, .allowInCarPlay])
      center.setNotificationCategories([category])
      #expect(await center.notificationCategories() == [category])
      #expect(await center.notificationCategories().first?.actions.first is UNTextInputNotificationAction)
    }
  }

  @Test func userInfoKeepsItsTypes() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      let date = Date(timeIntervalSinceReferenceDate: 0.123_456_789)
      let sent = request("a", .after(60)) {
        $0.userInfo = [
          "flag": true, "big": Int64.min, "huge": UInt64.max, "whole": 2.0, "one": 1, NSString(string: "key"): "x\0y",
          "nested": ["list": [1, 2], "data": Data([0, 255]), "date": date] as [String: Any],
        ]
      }
      try await center.add(sent)
      try box.killService()
      let info = try #require(await center.pendingNotificationRequests().first).content.userInfo
      let nested = try #require(info["nested"] as? [String: Any])
      #expect(info["flag"] as? Bool == true)
      #expect(info["big"] as? Int64 == .min)
      #expect(info["huge"] as? UInt64 == .max)
      #expect(info["whole"] as? Double == 2)
      #expect(info["one"] as? Double == 1)
      #expect(info["key"] as? String == "x\0y")
      #expect(nested["list"] as? [Int] == [1, 2])
      #expect(nested["data"] as? Data == Data([0, 255]))
      #expect(nested["date"] as? Date == date)
    }
  }

  @Test func badRequestsFailWithTheirCause() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      let past = UNCalendarNotificationTrigger(dateMatching: DateComponents(year: 2001), repeats: false)
      let region = CLCircularRegion(center: .init(latitude: 1, longitude: 2), radius: 100, identifier: "home")
      let cases: [(UNNotificationRequest, UNError.Code?, String)] = [
        (request("a", .after(0)), .notificationInvalidNoDate, "greater than 0"),
        (request("a", .after(.nan)), .notificationInvalidNoDate, "greater than 0"),
        (request("a", .after(.infinity)), .notificationInvalidNoDate, "too long"),
        (request("a", .after(59, repeats: true)), .notificationInvalidNoDate, "at least 60"),
        (request("a", past), .notificationInvalidNoDate, "never fire"),
        (request("a") { $0.title = "" }, .notificationInvalidNoContent, "empty"),
        (request("a") { $0.userInfo = ["id": UUID()] }, nil, "'id': a UUID cannot be stored"),
        (request("a", UNLocationNotificationTrigger(region: region, repeats: false)), nil, "GeoClue"),
      ]
      for (request, code, cause) in cases {
        let error = try await #require(throws: (any Error).self) { try await center.add(request) }
        #expect((error as? UNError)?.code == code, "\(error)")
        #expect(error.localizedDescription.contains(cause), "\(error)")
      }
      await #expect(throws: UNError(.badgeInputInvalid)) { try await center.setBadgeCount(-1) }
      #expect(try box.run("popcue list --json; popcue history --json").lines == ["[]", "[]"])
    }
  }

  @Test func attachmentsAreCopiedAndOutlastARemovalForTheAppThatReadThem() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      try box.write("GIF89a", to: "a.gif")
      let original = URL(fileURLWithPath: box.home + "/a.gif")
      let attachment = try UNNotificationAttachment(identifier: "", url: original)
      try await center.add(request("a", .after(60)) { $0.attachments = [attachment] })
      let readBack = try #require(await center.pendingNotificationRequests().first)
      let copy = try #require(readBack.content.attachments.first)
      #expect(copy.url != original)
      #expect(box.read(copy.url.path) == "GIF89a")
      #expect(copy.type == "com.compuserve.gif")
      // The app is never told of this one's copy, so that goes at once.
      try await center.add(request("b", .after(60)) { $0.attachments = [attachment] })
      center.removeAllPendingNotificationRequests()
      try eventually("a copy to go") { Files.names(in: box.dataFolder + "/files").count < 2 }
      try await center.add(readBack)
      let again = try #require(await center.pendingNotificationRequests().first?.content.attachments.first)
      #expect(box.read(again.url.path) == "GIF89a")
      #expect(box.read("a.gif") == "GIF89a")
    }
  }

  @Test func callsTakeEffectInOrderAcrossAKill() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      for number in 0..<900 {
        center.add(request("\(number)", .after(3600)), withCompletionHandler: nil)
        if number % 3 == 0 { center.removePendingNotificationRequests(withIdentifiers: ["\(number)"]) }
      }
      try box.killService()
      let ids = await center.pendingNotificationRequests().map(\.identifier)
      #expect(ids == (0..<900).filter { $0 % 3 != 0 }.map(String.init))
    }
  }

  @Test func responsesReachTheDelegateAlsoAfterARestart() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      let server = try box.server
      let recorder = Recorder()
      center.delegate = recorder
      let reply = UNTextInputNotificationAction(
        identifier: "r", title: "R", textInputButtonTitle: "", textInputPlaceholder: "")
      center.setNotificationCategories([
        .init(identifier: "c", actions: [reply], intentIdentifiers: [], options: .customDismissAction)
      ])
      try await center.add(request("silent"))
      server.close(try server.popup("silent"), reason: 2)
      try await center.add(request("heard") { $0.categoryIdentifier = "c" })
      server.close(try server.popup("heard"), reason: 2)
      #expect(try recorder.response().actionIdentifier == "com.apple.UNNotificationDismissActionIdentifier")

      try await center.add(request("chat") { $0.categoryIdentifier = "c" })
      #expect(await center.deliveredNotifications().map(\.request.identifier) == ["chat"])
      try box.killService()
      try box.run("popcue respond --app app chat r --text hi")
      #expect(try (recorder.response(2) as? UNTextInputNotificationResponse)?.userText == "hi")

      try box.run(#"echo '{"aps": {"alert": "Pushed"}, "n": 1}' | popcue push - --app app --id p"#)
      try box.run("popcue respond --app app p default")
      let pushed = try recorder.response(3).notification.request
      #expect(pushed.trigger is UNPushNotificationTrigger)
      #expect(pushed.content.userInfo["n"] as? Int == 1)
    }
  }

  @Test func responsesCanBeIterated() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      try await center.add(request("a"))
      try box.run("popcue respond --app app a default")
      #expect(await center.responses.first { _ in true }?.actionIdentifier == UNNotificationDefaultActionIdentifier)
      try eventually("it to count as handled") { try box.column("waiting-responses", of: "apps") == ["0"] }
    }
  }

  @Test func anAppInFrontGetsApplesRule() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      let recorder = Recorder()
      center.delegate = recorder
      PopcueApp.current.isInForeground = true
      try await center.add(request("hidden"))
      try eventually("it to be suppressed") { try box.column("outcome", of: "history") == ["suppressed"] }
      PopcueApp.current.isInForeground = false
      try await center.add(request("shown"))
      try box.server.popup("shown")
      center.removeAllDeliveredNotifications()
      try eventually("it to close") { try box.server.closed == [1] }
      withExtendedLifetime(recorder) {}
    }
  }

  @Test func theSettingsButtonReachesTheDelegate() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      let recorder = Recorder()
      center.delegate = recorder
      try await center.requestAuthorization(options: [.alert, .providesAppNotificationSettings])
      try await center.add(request("a"))
      try box.server.click("popcue-settings", on: box.server.popup("a"))
      try eventually("the first") { recorder.settingsRequests.withLock { $0 == ["a"] } }
      try box.run("popcue apps open app")
      try eventually("the second") { recorder.settingsRequests.withLock { $0 == ["a", nil] } }
    }
  }

  @Test func progressUpdatesInPlaceWhileOtherRequestsAlertAgain() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      for (number, progress) in [0.1, 0.5, nil].enumerated() {
        try await center.add(request("copy") { $0.progress = progress })
        try box.server.popup("copy", number: number + 1)
      }
      #expect(try box.server.shown.map(\.replaces) == [0, 1, 0])
    }
  }
}
