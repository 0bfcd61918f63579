internal import PopcueSystem
internal import PopcueTime

func log(_ text: String) {
  printError("popcued: \(Zone.utc.rfc3339(SystemClock.now)) \(text)")
}
