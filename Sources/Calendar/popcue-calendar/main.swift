import PopcueBasics
import PopcueCalendars
import PopcueModel
import PopcueSources
import PopcueSystem

// Reads one source of calendars, and ends. It is a program of its own so that the service links no libical, libcurl or
// expat, and so that a calendar that takes too much time or memory costs only its own reading.

guard ThisProcess.arguments.count == 1 else {
  printError(
    tr("popcue-calendar \(popcueVersion) takes no arguments, and is started by Popcue. See 'popcue help calendar'."))
  ThisProcess.exit(2)
}
ThisProcess.surviveFailedWrites()
ThisProcess.limit(time: Limits.readingTime, processorTime: Limits.readingWork, memory: Limits.readingMemory)
do {
  let order = try ReadingOrder(cbor: OpenFile.standardInput().readAll(limit: Limits.sourceBytes))
  try OpenFile(owning: 1, name: tr("standard output")).write(SourceReader(order).read().cbor)
} catch {
  printError("popcue-calendar: \(error)")
  ThisProcess.exit(1)
}
