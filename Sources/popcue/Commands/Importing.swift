import PopcueModel
import PopcueRequests

// `import`.
extension Context {
  func importFile() throws -> ExitStatus {
    let progress = Progress(isShown: Output.error.isTerminal && !options.has(.quiet))
    let count: Int
    do {
      defer { progress.show("") }
      let file = try ImportFile(reading: operands[0], app: app) { done, total in
        progress.show("reading \(done) of \(total) (\(done * 100 / total)%)")
      }
      progress.show("storing \(file.requestCount.counting("request"))")
      count = options.has(.dryRun) ? file.requestCount : try file.store(through: client)
    } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at("nothing was imported from \(operands[0] == "-" ? "standard input" : operands[0])")
    }
    say("\(options.has(.dryRun) ? "would import" : "imported") \(count.counting("request"))")
    if wantsJSON { try Output.print(json: .object(["imported": count])) }
    return .done
  }
}
