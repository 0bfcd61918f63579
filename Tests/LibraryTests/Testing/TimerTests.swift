import PopcueBasics
import PopcueTesting
import Testing

@testable import popcue_example_timer

/// The timer example, tested as an app's own tests would.
struct TimerTests {
  let timekeeper = Timekeeper()

  func withTimer(_ body: (TestCenter) async throws -> Void) async throws {
    try await TestCenter.run(patience: .busyMachine) { center in
      UNUserNotificationCenter.current().delegate = timekeeper
      defer { UNUserNotificationCenter.current().delegate = nil }
      try await timekeeper.start(240)
      try await body(center)
    }
  }

  @Test func itRingsOnTime() async throws {
    try await withTimer { center in
      try await center.advance(by: 239.9)
      #expect(center.popups.isEmpty)
      try await center.advance(by: 0.1)
      let popup = try #require(center.popups.first)
      #expect(popup.title == "Time is up")
      #expect(popup.body == "The timer was set for 240 s.")
      #expect(popup.buttons == ["Restart", "Snooze", "Edit"])
      #expect(popup.hasSound)
    }
  }

  @Test(arguments: [("restart", nil, 240.0), ("snooze", nil, 540), ("edit", "90", 90)])
  func anActionStartsItAgain(action: String, text: String?, seconds: TimeInterval) async throws {
    try await withTimer { center in
      try await center.advance(by: 240)
      try await center.tap(action, on: "timer", userText: text)
      #expect(center.popups.isEmpty)
      try await center.advance(by: seconds - 1)
      #expect(center.popups.isEmpty)
      try await center.advance(by: 1)
      #expect(center.popups.map(\.identifier) == ["timer"])
    }
  }

  @Test func dismissingItEndsIt() async throws {
    try await withTimer { center in
      try await center.advance(by: 240)
      try await center.dismiss("timer")
      try await center.advance(by: 86_400)
      #expect(center.popups.isEmpty)
    }
  }

  @Test func itDoesNotStartWithoutPermission() async throws {
    try await TestCenter.run(prompt: .deny) { _ in
      _ = await #expect(throws: UNError(.notificationsNotAllowed)) { try await timekeeper.start(240) }
    }
  }
}

extension Duration {
  /// In one process with the other tests, a delegate's task waits for the threads that those block.
  static let busyMachine: Duration = .seconds(1800)
}
