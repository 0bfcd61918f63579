import PopcueTesting
import Testing

struct FactoryTests {
  @Test func aResponseHasWhatItWasMadeOf() {
    let trigger = UNPushNotificationTrigger.make()
    let request = UNNotificationRequest(identifier: "a", content: UNNotificationContent(), trigger: trigger)
    let notification = UNNotification.make(request: request, date: .distantPast)
    let click = UNNotificationResponse.make(notification: notification)
    let reply = UNNotificationResponse.make(notification: notification, actionIdentifier: "reply", userText: "")
    #expect(click.actionIdentifier == UNNotificationDefaultActionIdentifier)
    #expect(click.notification.date == .distantPast)
    #expect(click.notification.request.trigger is UNPushNotificationTrigger)
    #expect(!(click is UNTextInputNotificationResponse))
    #expect(reply.actionIdentifier == "reply")
    #expect((reply as? UNTextInputNotificationResponse)?.userText == "")
  }

  @Test(arguments: [UNAuthorizationStatus.notDetermined, .denied, .authorized, .provisional, .ephemeral])
  func settingsHaveAnyStatus(status: UNAuthorizationStatus) {
    #expect(UNNotificationSettings.make(authorizationStatus: status).authorizationStatus == status)
  }

  @Test func settingsFollowTheirOptions() {
    let settings = UNNotificationSettings.make(
      authorizationStatus: .authorized, options: [.alert, .criticalAlert], showPreviewsSetting: .never)
    #expect(settings.alertSetting == .enabled)
    #expect(settings.criticalAlertSetting == .enabled)
    #expect(settings.soundSetting == .disabled)
    #expect(settings.showPreviewsSetting == .never)
  }
}
