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
        progress.show(percent.map { tr("reading \(lines) (\($0)%)") } ?? tr("reading \(lines)"))
      }
      let total = file.requestCount
      progress.show(tr(total, one: "storing \(total) request", other: "storing \(total) requests"))
      count = options.has(.dryRun) ? total : try file.store(through: client)
    } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at(
        operands[0] == "-"
          ? tr("nothing was imported from standard input") : tr("nothing was imported from \(operands[0])"))
    }
    warn(about: file)
    say(
      options.has(.dryRun)
        ? tr(count, one: "would import \(count) request", other: "would import \(count) requests")
        : tr(count, one: "imported \(count) request", other: "imported \(count) requests"))
    try printIfJSON(["imported": count])
    return .done
  }

  private func warn(about file: ImportFile) {
    for (line, text) in file.warnings { warn(tr("line \(line): \(text)")) }
    if let lines = Self.naming(file.linesWithMoreWarnings) {
      warn(tr("there are more warnings, on \(lines)"))
    }
    if options.has(.app), let lines = Self.naming(file.linesOfOtherApps) {
      note(tr("--app \(app.quoted) does not apply to \(lines), since a line's own 'app' comes first"))
    }
    if let lines = Self.naming(file.linesNeedingLocation), let status = try? client.call(Interface.status, Nothing()),
      status.abilities["location"] != true
    {
      note(tr("GeoClue is not available, so 'near' cannot fire on \(lines). Install the package geoclue-2.0."))
    }
  }

  /// "line 3 and 2 more", or `nil` for no lines.
  private static func naming(_ lines: ImportFile.Lines) -> String? {
    guard let first = lines.first else { return nil }
    let rest = lines.count - 1
    guard rest > 0 else { return tr("line \(first)") }
    return tr(rest, one: "line \(first) and \(rest) more", other: "line \(first) and \(rest) more")
  }
}
