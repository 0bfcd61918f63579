import PopcueModel
import PopcueSystem

let usage: String = """
  Usage: popcue-window center | view APP ID [SERIAL] | alert

  Popcue's windows. They are normally opened for you.

    center   The notification centre
    view     One delivered notification in full
    alert    An alert that another program describes on standard input
  """

@MainActor func show(_ arguments: [String]) throws {
  switch (arguments.first ?? "center", arguments.count) {
  case ("center", 0...1): try Application.run(isUnique: true) { try CenterWindow() }
  case ("view", 3...4):
    let key = Key(app: arguments[1], id: arguments[2])
    let serial = arguments.dropFirst(3).first.flatMap { Int($0) }
    try Application.run(isUnique: false) { try NoticeWindow.load(key, serial: serial) }
  case ("alert", 1): try Application.run(isUnique: false) { try AlertPanel(OpenFile.standardInput()) }
  case ("--version", 1): print("popcue-window \(popcueVersion)")
  case ("--help", 1), ("-h", 1): print(usage)
  default: throw Failure(.invalid, "unknown arguments. Try 'popcue-window --help'.")
  }
}

ThisProcess.fillClosedStreams()
do {
  try show(Array(ThisProcess.arguments.dropFirst()))
} catch {
  printError("popcue-window: \(error)")
  ThisProcess.exit(Failure(error).code == .invalid ? 2 : 5)
}
