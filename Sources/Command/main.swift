import PopcueBasics
import PopcueSystem

ThisProcess.fillClosedStreams()
let isStandingIn = ThisProcess.arguments.first?.lastPathPiece == NotifySend.name
ThisProcess.exit(execute((isStandingIn ? [NotifySend.name] : []) + ThisProcess.arguments.dropFirst()).rawValue)
