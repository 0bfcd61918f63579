import PopcueBasics
import PopcueModel
import PopcueSystem
import PopcueTransport

// The service's way to the network. It is a program of its own so that a service without push loads no libcurl.

guard ThisProcess.arguments.count == 1 else {
  printError(
    tr("popcue-push \(popcueVersion) takes no arguments, and is started by popcued. See 'popcue help subscribe'."))
  ThisProcess.exit(2)
}
ThisProcess.surviveFailedWrites()
ThisProcess.keepLittleSpareMemory()
do {
  try Relay(input: OpenFile(owning: 0, name: "standard input"), output: OpenFile(owning: 1, name: "standard output"))
    .run()
} catch {
  printError("popcue-push: \(error)")
  ThisProcess.exit(1)
}
