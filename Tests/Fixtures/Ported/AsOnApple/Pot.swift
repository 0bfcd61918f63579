import UserNotifications

@Observable final class Pot {
  var cups: Int = 0

  var label: String { String(localized: "\(cups) cups", comment: "What is left") }

  func watch(_ changed: @escaping @Sendable () -> Void) {
    _ = withObservationTracking({ cups }, onChange: changed)
  }
}
