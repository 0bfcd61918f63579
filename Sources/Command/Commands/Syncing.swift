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
      throw failure.at("nothing was synced from \(name)")
    }

    let changes = changes(in: report, of: file)
    if isDryRun, !wantsJSON {
      for change in changes { try Output.print(change.terminalSafe) }
    } else {
      sayAbridged(changes)
    }
    sayAbridged(remarks(on: report, of: file))
    let counts = [
      (report.added.count, "added"), (report.changed.count, "changed"), (report.removedCount, "removed"),
      (report.unchangedCount, "unchanged"), (report.passed.count, "passed"),
    ]
    let summary = counts.filter { $0.0 > 0 }.map { "\($0) \($1)" }.joined(separator: ", ").nonEmpty ?? "no reminders"
    say((isDryRun ? "dry run: " : "") + summary)
    if wantsJSON { try Output.print(json: jsonView(of: report, of: file)) }
    return .done
  }

  private func changes(in report: SyncReport, of file: SyncFile) -> [String] {
    let isDryRun = options.has(.dryRun)
    let time = TimeContext(now: SystemClock.now)
    let outcomes = Dictionary(report.outcomes.map { ($0.line, $0) }) { $1 }
    func lines(_ numbers: [Int], _ verb: String) -> [String] {
      numbers.prefix(isDryRun ? .max : Self.mostLinesSaid + 1).compactMap { number in
        file.entries[number].map { entry in
          let outcome = outcomes[number]
          let parts = [
            "line \(number)", outcome?.isPaused == true ? "paused" : nil,
            outcome?.next.map { "due " + time.zone.readable($0, now: time.now) },
            outcome.flatMap { time.describeRepeats(of: $0.schedule) },
          ]
          return
            "\(verb.padded(to: 8))\(entry.key.id)  \(entry.title)  (\(parts.compactMap { $0 }.joined(separator: ", ")))"
        }
      }
    }
    return lines(report.added, isDryRun ? "add" : "added")
      + lines(report.changed, isDryRun ? "change" : "changed")
      + report.removed.map { "\((isDryRun ? "remove" : "removed").padded(to: 8))\($0.key.id)  \($0.title)" }
  }

  private func remarks(on report: SyncReport, of file: SyncFile) -> [String] {
    let warnings = (report.added + report.changed).sorted().flatMap { number in
      file.entries[number]?.warnings.map { "warning: line \(number): \($0)" } ?? []
    }
    let leftovers = report.leftInLostFiles.sorted { $0.key < $1.key }.map { path, count in
      "note: \(path.quoted) is gone, and still has \(count.counting("reminder")). "
        + "If this file replaces it, run: popcue sync --remove \(path.shellQuoted)"
    }
    return warnings + leftovers + file.repeats.map { "note: line \($0) is the same as line \($1), and counts once" }
      + report.passed.map { "note: line \($0): \((file.entries[$0]?.title ?? "").quoted) has no date left" }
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
