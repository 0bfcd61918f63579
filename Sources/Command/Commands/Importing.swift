import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueWire

// `import`.
extension Context {
  func importFile() throws -> ExitStatus {
    let progress = Progress(isShown: Output.error.isTerminal && !options.has(.quiet))
    let file: ImportFile
    let count: Int
    do {
      defer { progress.show("") }
      file = try ImportFile(reading: operands[0], app: app) { lines, percent in
        progress.show("reading \(lines)" + (percent.map { " (\($0)%)" } ?? ""))
      }
      progress.show("storing \(file.requestCount.counting("request"))")
      count = options.has(.dryRun) ? file.requestCount : try file.store(through: client)
    } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at("nothing was imported from \(operands[0] == "-" ? "standard input" : operands[0])")
    }
    warn(about: file)
    say("\(options.has(.dryRun) ? "would import" : "imported") \(count.counting("request"))")
    try printIfJSON(["imported": count])
    return .done
  }

  private func warn(about file: ImportFile) {
    for (line, text) in file.warnings { say(tr("warning: line \(line): \(text)")) }
    if let lines = Self.naming(file.linesWithMoreWarnings) {
      say(tr("warning: there are more warnings, on \(lines)"))
    }
    if options.has(.app), let lines = Self.naming(file.linesOfOtherApps) {
      say(tr("note: --app \(app.quoted) does not apply to \(lines), since a line's own 'app' comes first"))
    }
    if let lines = Self.naming(file.linesNeedingLocation), let status = try? client.call(Interface.status, Nothing()),
      status.abilities["location"] != true
    {
      say(tr("note: GeoClue is not available, so 'near' cannot fire on \(lines). Install the package geoclue-2.0."))
    }
  }

  /// "line 3 and 2 more", or `nil` for no lines.
  private static func naming(_ lines: ImportFile.Lines) -> String? {
    lines.first.map { "line \($0)" + (lines.count > 1 ? " and \(lines.count - 1) more" : "") }
  }
}
