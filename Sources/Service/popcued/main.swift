import Glibc
import PopcueBasics
import PopcueFiles
import PopcueModel
import PopcuePhrases
import PopcueService
import PopcueSystem

let usage: String = tr(
  """
  Usage: popcued [--replace] [--linger DURATION]

  The Popcue service, which keeps the schedule. It is normally started for you.

    --replace          Take over from a service that is already running
    --linger DURATION  How long to stay when there is nothing to do (30s)
    --detached         Have systemd run it if it can, else log to service.log in the data folder
    --version          Print the version
  """)

func serve(_ arguments: [String]) throws {
  if arguments.count == 2, let job = BackupJob(rawValue: arguments[0]) { return try job.run(on: arguments[1]) }
  var host = Host(address: Environment.ownBusAddress ?? Environment.runtimeBusAddress ?? "")
  var isDetached = false
  var rest = arguments[...]
  while let argument = rest.popFirst() {
    switch argument {
    case "--replace": host.replaces = true
    case "--linger": host.linger = try Span(spelling: rest.popFirst() ?? "")
    case "--detached": isDetached = true
    case "--version": return print("popcued \(popcueVersion)")
    case "--help", "-h": return print(usage)
    default: throw Failure(.invalid, tr("unknown option \(argument.quoted). Try 'popcued --help'."))
    }
  }
  guard !host.address.isEmpty else {
    throw Failure(.unavailable, tr("there is no session bus: DBUS_SESSION_BUS_ADDRESS is not set"))
  }
  // With `--linger` the service runs in this process, since the unit would not get that option.
  if isDetached, !arguments.contains("--linger"), try host.handOverToUnit() { return }
  let executable = Environment.executable
  let ending = try host.run {
    // Whoever started a detached service reads standard error to its end, and so learns that the service is ready.
    if isDetached { ThisProcess.log(to: DataFolder().log) }
  }
  switch ending {
  case .finished: break
  case .alreadyRunning: if !isDetached { printError("popcued: " + tr("already running. Use --replace to take over.")) }
  case .upgraded:
    // The session that started this service may have ended since, so the new program gets the current bus.
    if let address = DataFolder().serviceAddress?.address { setenv("DBUS_SESSION_BUS_ADDRESS", address, 1) }
    try ThisProcess.replace(with: [executable] + arguments)
  }
}

// There is no handler for SIGTERM: the store is whole at every moment, so the service can be ended at any time.
ThisProcess.fillClosedStreams()
ThisProcess.surviveFailedWrites()
ThisProcess.keepLittleSpareMemory()
ThisProcess.findTranslations()
LocaleVariables.initial.adopt()
if let failure = Failure.catching({ try serve(Array(ThisProcess.arguments.dropFirst())) }) {
  printError("popcued: \(failure)")
  ThisProcess.exit(failure.code == .invalid ? 2 : 1)
}
