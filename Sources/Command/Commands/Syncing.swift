import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `sync`.
extension Context {
  private static let mostLinesSaid = 20

  func sync() throws -> ExitStatus {
    let name = operands[0]
    let isDryRun = options.has(.dryRun)
    var file: SyncFile
    var report = SyncReport()
    do {
      file = try options.has(.remove) ? SyncFile(emptying: name) : SyncFile(reading: name, app: app)
      if let number = file.wakingLine, let problem = try client.call(Interface.status, Nothing()).wakeProblem.nonEmpty {
        throw Failure(.invalid, Failure.cannotWake(because: problem).message).at(tr("line \(number)"))
      }
      var order = SyncOrder()
      order.file = file.path
      order.isDryRun = isDryRun
      order.forgets = options.has(.remove)
      repeat {
        if !report.precedents.isEmpty { try file.reread(after: report.precedents) }
        report = try client.call(Interface.sync, order, files: ["parcels": .inMemory(file.encoded)])
      } while !report.precedents.isEmpty
      if let number = report.unclear { throw file.failure(ofUnclearLine: number) }
    } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at(tr("nothing was synced from \(name)"))
    }

    let changes = changes(in: report, of: file)
    if isDryRun, !wantsJSON {
      for change in changes { try Output.print(change.terminalSafe) }
    } else {
      sayAbridged(changes)
    }
    sayAbridged(remarks(on: report, of: file))
    let summary = Self.summary(of: report)
    say(isDryRun ? tr("dry run: \(summary)") : summary)
    if wantsJSON { try Output.print(json: jsonView(of: report, of: file)) }
    return .done
  }

  private static func summary(of report: SyncReport) -> String {
    let (added, changed, passed) = (report.added.count, report.changed.count, report.passed.count)
    let (removed, unchanged) = (report.removedCount, report.unchangedCount)
    var parts: [String] = []
    if added > 0 { parts.append(tr(added, one: "\(added) added", other: "\(added) added")) }
    if changed > 0 { parts.append(tr(changed, one: "\(changed) changed", other: "\(changed) changed")) }
    if removed > 0 { parts.append(tr(removed, one: "\(removed) removed", other: "\(removed) removed")) }
    if unchanged > 0 { parts.append(tr(unchanged, one: "\(unchanged) unchanged", other: "\(unchanged) unchanged")) }
    if passed > 0 { parts.append(tr(passed, one: "\(passed) passed", other: "\(passed) passed")) }
    return parts.isEmpty ? tr("no reminders") : parts.joined(separator: ", ")
  }

  private func changes(in report: SyncReport, of file: SyncFile) -> [String] {
    let isDryRun = options.has(.dryRun)
    let time = TimeContext(now: SystemClock.now)
    let outcomes = Dictionary(report.outcomes.map { ($0.line, $0) }) { $1 }
    func column(_ label: String) -> String { (label + " ").padded(to: 8) }
    func lines(_ numbers: [Int], _ label: String) -> [String] {
      numbers.prefix(isDryRun ? .max : Self.mostLinesSaid + 1).compactMap { number in
        file.entries[number].map { entry in
          let outcome = outcomes[number]
          let parts = [
            tr("line \(number)"), outcome?.isPaused == true ? tr("paused") : nil,
            outcome?.next.map { tr("due \(time.zone.readable($0, now: time.now))") },
            outcome.flatMap { time.describeRepeats(of: $0.schedule) },
          ]
          return
            "\(column(label))\(entry.key.id)  \(entry.title)  (\(parts.compactMap { $0 }.joined(separator: ", ")))"
        }
      }
    }
    let removal = column(isDryRun ? tr("remove") : tr("removed"))
    return lines(report.added, isDryRun ? tr("add") : tr("added"))
      + lines(report.changed, isDryRun ? tr("change") : tr("changed"))
      + report.removed.map { "\(removal)\($0.key.id)  \($0.title)" }
  }

  private func remarks(on report: SyncReport, of file: SyncFile) -> [String] {
    let warnings: [String] = (report.added + report.changed).sorted().flatMap { number in
      file.entries[number]?.warnings.map { tr("line \(number): \($0)") } ?? []
    }
    let leftovers: [String] = report.leftInLostFiles.sorted { $0.key < $1.key }.map { path, count in
      let fact = tr(
        count, one: "\(path.quoted) is gone, and still has \(count) reminder.",
        other: "\(path.quoted) is gone, and still has \(count) reminders.")
      return fact + " " + tr("If this file replaces it, run: popcue sync --remove \(path.shellQuoted)")
    }
    let repeats = file.repeats.map { tr("line \($0.line) is the same as line \($0.first), and counts once") }
    let passed: [String] = report.passed.map { number in
      let title = file.entries[number]?.title ?? ""
      return tr("line \(number): \(title.quoted) has no date left")
    }
    let notes = leftovers + repeats + passed
    return warnings.map(\.asWarning) + notes.map(\.asNote)
  }

  private func sayAbridged(_ lines: [String]) {
    for line in lines.prefix(Self.mostLinesSaid) { say(line) }
    if lines.count > Self.mostLinesSaid { say(tr("and more")) }
  }

  private func jsonView(of report: SyncReport, of file: SyncFile) -> Value {
    func lines(_ numbers: [Int]) -> [Value] {
      numbers.compactMap { number in
        file.entries[number].map { $0.key.value.adding(["title": $0.title, "line": number]) }
      }
    }
    return .object([
      "file": file.path, "added": lines(report.added), "changed": lines(report.changed), "passed": lines(report.passed),
      "removed": report.removed.map { $0.key.value.adding(["title": $0.title]) }, "removed-count": report.removedCount,
      "unchanged": report.unchangedCount,
    ])
  }
}
