import PopcueBasics
import PopcueSystem

ThisProcess.fillClosedStreams()
ProcessLocale.loader = ThisProcess.speakUsersLanguage
let isStandingIn = ThisProcess.arguments.first?.lastPathPiece == NotifySend.name
ThisProcess.exit(execute((isStandingIn ? [NotifySend.name] : []) + ThisProcess.arguments.dropFirst()).rawValue)
