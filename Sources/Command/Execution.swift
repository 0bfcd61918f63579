import PopcueBasics
import PopcueSystem

func execute(_ arguments: [String]) -> ExitStatus {
  do {
    let invocation = try Invocation(arguments)
    let context = Context(
      options: invocation.options, operands: invocation.operands,
      operandsBeforeDashes: invocation.operandsBeforeDashes)
    if context.printsForPrograms { ThisProcess.speakToPrograms() }
    return try context.run(invocation.command)
  } catch {
    return complain(Failure(error))
  }
}

@discardableResult
func complain(_ failure: Failure) -> ExitStatus {
  printError("popcue: ".styled(.fault, on: .error) + failure.description.terminalSafe)
  return failure.exitStatus
}
