internal import PopcueSystem
internal import PopcueTime

/// Writes a line with the time to standard error. The log is never translated.
func log(_ text: String) {
  printError("popcued: \(Zone.utc.rfc3339(SystemClock.now)) \(text)")
}
