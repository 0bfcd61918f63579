// Measures the release programs against a scripted server on a private bus. Arguments choose among the benchmarks.
import PopcueSystem

let benchmarks: KeyValuePairs<String, () throws -> Void> = [
  "send": measureSending, "lists": measureLists, "pages": measurePages, "adds": measureAdds, "waiting": measureWaiting,
  "click": measureClicks, "scale": measureScale, "faults": measureFaults, "jobs": measureLongJobs, "push": measurePush,
  "center": measureCenter, "cards": measureCards, "calendars": measureCalendars, "phone": measurePhone,
]

do {
  print("| Measure | Result |\n|---|---|")
  for (name, run) in benchmarks where ThisProcess.arguments.count == 1 || ThisProcess.arguments.contains(name) {
    try run()
  }
} catch {
  printError("benchmarks: \(error)")
  ThisProcess.exit(1)
}
