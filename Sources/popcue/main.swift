import PopcueSystem

ThisProcess.fillClosedStreams()
ThisProcess.exit(execute(Array(CommandLine.arguments.dropFirst())).rawValue)
