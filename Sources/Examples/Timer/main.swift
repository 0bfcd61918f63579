// A timer that can be restarted, snoozed or given a new length from its popup.
//   popcue-example-timer SECONDS   starts it and exits
//   popcue-example-timer           handles a response; the desktop entry starts it this way
import UserNotifications

let timekeeper: Timekeeper = Timekeeper { exit(0) }

if let seconds = CommandLine.arguments.dropFirst().first.flatMap(TimeInterval.init) {
  do {
    try await timekeeper.start(seconds)
  } catch {
    print(error.localizedDescription)
    exit(1)
  }
} else {
  UNUserNotificationCenter.current().delegate = timekeeper
  try await Task.sleep(for: .seconds(5))
  print("Usage: popcue-example-timer SECONDS")
}
