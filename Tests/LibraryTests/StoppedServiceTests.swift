import PopcueBasics
import PopcueTestSupport
import Testing
import UserNotifications

struct StoppedServiceTests {
  @Test func callsFailWithAdviceAndWorkAgainAfterwards() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp()
      let service = try #require(box.serviceID)
      kill(service, SIGSTOP)
      defer { kill(service, SIGCONT) }
      let added = await #expect(throws: (any Error).self) { try await center.add(request("early", .after(60))) }
      #expect(added?.localizedDescription.contains("kill -CONT \(service)") == true)
      let asked = await #expect(throws: (any Error).self) { try await center.requestAuthorization(options: .alert) }
      #expect(asked?.localizedDescription.contains("kill -CONT \(service)") == true)

      kill(service, SIGCONT)
      try box.run("popcue list")
      try await center.add(request("late", .after(90)))
      #expect(await center.pendingNotificationRequests().last?.identifier == "late")
    }
  }

  @Test func aPermissionPromptOutlastsAStop() async {
    await #expect(processExitsWith: .success) {
      let (box, center) = try becomeApp(isAllowed: false)
      async let isAllowed = center.requestAuthorization(options: .alert)
      let prompt = try box.server.popup("“app” would like to send you notifications")
      // The service answers in order, so after this it is known to have taken the request for permission.
      _ = await center.notificationSettings()
      let service = try #require(box.serviceID)
      kill(service, SIGSTOP)
      defer { kill(service, SIGCONT) }
      await #expect(throws: (any Error).self) { try await center.setBadgeCount(1) }
      kill(service, SIGCONT)
      try box.server.click("allow", on: prompt)
      #expect(try await isAllowed)
    }
  }
}
