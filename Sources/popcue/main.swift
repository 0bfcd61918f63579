import PopcueSystem

ThisProcess.fillClosedStreams()
ThisProcess.exit(execute(Array(ThisProcess.arguments.dropFirst())).rawValue)
