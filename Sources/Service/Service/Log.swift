internal import PopcueSystem
internal import PopcueTime

/// Writes a line with the time to standard error. The log's own words stay in English.
func log(_ text: String) {
  printError("popcued: \(Zone.utc.rfc3339(SystemClock.now)) \(text)")
}
