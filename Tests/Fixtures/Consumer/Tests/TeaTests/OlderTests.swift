import PopcueTesting
import XCTest

@testable import Tea

final class OlderTests: XCTestCase {
  func testSnoozing() async throws {
    let responder = Responder()
    try await TestCenter.run { center in
      UNUserNotificationCenter.current().delegate = responder
      try await remind(in: 1)
      try await center.advance(by: 1)
      try await center.tap("snooze", on: "tea")
      let pending = await UNUserNotificationCenter.current().pendingNotificationRequests()
      XCTAssertEqual((pending.first?.trigger as? UNTimeIntervalNotificationTrigger)?.timeInterval, 300)
    }
  }
}
