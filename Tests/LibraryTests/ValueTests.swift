import PopcueBasics
import PopcueTestSupport
import Testing
import UserNotifications

struct ValueTests {
  @Test func idsThatDifferOnlyInNormalisationStayApart() {
    let ids = ["caf\u{E9}", "cafe\u{301}"]
    #expect(Set(ids.map { UNNotificationCategory(identifier: $0, actions: [], intentIdentifiers: []) }).count == 2)
    #expect(request(ids[0]) != request(ids[1]))
  }

  @Test func rawValuesAreApples() {
    let authorization: [UNAuthorizationOptions] = [
      .badge, .sound, .alert, .carPlay, .criticalAlert, .providesAppNotificationSettings, .provisional, .announcement,
      .timeSensitive,
    ]
    #expect(authorization.map(\.rawValue) == (0..<9).map { 1 << $0 })
    #expect(
      [UNNotificationPresentationOptions.badge, .sound, .alert, .list, .banner].map(\.rawValue) == [1, 2, 4, 8, 16])
    #expect(
      [UNNotificationActionOptions.authenticationRequired, .destructive, .foreground].map(\.rawValue) == [1, 2, 4])
    #expect(UNAuthorizationStatus.ephemeral.rawValue == 4)
    #expect(UNNotificationInterruptionLevel.timeSensitive.rawValue == 2)
    let error: any Error = UNError(.badgeInputInvalid)
    #expect((error as NSError).domain == "UNErrorDomain")
    #expect((error as NSError).code == 1600)
    #expect(UNError.badgeInputInvalid ~= error)
    #expect(!(UNError.attachmentCorrupt ~= error))
  }

  @Test func aCopyIsImmutableAndEqual() throws {
    let content = UNMutableNotificationContent()
    content.title = "a"
    content.userInfo = ["n": 1]
    let copy = try #require(content.copy() as? UNNotificationContent)
    #expect(copy == content)
    #expect(!(copy is UNMutableNotificationContent))
    #expect(copy.summaryArgumentCount == 1)
    content.userInfo["n"] = 2
    #expect(copy != content)
    #expect((copy.mutableCopy() as? UNMutableNotificationContent)?.title == "a")
  }

  @Test func requestsSurviveKeyedArchiving() throws {
    let region = CLCircularRegion(center: CLLocationCoordinate2DMake(1, 2), radius: 3, identifier: "r")
    let triggers: [UNNotificationTrigger?] = [
      nil, .after(60, repeats: true), UNCalendarNotificationTrigger(dateMatching: .init(hour: 9), repeats: true),
      UNLocationNotificationTrigger(region: region, repeats: false),
    ]
    for trigger in triggers {
      let original = request("a", trigger) {
        $0.sound = .defaultRingtone
        $0.userInfo = ["d": Data([1])]
      }
      let data = try NSKeyedArchiver.archivedData(withRootObject: original, requiringSecureCoding: true)
      #expect(try NSKeyedUnarchiver.unarchivedObject(ofClass: UNNotificationRequest.self, from: data) == original)
    }
  }

  @Test(arguments: [
    ("missing.png", "true", UNError.Code.attachmentInvalidURL), ("a.txt", "echo x >a.txt", .attachmentUnrecognizedType),
    ("a.wav", "truncate -s 5242881 a.wav", .attachmentInvalidFileSize), ("a.png", "echo x >a.png", .attachmentCorrupt),
  ])
  func badAttachmentsGetApplesCodes(name: String, script: String, code: UNError.Code) throws {
    let box = try Sandbox(programs: [], startsBuses: false)
    try box.run(script)
    #expect(throws: UNError(code)) {
      try UNNotificationAttachment(identifier: "", url: URL(fileURLWithPath: "\(box.home)/\(name)"))
    }
  }
}
